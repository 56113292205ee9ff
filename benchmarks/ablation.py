"""What each feature of `lexical` and `semantic` adds: Pearson r with it left out.

    python benchmarks/ablation.py DATABASE GOLD_DIR [--method semantic] [--model NAME]

Every figure is out of sample. The last row holds out a whole data set in place of a fold.
"""

import argparse

import numpy as np
from numpy.typing import NDArray

from panlex_mwe.client import Lexicon
from panlex_mwe.evaluation.fitting import FEATURES, SETS, Sample, fit_models, sample
from panlex_mwe.scoring.measures import Floats
from panlex_mwe.scoring.weights import squash

SHOWN = {
    "reddy": ["reddy"],
    "reddy++": ["reddy", "compounds90"],
    "mccarthy": ["mccarthy"],
    "pt-comp": ["pt-comp"],
}


def held_out(data: Sample, chosen: dict[str, list[str]], folds: NDArray[np.generic]) -> Floats:
    predictions = np.zeros(len(folds))
    for fold in np.unique(folds):
        models = fit_models(data, chosen, folds != fold)
        absent = models["neutral"].logit(data.values)
        if "estimate" in models:
            estimated = ~np.isnan(data.values["relatedness"])
            absent = np.where(estimated, models["estimate"].logit(data.values), absent)
        logits = np.where(data.covered, models["whole"].logit(data.values), absent)
        predictions[folds == fold] = squash(logits)[folds == fold]
    return predictions


def show(label: str, data: Sample, predictions: Floats) -> None:
    rows = [np.isin(data.dataset, names) for names in SHOWN.values()]
    figures = [np.corrcoef(predictions[row], data.rating[row])[0, 1] for row in rows]
    print(f"| {label} | " + " | ".join(f"{r:.3f}" for r in [*figures, np.mean(figures)]) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("database")
    parser.add_argument("gold_dir")
    parser.add_argument("--method", choices=list(FEATURES), default="lexical")
    parser.add_argument("--model")
    args = parser.parse_args()
    with Lexicon(args.database) as lexicon:
        data = sample(lexicon, args.gold_dir, args.method, args.model)
    chosen = FEATURES[args.method]

    print("| | " + " | ".join(f"`{name}`" for name in SHOWN) + " | Mean |\n" + "|---" * 6 + "|")
    predictions = held_out(data, chosen, data.fold)
    show("All features", data, predictions)
    for model in ("whole", "estimate"):
        for name in chosen.get(model, []):
            fewer = chosen | {model: [other for other in chosen[model] if other != name]}
            where = " in the estimate" if model == "estimate" else ""
            show(f"Without `{name}`{where}", data, held_out(data, fewer, data.fold))
    if "estimate" in chosen:
        no_estimate = {model: names for model, names in chosen.items() if model != "estimate"}
        show("Without the estimate", data, held_out(data, no_estimate, data.fold))
    else:
        show("Absent items at 0.5", data, np.where(data.covered, predictions, 0.5))
    show(f"Fitted on the other {len(SETS) - 1} sets", data, held_out(data, chosen, data.dataset))
    if "estimate" in chosen:
        from scipy.stats import pearsonr

        absent = ~data.covered & ~np.isnan(data.values["relatedness"])
        r, p = pearsonr(predictions[absent], data.rating[absent])
        print(f"\nThe estimate, on the {absent.sum()} absent items: r = {r:.3f}, p = {p:.2g}")


if __name__ == "__main__":
    main()
