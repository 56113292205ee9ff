"""How often is the best pivot translation a direct one, with the direct links hidden?

    python benchmarks/ranking.py DATABASE [--words 5000]

Every source that links the two languages is left out, on both legs of the pivot. Texts are
taken exactly as they are, so that a word is judged by its own hidden translations.
"""

import argparse

import polars as pl

import panlex_mwe as pm

PAIRS = [
    ("deu", "fin"),
    ("fra", "pol"),
    ("spa", "swe"),
    ("nld", "ita"),
    ("rus", "jpn"),
    ("eng", "fra"),
]

_SOURCES = """
    SELECT DISTINCT source_id::VARCHAR FROM denotations WHERE language = $1
    AND meaning IN (SELECT meaning FROM denotations WHERE language = $2)"""


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("database")
    parser.add_argument("--words", type=int, default=5000)
    args = parser.parse_args()
    print("| Pair | Words with a pivot | `panlex` | `weighted` |\n" + "|---" * 4 + "|")
    with pm.Lexicon(args.database) as lexicon:
        for source, target in PAIRS:
            truth = lexicon.export(source, target, exact=True)
            words = truth["text"].unique().sort().sample(args.words, seed=0).to_list()
            hidden = lexicon.sql(_SOURCES, [f"{source}-000", f"{target}-000"]).to_series().to_list()
            shares = []
            for rank in ("panlex", "weighted"):
                best = lexicon.translate(
                    words, source, target, top=1, rank=rank, exclude_source=hidden, exact=True
                ).filter(pl.col("distance") == 2)
                shares.append(len(best.join(truth, ["text", "translation"], "semi")) / len(best))
            print(f"| {source}-{target} | {len(best)} | {shares[0]:.1%} | {shares[1]:.1%} |")


if __name__ == "__main__":
    main()
