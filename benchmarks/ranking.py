"""How often is the best pivot translation a direct one, with the direct links hidden?

    python benchmarks/ranking.py DATABASE [--words 5000] [--seed 0]

Every source that links the two languages is left out, on both legs of the pivot. Texts are
taken exactly as they are, so that a word is judged by its own hidden translations.
"""

import argparse

import numpy as np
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
# The ranking by sense was tuned on the pairs above with the seed 100, and never on these.
FURTHER_PAIRS = [("por", "ces"), ("tur", "ell")]
RANKINGS = ("panlex", "weighted", "sense")

_SOURCES = """
    SELECT DISTINCT source_id::VARCHAR FROM denotations WHERE language = $1
    AND meaning IN (SELECT meaning FROM denotations WHERE language = $2)"""


def measure(lexicon: pm.Lexicon, source: str, target: str, count: int, seed: int) -> list[float]:
    """Return the words that PanLex's pivots reach, and each ranking's share of hits among them.

    The ranking by sense reaches more words. Their number and its share of them come last.
    """
    truth = lexicon.export(source, target, exact=True)
    words = truth["text"].unique().sort().sample(count, seed=seed).to_list()
    hidden = lexicon.sql(_SOURCES, [f"{source}-000", f"{target}-000"]).to_series().to_list()
    best = [
        lexicon.translate(
            words, source, target, top=1, rank=rank, exclude_source=hidden, exact=True
        ).filter(pl.col("distance") == 2)
        for rank in RANKINGS
    ]

    def hits(rows: pl.DataFrame) -> float:
        return len(rows.join(truth, ["text", "translation"], "semi")) / len(rows)

    reached = [hits(rows.join(best[0], "text", "semi")) for rows in best]
    return [len(best[0]), *reached, len(best[-1]), hits(best[-1])]


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("database")
    parser.add_argument("--words", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    print(
        "| Pair | Words | `panlex` | `weighted` | `sense` | Words | `sense` |\n" + "|---" * 7 + "|"
    )
    with pm.Lexicon(args.database) as lexicon:
        rows = {"-".join(pair): measure(lexicon, *pair, args.words, args.seed) for pair in PAIRS}
        rows["Mean of six"] = np.mean([*rows.values()], axis=0).tolist()
        for pair in FURTHER_PAIRS:
            rows["-".join(pair)] = measure(lexicon, *pair, args.words, args.seed)
    for name, row in rows.items():
        print("| {} | {:.0f} | {:.1%} | {:.1%} | {:.1%} | {:.0f} | {:.1%} |".format(name, *row))


if __name__ == "__main__":
    main()
