"""On which side of 0.5 do plain cases fall?

    python benchmarks/verdicts.py DATABASE [--methods lexical semantic] [--show]

The cases are model-labelled, and none is in the training data. Set `a` helped to place the middle
of the scale, and nothing was fitted to set `b`. The shares are of the cases that get a score.
"""

import argparse
from pathlib import Path

import polars as pl
from polars import col

import panlex_mwe as pm

LABELS = Path(__file__).parent / "labels"


def scored(lexicon: pm.Lexicon, name: str, method: str) -> pl.DataFrame:
    cases = pl.read_csv(
        LABELS / f"verdicts-{name}.tsv", separator="\t", quote_char=None, comment_prefix="#"
    )
    rows = pl.concat(
        pm.score(lexicon, some.select("mwe", truth="verdict"), method, source=language)
        for (language,), some in cases.group_by("language", maintain_order=True)
    )
    return rows.drop_nulls("score").with_columns(
        right=(col("score") > 0.5) == (col("truth") == "literal")
    )


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("database")
    parser.add_argument("--methods", nargs="+", default=["lexical"])
    parser.add_argument("--show", action="store_true", help="Also list the misses.")
    args = parser.parse_args()
    print(
        "| | Set | Scored | Literal | Idiomatic | Idiomatic, no estimate | Not `unsure` | Right |"
    )
    print("|---" * 8 + "|")
    idiom, sure = col("truth") == "idiomatic", col("verdict") != "unsure"
    with pm.Lexicon(args.database) as lexicon:
        for method in args.methods:
            for name in "ab":
                rows = scored(lexicon, name, method)
                kinds = (~idiom, idiom, idiom & (col("status") != "estimate"))
                shares = [rows.filter(kind)["right"].mean() for kind in kinds]
                shares += [len(rows.filter(sure)) / len(rows), rows.filter(sure)["right"].mean()]
                print(
                    f"| `{method}` | `{name}` | {len(rows)} | "
                    + " | ".join(f"{one:.1%}" for one in shares)
                    + " |"
                )
                if args.show:
                    for row in rows.filter(~col("right"))[
                        "mwe", "truth", "score", "status", "parts"
                    ].rows():
                        print(*row, sep="\t")


if __name__ == "__main__":
    main()
