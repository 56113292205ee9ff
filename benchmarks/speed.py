"""Each job beside its peer, in one run: time, peak memory, and whether the answers agree.

    python benchmarks/speed.py [--dump ZIP] [--gold-dir DIR] [--seed N] [JOB ...]

The default dump is the demo's, which is too small to say much. Both databases are kept under
build/, so that jobs can be run one at a time.
"""

import argparse
import csv
import hashlib
import random
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import peers
from timing import PANLEX_MWE, Timed, apart, command, timed

import panlex_mwe as pm
from panlex_mwe.files import DATA

Row = tuple[str, str, Timed, Timed, bool | None]
_PHRASES = """
    SELECT text FROM expressions WHERE language = 'eng-000' AND meanings >= ?
    AND regexp_full_match(text, '[a-z]+ [a-z]+') ORDER BY md5(text || ?) LIMIT 5000"""


def draw(db: Path, seed: int, gold_dir: Path | None) -> dict[str, list[str]]:
    """Random phrases with their components, which is what scoring asks a lexicon for."""
    from panlex_mwe.evaluation.gold import load_gold
    from panlex_mwe.scoring.methods.paper.comparison import LANGUAGES

    with pm.Lexicon(db) as lexicon:
        common, phrases = (lexicon.sql(_PHRASES, [n, str(seed)])["text"].to_list() for n in (5, 1))
        texts = list(dict.fromkeys(text for mwe in common for text in (mwe, *mwe.split())))
        exact = lexicon.finder("eng").find(texts, exact=True)
        return {
            "words": [text for text in texts if text in exact][:734],
            "rated": list(load_gold("reddy", gold_dir).items["mwe"]) if gold_dir else common[:90],
            "phrases": phrases[:300],
            "targets": [variety.uid for variety in lexicon.varieties.present(LANGUAGES)],
        }


def _our_rows(lexicon: Any, words: list[str], targets: list[str]) -> Any:
    return lexicon.translate(words, target=targets, pivot="never", exact=True)


def our_translations(db: Path, batches: list[tuple[list[str], list[str]]]) -> Timed:
    with pm.Lexicon(db) as lexicon:
        _our_rows(lexicon, ["the"], ["eng"])  # Imports are not timed, on either side.
        run = timed(lambda: [_our_rows(lexicon, *batch) for batch in batches])
    rows = {r for f in run.answer for r in f["text", "language", "translation", "score"].rows()}
    return replace(run, answer=_digest(rows))


def nltk_translations(folder: Path, batches: list[tuple[list[str], list[str]]]) -> Timed:
    reader = peers.nltk_reader(folder)
    asked = [(word, target) for words, targets in batches for word in words for target in targets]
    run = timed(lambda: [reader.translations("eng-000", *pair) for pair in asked])
    rows = {(*pair, *row) for pair, found in zip(asked, run.answer, strict=True) for row in found}
    return replace(run, answer=_digest(rows))


def _digest(rows: set[tuple[Any, ...]]) -> tuple[int, str]:
    return len(rows), hashlib.sha256(repr(sorted(rows)).encode()).hexdigest()


def our_lcs(db: Path, expressions: list[str], targets: list[str]) -> Timed:
    with pm.Lexicon(db) as lexicon:
        pm.score(lexicon, "pulled her leg", "paper")  # The indexes are built once, and not timed.
        run = timed(pm.score, lexicon, expressions, "paper", languages=targets, pivot="never")
    return replace(run, answer=run.answer["score"].fill_null(0.5).to_list())


def difflib_lcs(folder: Path, expressions: list[str], targets: list[str]) -> Timed:
    return timed(peers.lcs_scores, peers.nltk_reader(folder), expressions, targets)


def pandas_export(dump: Path, folder: Path, target: str) -> Timed:
    tables = peers.load_with_pandas(dump, folder)
    return timed(peers.export_with_pandas, tables, "eng", target, folder / "theirs.tsv")


def _scores_in(path: Path) -> list[int]:
    with path.open(encoding="utf-8", newline="") as file:
        return sorted(int(row["score"]) for row in csv.DictReader(file, delimiter="\t"))


def _mostly_equal(ours: list[float], theirs: list[float]) -> bool:
    """We also find an expression under another spelling, and the peer does not."""
    return sum(abs(a - b) < 1e-3 for a, b in zip(ours, theirs, strict=True)) >= 0.9 * len(ours)


