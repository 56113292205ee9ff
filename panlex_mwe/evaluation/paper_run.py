"""The paper's method on one data set: translated once, and then evaluated in any variant."""

from collections.abc import Sequence

import numpy as np

from panlex_mwe.errors import DataError
from panlex_mwe.evaluation.gold import TARGETS, Gold
from panlex_mwe.evaluation.selection import (
    BEST,
    LEAST_COVERAGE,
    Outcome,
    Predictor,
    cross_validate,
)
from panlex_mwe.lexicon.lexicon import Lexicon
from panlex_mwe.scoring import paper
from panlex_mwe.scoring.combining import fixed_alpha
from panlex_mwe.scoring.expressions import analyse
from panlex_mwe.scoring.measures import Floats
from panlex_mwe.scoring.settings import Settings


class PaperRun:
    def __init__(self, lexicon: Lexicon, gold: Gold, settings: Settings, measures: Sequence[str]) -> None:
        graph, variety = lexicon.graph, lexicon.varieties.one(settings.source)
        self.gold, self._settings = gold, settings
        self.expressions = analyse(graph, gold.expressions, variety, loosely=False)
        if settings.languages:
            self.languages = graph.varieties.resolve(settings.languages)
        else:
            self.languages = paper.available(graph, paper.LANGUAGES, variety)
        self.comparison = paper.compare(
            graph, self.expressions, self.languages, measures, pivot=settings.pivot != "never"
        )
        self.coverage = self.comparison.translated.mean(axis=0)
        self.kept = np.flatnonzero(self.coverage >= LEAST_COVERAGE)
        if not len(self.kept):
            raise DataError(
                f"{gold.name}: no language translates half of the expressions, as the paper's coverage "
                f"filter asks (the best reaches {self.coverage.max(initial=0):.0%}); check --from, or try --method lexical"
            )
        self.covered = self.comparison.translated[:, self.kept].any(axis=1)

    def grid(self, measure: str) -> Floats:
        """For all the languages, before the coverage filter."""
        grid = self.comparison.grids[measure].copy()
        grid[np.isnan(grid).all(axis=(1, 2)), :2] = paper.MISSING  # Words that could not be split.
        return grid

    def ratings(self, target: str) -> Floats:
        return self.gold.items[TARGETS[target]].to_numpy()

    def predictor(self, target: str, how: str) -> Predictor:
        alpha = fixed_alpha(None if self._settings.alpha == "auto" else self._settings.alpha, self.expressions)
        whole = 0 if self.gold.phrasal_verbs else None
        return Predictor(how, alpha, {"whole": whole, "word_1": 0, "word_2": 1}[target])

    def outcome(self, target: str, measure: str, how: str, seed: int, best: int = BEST) -> Outcome:
        return cross_validate(
            self.grid(measure)[:, :, self.kept],
            self.ratings(target),
            self.predictor(target, how),
            seed,
            tune_alpha=self._settings.alpha == "auto",
            best=best,
        )
