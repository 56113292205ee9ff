"""What each feature of `lexical` and `semantic` adds: Pearson r with it left out.

    python benchmarks/ablation.py DATABASE GOLD_DIR [--method semantic]

Each row refits the weights without one feature. Every figure is out of sample.
"""

import argparse
import logging

import panlex_mwe as pm
from panlex_mwe.evaluation.datasets import DATASETS
from panlex_mwe.scoring.methods.registry import METHODS

SHOWN = ["reddy", "reddy++", "mccarthy", "pt-comp"]
MODELS = {"whole_features": "", "estimate_features": " in the estimate"}


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("database")
    parser.add_argument("gold_dir")
    parser.add_argument("--method", choices=["lexical", "semantic"], default="lexical")
    args = parser.parse_args()
    logging.disable(logging.WARNING)
    base, measured = METHODS[args.method], {}

    def features(_: pm.Method, lexicon: pm.Lexicon, expressions: pm.Expressions) -> pm.Features:
        """Measure each data set once, with all the features."""
        key = tuple(expressions.items["mwe"])
        if key not in measured:
            measured[key] = base().features(lexicon, expressions)
        return measured[key]

    variants: dict[str, dict[str, object]] = {"All features": {}}
    for model, where in MODELS.items():
        for name in (names := getattr(base, model, ())):
            variants[f"Without `{name}`{where}"] = {model: tuple(n for n in names if n != name)}

    development = [name for name, dataset in DATASETS.items() if dataset.development]
    print("| | " + " | ".join(f"`{name}`" for name in SHOWN) + " | Mean |\n" + "|---" * 6 + "|")
    with pm.Lexicon(args.database) as lexicon:
        for label, fewer in variants.items():
            variant = type("Variant", (base,), {"features": features, **fewer})()
            fitted = pm.fit(lexicon, development, variant, gold_dir=args.gold_dir)
            rows = pm.evaluate(lexicon, SHOWN, fitted, gold_dir=args.gold_dir)
            figures = rows.filter(target="whole")["pearson"]
            print(
                f"| {label} | " + " | ".join(f"{r:.3f}" for r in [*figures, figures.mean()]) + " |"
            )


if __name__ == "__main__":
    main()
