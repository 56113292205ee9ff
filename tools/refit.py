"""Refit the shipped weights to the development sets. It needs the `semantic` extra.

python tools/refit.py DATABASE GOLD_DIR
"""

import argparse
from dataclasses import replace

import panlex_mwe as pm
from panlex_mwe.evaluation.datasets import DATASETS
from panlex_mwe.scoring.weights import shipped_weights


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("database")
    parser.add_argument("gold_dir")
    args = parser.parse_args()
    development = [name for name, dataset in DATASETS.items() if dataset.development]
    with pm.Lexicon(args.database) as lexicon:
        for method in (pm.Lexical.name, pm.Semantic.name):
            fitted = pm.fit(lexicon, development, method, gold_dir=args.gold_dir)
            # The package carries nothing of the rated items, not even their hashes.
            replace(fitted, seen=None).save(shipped_weights(method))
            print(method, fitted.figures)


if __name__ == "__main__":
    main()
