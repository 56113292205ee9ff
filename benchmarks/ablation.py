"""What each feature of `lexical` and `semantic` adds: Pearson r with it left out.

    python benchmarks/ablation.py DATABASE GOLD_DIR [--method semantic]

Each row refits the weights to the model-labelled expressions, without one feature.
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

import panlex_mwe as pm
from panlex_mwe.evaluation.gold import load_gold
from panlex_mwe.scoring.methods.registry import METHODS
from panlex_mwe.scoring.rows import look_up_for

sys.path.append(str(Path(__file__).parents[1] / "tools"))
import refit

SETS = ["reddy++", "mccarthy", "pt-comp", "fr-comp", "juhasz", "chip", "scd", "scientific"]


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("database")
    parser.add_argument("gold_dir")
    parser.add_argument("--method", choices=["lexical", "semantic"], default="lexical")
    args = parser.parse_args()
    base, measured = METHODS[args.method], {}

    def measure(_: pm.Method, lexicon: pm.Lexicon, expressions: pm.Expressions) -> object:
        """Measure each data set once."""
        key = tuple(expressions.items["mwe"])
        if key not in measured:
            measured[key] = base().measure(lexicon, expressions)
        return measured[key]

    names = [*(base.whole_features | base.estimate_features)]
    if base is not pm.Lexical:
        names = [
            name
            for name in names
            if name not in pm.Lexical.whole_features | pm.Lexical.estimate_features
        ]
    print("| | " + " | ".join(f"`{name}`" for name in SETS) + " | Mean |\n" + "|---" * 10 + "|")
    with pm.Lexicon(args.database) as lexicon:
        golds = [load_gold(name, args.gold_dir) for name in SETS]
        lists = [look_up_for(base(), lexicon, gold.expressions, gold.language) for gold in golds]
        training = refit.measure_labels(lexicon, base(learned=refit.NOTHING))
        for name in [None, *names]:
            fewer = {
                model: {one: sign for one, sign in getattr(base, model).items() if one != name}
                for model in ("whole_features", "estimate_features")
            }
            variant = type("Variant", (base,), {"measure": measure, **fewer})(learned=refit.NOTHING)
            variant = replace(variant, learned=refit.learn(variant, training))
            figures = []
            for gold, expressions in zip(golds, lists, strict=True):
                scores = variant.predict(variant.features(lexicon, expressions))
                whole = np.nan_to_num(scores.whole, nan=scores.neutral)
                figures.append(np.corrcoef(whole, gold.ratings.whole)[0, 1])
            label = f"Without `{name}`" if name else "All features"
            print(
                f"| {label} | "
                + " | ".join(f"{r:.3f}" for r in [*figures, np.mean(figures)])
                + " |"
            )


if __name__ == "__main__":
    main()
