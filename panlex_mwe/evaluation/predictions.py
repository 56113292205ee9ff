"""Predictions for the targets of a data set, from a method or from anyone's table."""

from dataclasses import dataclass

import numpy as np

from panlex_mwe.scoring.arrays import Floats, Mask

# What can be rated and predicted, and the column that holds each in a table.
TARGETS = {"whole": "score", "word_1": "score_1", "word_2": "score_2"}


@dataclass(frozen=True)
class Prediction:
    """The predictions for one target.

    Attributes:
        values: Repeats by items. An item with no score stands at the method's neutral value.
        covered: Which items have a score that rests on evidence.
        confidence: The confidence of each, or NaN.
    """

    values: Floats
    covered: Mask
    confidence: Floats

    def averaged_with(self, other: "Prediction") -> "Prediction":
        """Return the mean of these predictions and `other`, which has no confidence."""
        unknown = np.full(len(self.covered), np.nan)
        return Prediction((self.values + other.values) / 2, self.covered | other.covered, unknown)

    def take(self, rows: slice) -> "Prediction":
        """Return the predictions for some of the items."""
        return Prediction(self.values[:, rows], self.covered[rows], self.confidence[rows])


Predictions = dict[str, Prediction]
