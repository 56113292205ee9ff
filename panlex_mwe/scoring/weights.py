"""The few fitted numbers of `lexical` and `semantic`, and how they turn features into scores."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from panlex_mwe.files import DATA
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.measures import Floats

WEIGHTS_FILE = DATA / "weights.json"
FOLDS = 5
ALL = -1


@dataclass(frozen=True)
class Linear:
    """A logistic model. A feature that is missing takes its centre, and so has no say."""

    intercept: float
    features: dict[str, tuple[float, float]]
    """Each feature's centre and slope."""

    def logit(self, values: dict[str, Floats]) -> Floats:
        terms = (np.nan_to_num(values[n] - c) * slope for n, (c, slope) in self.features.items())
        return np.asarray(self.intercept + sum(terms))


def squash(logit: Floats) -> Floats:
    squashed: Floats = 1 / (1 + np.exp(-logit))
    return squashed


@cache
def stored(method: str) -> dict[int, dict[str, Linear]]:
    """For each fold that was held out, and for ALL, the models by name."""
    folds = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[method]
    return {
        int(fold): {name: Linear(**model) for name, model in models.items()}
        for fold, models in folds.items()
    }


def folds_of(forms: pl.Series) -> NDArray[np.int64]:
    """An expression's fold follows from its letters, so it is the same in every data set."""
    letters = forms.str.replace_all(r"[ ']", "")
    return np.array([hashlib.sha256(f.encode()).digest()[0] % FOLDS for f in letters], np.int64)


def logits(
    method: str, model: str, values: dict[str, Floats], expressions: Expressions, held_out: bool
) -> Floats:
    """One model's output for each item; if `held_out`, from weights that never saw the item."""
    if not held_out:
        return stored(method)[ALL][model].logit(values)
    folds = folds_of(expressions.items["form"])
    each = np.array([stored(method)[fold][model].logit(values) for fold in range(FOLDS)])
    chosen: Floats = each[folds] if each.ndim == 1 else each[folds, np.arange(len(folds))]
    return chosen
