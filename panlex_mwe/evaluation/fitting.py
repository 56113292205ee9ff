"""Fit the weights of `lexical` and `semantic` to the published ratings."""

import json
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from panlex_mwe.client import Lexicon
from panlex_mwe.evaluation.gold import load_gold
from panlex_mwe.files import StrPath
from panlex_mwe.lookup.expressions import analyse
from panlex_mwe.scoring import levelling, semantic
from panlex_mwe.scoring.lexical import has_evidence, part_values
from panlex_mwe.scoring.measures import Floats
from panlex_mwe.scoring.settings import Settings
from panlex_mwe.scoring.weights import ALL, FOLDS, Linear, folds_of, squash

SETS = ("reddy", "compounds90", "mccarthy", "pt-comp")
_LEXICAL = ["meaning", "string", "relatedness", "focus"]
FEATURES = {
    "lexical": {"whole": _LEXICAL, "part": ["whole", "meaning"]},
    "semantic": {
        "whole": [*_LEXICAL, "encoded_whole", "encoded_least"],
        "part": ["whole", "meaning", "encoded_part"],
        "estimate": ["relatedness", "encoded_pair"],
    },
}
_RIDGE = 1.0

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Sample:
    """All the rated items, with their features. Part arrays are items by two positions."""

    dataset: NDArray[np.str_]
    fold: NDArray[np.int64]
    covered: Mask
    rating: Floats
    part_ratings: Floats
    values: dict[str, Floats]
    part_values: dict[str, Floats]


def sample(
    lexicon: Lexicon, gold_dir: StrPath | None, method: str, model: str | None = None
) -> Sample:
    measure = semantic.measure if method == "semantic" else levelling.measure
    pieces = []
    for name in SETS:
        gold = load_gold(name, gold_dir)
        variety = lexicon.varieties.one(gold.language or "eng")
        expressions = analyse(lexicon.graph, gold.expressions, variety, loosely=True)
        found = measure(lexicon.graph, expressions, Settings(method, model=model))
        count, none = len(gold.items), np.full(len(gold.items), np.nan)
        parts = [
            gold.items[c].to_numpy() if c in gold.items else none for c in ("score_1", "score_2")
        ]
        pieces.append(
            Sample(
                np.full(count, name),
                folds_of(expressions.items["form"]),
                np.asarray(~np.isnan(has_evidence(found)).all(axis=1)),
                gold.items["score"].to_numpy(),
                np.column_stack(parts),
                found.columns(),
                {key: grid[:, :2] for key, grid in part_values(found, none).items()},
            )
        )
    joined: dict[str, Any] = {}
    for field, first in vars(pieces[0]).items():
        each = [vars(piece)[field] for piece in pieces]
        if isinstance(first, dict):
            joined[field] = {key: np.concatenate([one[key] for one in each]) for key in first}
        else:
            joined[field] = np.concatenate(each)
    return Sample(**joined)


def fit_logistic(
    values: dict[str, Floats], names: list[str], ratings: Floats, rows: Mask
) -> Linear:
    """Ridge logistic regression on graded ratings, by Newton's method."""
    columns = np.array([values[name][rows] for name in names]).reshape(len(names), rows.sum()).T
    centres, spreads = np.nanmean(columns, axis=0), np.nanstd(columns, axis=0)
    design = np.column_stack([np.ones(len(columns)), np.nan_to_num((columns - centres) / spreads)])
    penalty = np.diag([0.0] + [_RIDGE] * len(names))
    weights = np.zeros(len(penalty))
    for _ in range(20):
        fitted = squash(design @ weights)
        curvature = design.T @ (design * (fitted * (1 - fitted))[:, None]) + penalty
        weights += np.linalg.solve(
            curvature, design.T @ (ratings[rows] - fitted) - penalty @ weights
        )
    slopes = zip(
        names, centres.round(4).tolist(), (weights[1:] / spreads).round(4).tolist(), strict=True
    )
    return Linear(
        round(float(weights[0]), 4), {name: (centre, slope) for name, centre, slope in slopes}
    )


def fit_models(data: Sample, chosen: dict[str, list[str]], train: Mask) -> dict[str, Linear]:
    whole = fit_logistic(data.values, chosen["whole"], data.rating, train & data.covered)
    of_parts = data.part_values | {"whole": np.repeat(whole.logit(data.values)[:, None], 2, axis=1)}
    rated = (train & data.covered)[:, None] & ~np.isnan(data.part_ratings)
    # Dictionaries favour idioms, so an expression that they lack is more often literal.
    neutral = fit_logistic(data.values, [], data.rating, train & ~data.covered)
    models = {
        "whole": whole,
        "part": fit_logistic(of_parts, chosen["part"], data.part_ratings, rated),
        "neutral": neutral,
    }
    if "estimate" in chosen:
        # Few items are absent, so all of them give the slopes, and the absent ones the level.
        absent = data.values | {"absent": (~data.covered).astype(float)}
        usable = train & ~np.isnan(data.values["relatedness"])
        estimate = fit_logistic(absent, [*chosen["estimate"], "absent"], data.rating, usable)
        centre, slope = estimate.features.pop("absent")
        models["estimate"] = Linear(
            round(estimate.intercept + (1 - centre) * slope, 4), estimate.features
        )
    return models


def weights_json(samples: dict[str, Sample]) -> str:
    """The text of weights.json: for each method, a line for all the data and one for each fold."""
    methods = []
    for method, data in samples.items():
        lines = []
        for fold in (ALL, *range(FOLDS)):
            models = fit_models(data, FEATURES[method], data.fold != fold)
            lines.append(
                f'    "{fold}": {json.dumps({name: asdict(m) for name, m in models.items()})}'
            )
        methods.append(f'  "{method}": {{\n' + ",\n".join(lines) + "\n  }")
    return "{\n" + ",\n".join(methods) + "\n}\n"
