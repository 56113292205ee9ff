"""How often the look-up finds the entry that people mean.

    python benchmarks/look_up.py DATABASE [CASES ...] [--misses]

Each file of cases has the columns `language typed entry`. `entry` lists the right entries, apart
by ` | `, or is `-` if there is none. The default files are the model-labelled ones in `labels/`.
"""

import argparse
import sys
from pathlib import Path

import polars as pl
from polars import col

import panlex_mwe as pm

LABELS = sorted(Path(__file__).parent.glob("labels/look-up-*.tsv"))
_COMMON = """
    SELECT text FROM expressions WHERE language = ? AND regexp_full_match(text, '\\p{Ll}{2,}')
    ORDER BY meanings DESC, text LIMIT 1000"""


def judged(lexicon: pm.Lexicon, path: Path) -> pl.DataFrame:
    """Return the cases, with what was `found` and whether that is `right`."""
    cases = pl.read_csv(path, separator="\t", quote_char=None, comment_prefix="#")
    rows = []
    for (language,), own in cases.group_by("language", maintain_order=True):
        found = lexicon.finder(language).find(own["typed"].to_list())
        for case in own.iter_rows(named=True):
            text = found[case["typed"]].text if case["typed"] in found else "-"
            right = case["entry"].split(" | ")
            # Another spelling of the entry will do, unless the typed text is a word of its own.
            if text not in [*right, "-"] and case["typed"] not in right:
                form, *forms = lexicon.entries.forms([text, *right])
                right += [text] * (form[1] in [bare for _, bare in forms])
            rows.append(case | {"found": text, "right": text in right})
    return pl.DataFrame(rows)


def changed_by_a_capital(lexicon: pm.Lexicon, source: str, target: str) -> float:
    """Return the share of 1,000 common words whose best translation changes with a capital."""
    words = lexicon.sql(_COMMON, [source])["text"].to_list()
    lower, capital = (
        dict(lexicon.translate(texts, source, target, "never", top=1)["text", "translation"].rows())
        for texts in (words, [word.capitalize() for word in words])
    )
    return sum(lower.get(word) != capital.get(word.capitalize()) for word in words) / len(words)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("database")
    parser.add_argument("cases", nargs="*", type=Path, default=LABELS)
    parser.add_argument("--misses", action="store_true", help="List the cases that went wrong.")
    args = parser.parse_args()
    print("| | Cases | Right | Another entry found |\n" + "|---" * 4 + "|")
    with pm.Lexicon(args.database) as lexicon:
        for path in args.cases:
            rows = judged(lexicon, path)
            for kind, own in rows.group_by(col("entry") == "-", maintain_order=True):
                wrong = own.filter(~col("right"))
                label = f"`{path.stem}`, {'with no entry' if kind[0] else 'with an entry'}"
                false = (wrong["found"] != "-").sum()
                print(f"| {label} | {len(own)} | {own['right'].mean():.1%} | {false} |")
                for row in wrong.iter_rows() if args.misses else ():
                    print(*row[:-1], sep="\t", file=sys.stderr)
        for source, target in (("eng-000", "deu"), ("spa-000", "eng"), ("rus-000", "eng")):
            kept = 1 - changed_by_a_capital(lexicon, source, target)
            print(f"| Best translation kept under a capital, `{source}` | 1000 | {kept:.1%} | |")


if __name__ == "__main__":
    main()
