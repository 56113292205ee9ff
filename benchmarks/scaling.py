"""Each feature on small and large inputs drawn at random, on an open connection.

python benchmarks/scaling.py DATABASE [--corpus FILE] [--sizes 1 1000 ...] [JOB ...]
"""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from timing import Timed, apart, timed

import panlex_mwe as pm

Job = Callable[[pm.Lexicon, list[str], Path | None], Any]
_DRAW = """
    SELECT text FROM expressions WHERE language = 'eng-000' AND meanings > 0
    AND regexp_full_match(text, '[a-z]+( [a-z]+){1,3}') ORDER BY md5(text) LIMIT ?"""
_TARGETS = "fra,deu,ltz"
_VIEW = "FROM translations WHERE text = ? AND source_language = 'eng-000'"

LISTS: dict[str, Job] = {
    "direct": lambda db, texts, _: db.translate(texts, target=_TARGETS, pivot="never"),
    "pivot": lambda db, texts, _: db.translate(texts, target=_TARGETS),
    "lexical": lambda db, texts, _: pm.score(db, texts),
    "paper": lambda db, texts, _: pm.score(db, texts, "paper"),
    "semantic": lambda db, texts, _: pm.score(db, texts, "semantic"),
    "corpus": lambda db, texts, corpus: pm.score(db, texts, "corpus", corpus=corpus),
}
SINGLES: dict[str, Job] = {
    "explain": lambda db, texts, _: pm.explain(db, texts),
    "view": lambda db, texts, _: db.sql(_VIEW, texts),
    "macro": lambda db, texts, _: db.sql("FROM translate(?, 'eng', 'fra')", texts),
    "pivot-macro": lambda db, texts, _: db.sql("FROM translate_via_pivot(?, 'eng', 'fra')", texts),
    "hub": lambda db, texts, _: db.translate("set", pivot="always"),
}
JOBS = LISTS | SINGLES


def run(database: Path, job: str, size: int, corpus: Path | None) -> Timed:
    with pm.Lexicon(database) as lexicon:
        first, *texts = lexicon.sql(_DRAW, [size + 1])["text"]
        JOBS[job](lexicon, [first], corpus)  # Imports, and what is learned once, are not timed.
        result = timed(JOBS[job], lexicon, texts, corpus)
    return Timed(result.seconds, result.gigabytes)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("database", type=Path)
    parser.add_argument("jobs", nargs="*", default=list(JOBS))
    parser.add_argument("--corpus", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 1000, 10_000, 100_000])
    args = parser.parse_intermixed_args()
    print("| | " + " | ".join(f"{size:,}" for size in args.sizes) + " |")
    print("|---" * (len(args.sizes) + 1) + "|")
    for job in args.jobs:
        if job != "corpus" or args.corpus:
            sizes = args.sizes if job in LISTS else [1]
            cells = [str(apart(run, args.database, job, size, args.corpus)) for size in sizes]
            print(f"| {job} | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
