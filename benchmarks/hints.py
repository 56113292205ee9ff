"""How often does a hint give a right best translation?

    python benchmarks/hints.py DATABASE [--show]

The cases are model-labelled. Sets `a` and `b` were used to design the ranking, and `c` was not.
"""

import argparse
from pathlib import Path

import polars as pl
from polars import col

import panlex_mwe as pm

LABELS = Path(__file__).parent / "labels"


def judged(lexicon: pm.Lexicon, cases: pl.DataFrame, typed: pl.Expr) -> pl.DataFrame:
    """Return the cases with their best translation, and whether it is a right one."""
    answers = []
    for (source, target), some in cases.with_columns(asked=typed).group_by("source", "target"):
        rows = lexicon.translate(some["asked"], source, target, top=1)
        answers.append(some.join(rows.select("translation", asked="text"), "asked", "left"))
    right = col("right").str.to_lowercase().str.split("|")
    is_right = right.list.contains(col("translation").str.to_lowercase())
    return pl.concat(answers).with_columns(is_right=is_right.fill_null(False))


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("database")
    parser.add_argument("--show", action="store_true", help="Also list the misses.")
    args = parser.parse_args()
    print("| Set | Cases | No hint | With the hint |\n" + "|---" * 4 + "|")
    with pm.Lexicon(args.database) as lexicon:
        for name in "abc":
            cases = pl.read_csv(
                LABELS / f"hints-{name}.tsv", separator="\t", quote_char=None, comment_prefix="#"
            )
            plain = judged(lexicon, cases, col("text"))
            hinted = judged(lexicon, cases, pl.format("{} ({})", "text", "hint"))
            shares = plain["is_right"].mean(), hinted["is_right"].mean()
            print("| `{}` | {} | {:.1%} | {:.1%} |".format(name, len(cases), *shares))
            if args.show:
                for row in hinted.filter(~col("is_right"))["asked", "translation", "right"].rows():
                    print(*row, sep="\t")


if __name__ == "__main__":
    main()