@dataclass
class Bench:
    dump: Path
    folder: Path
    gold_dir: Path | None
    seed: int

    def _ingest(self) -> Timed:
        return command(
            PANLEX_MWE, "ingest", self.dump, "--force", "--db", self.folder / "db.duckdb"
        )

    @cached_property
    def db(self) -> Path:
        if not (self.folder / "db.duckdb").exists():
            self._ingest()
        return self.folder / "db.duckdb"

    @cached_property
    def sqlite(self) -> Path:
        if not (self.folder / "db.sqlite").exists():
            apart(peers.import_into_sqlite, self.dump, self.folder)
        return self.folder

    @cached_property
    def drawn(self) -> Any:
        return apart(draw, self.db, self.seed, self.gold_dir)

    def ingest(self) -> Iterator[Row]:
        ours = self._ingest()
        floor = apart(timed, peers.unzip_and_parse, self.dump, self.folder)
        peer = apart(timed, peers.import_into_sqlite, self.dump, self.folder)
        sizes = [(self.folder / f"db.{kind}").stat().st_size / 1e9 for kind in ("duckdb", "sqlite")]
        job = f"Ingest the zip: {sizes[0]:.2f} GB file"
        for name, other in ((f"SQLite: {sizes[1]:.2f} GB file", peer), ("Unzip and parse", floor)):
            yield job, name, ours, other, f"denotation\t{other.answer}\t" in ours.answer

    def batch(self) -> Iterator[Row]:
        words, targets = self.drawn["words"], self.drawn["targets"]
        ours = apart(our_translations, self.db, [(words, targets)])
        peer = apart(nltk_translations, self.sqlite, [(words, targets)])
        job = f"{len(words)} texts into {len(targets)} languages"
        yield job, "NLTK", ours, peer, ours.answer == peer.answer

    def word(self) -> Iterator[Row]:
        chance = random.Random(self.seed)
        singles = [([w], [chance.choice(self.drawn["targets"])]) for w in self.drawn["words"]]
        ours = apart(our_translations, self.db, singles)
        apart(nltk_translations, self.sqlite, singles)  # From a cold disk, it is four times slower.
        peer = apart(nltk_translations, self.sqlite, singles)
        ours, peer = (replace(run, seconds=run.seconds / len(singles)) for run in (ours, peer))
        yield "One word, open connection (mean)", "NLTK", ours, peer, ours.answer == peer.answer

    def start(self) -> Iterator[Row]:
        look_up = ["translate", self.drawn["words"][1], "--to", "deu", "--db", self.db]
        peer = command(sys.executable, "-c", "import duckdb", repeats=21)
        for job, words in (("One word, whole command", look_up), ("`--help`", ["--help"])):
            yield job, "`import duckdb`", command(PANLEX_MWE, *words, repeats=21), peer, None

    def export(self) -> Iterator[Row]:
        target = "fin" if self.dump == DATA / "demo.zip" else "fra"
        files = self.folder / "ours.tsv", self.folder / "theirs.tsv"
        ours = command(
            PANLEX_MWE, "export", "--exact", "--to", target, "--db", self.db, "-o", files[0]
        )
        peer = apart(pandas_export, self.dump, self.folder, target)
        agree = apart(_scores_in, files[0]) == apart(_scores_in, files[1])
        yield f"Export eng-{target}, whole command", "pandas, tables loaded", ours, peer, agree

    def _lcs(self, expressions: list[str]) -> tuple[Timed, Timed, bool]:
        ours = apart(our_lcs, self.db, expressions, self.drawn["targets"])
        peer = apart(difflib_lcs, self.sqlite, expressions, self.drawn["targets"])
        return ours, peer, _mostly_equal(ours.answer, peer.answer)

    def lcs(self) -> Iterator[Row]:
        job = f"{'REDDY' if self.gold_dir else '90 phrases'}, LCS, direct translations"
        yield job, "NLTK and difflib", *self._lcs(self.drawn["rated"])

    def all(self) -> Iterator[Row]:
        output, sample = self.folder / "all.tsv", self.drawn["phrases"]
        ours = command(PANLEX_MWE, "score", "--all", "--db", self.db, "-o", output)
        with output.open("rb") as file:
            count = sum(1 for _ in file) - 1
        # The peer can only do the paper's method, so that is what is checked against it.
        _, peer, agree = self._lcs(sample)
        peer = replace(peer, seconds=peer.seconds * count / len(sample))
        name = f"NLTK and difflib, scaled from {len(sample)}"
        yield f"`score --all`: {count:,} expressions", name, ours, peer, agree

    def reproduce(self) -> Iterator[Row]:
        if self.gold_dir or self.dump == DATA / "demo.zip":
            peer, gold = self._ingest(), self.gold_dir or self.folder
            options = ["--db", self.db, "--gold-dir", gold, "--out", self.folder / "results"]
            ours = command(PANLEX_MWE, "reproduce", "--no-semantic", *options)
            shutil.rmtree(self.folder / "results")
            yield "`reproduce --no-semantic`", "Our ingest", ours, peer, None


JOBS = ["ingest", "batch", "word", "start", "export", "lcs", "all", "reproduce"]


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--dump", type=Path, default=DATA / "demo.zip")
    parser.add_argument("--gold-dir", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("jobs", nargs="*", default=JOBS)
    args = parser.parse_args()
    if unknown := set(args.jobs) - set(JOBS):
        parser.error(f"no job is called {unknown.pop()}; choose from {', '.join(JOBS)}")
    folder = Path("build", f"bench-{args.dump.stem}-{args.dump.stat().st_size}")
    folder.mkdir(parents=True, exist_ok=True)
    bench, disagreed = Bench(args.dump, folder, args.gold_dir, args.seed), False
    print("| Job | Ours | Peer | Its time | Peer / ours | Agree |\n" + "|---" * 6 + "|")
    for name in args.jobs:
        for job, peer_name, ours, peer, agree in getattr(bench, name)():
            ratio, verdict = (
                peer.seconds / ours.seconds,
                {True: "yes", False: "NO", None: ""}[agree],
            )
            print(
                f"| {job} | {ours} | {peer_name} | {peer} | {ratio:,.2f} | {verdict} |", flush=True
            )
            disagreed |= agree is False
    sys.exit(disagreed)


if __name__ == "__main__":
    main()
