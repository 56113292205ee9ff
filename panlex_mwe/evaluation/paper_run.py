"""The paper's method on one data set: translated once, and then evaluated in any variant."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from polars import col

from panlex_mwe.client import Lexicon
from panlex_mwe.database.languages import Variety
from panlex_mwe.errors import DataError
from panlex_mwe.evaluation.gold import TARGETS, Gold
from panlex_mwe.evaluation.selection import BEST, LEAST_COVERAGE, Outcome, Predictor, cross_validate
from panlex_mwe.lookup.expressions import Expressions, analyse
from panlex_mwe.scoring import paper
from panlex_mwe.scoring.combining import fixed_alpha
from panlex_mwe.scoring.measures import Floats
from panlex_mwe.scoring.settings import Settings


@dataclass(frozen=True)
class PaperRun:
    gold: Gold
    languages: list[Variety]
    translated: Floats
    """Items by languages, before the coverage filter."""
    grids: dict[str, Floats]
    alpha: float
    tune_alpha: bool

    def __post_init__(self) -> None:
        if not len(self.kept):
            raise DataError(
                f"{self.gold.name}: no language translates half of the expressions, as the paper's "
                f"coverage filter asks (the best reaches {self.coverage.max(initial=0):.0%}); "
                "check --from, or try --method lexical"
            )

    @property
    def coverage(self) -> Floats:
        shares: Floats = self.translated.mean(axis=0)
        return shares

    @property
    def kept(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.coverage >= LEAST_COVERAGE)

    @property
    def covered(self) -> NDArray[np.bool_]:
        return np.asarray(self.translated[:, self.kept].any(axis=1))

    def ratings(self, target: str) -> Floats:
        return self.gold.items[TARGETS[target]].to_numpy()

    def predictor(self, target: str, how: str) -> Predictor:
        whole = 0 if self.gold.phrasal_verbs else None
        return Predictor(how, self.alpha, {"whole": whole, "word_1": 0, "word_2": 1}[target])

    def outcome(self, target: str, measure: str, how: str, seed: int, best: int = BEST) -> Outcome:
        grid, predictor = self.grids[measure][:, :, self.kept], self.predictor(target, how)
        return cross_validate(
            grid, self.ratings(target), predictor, seed, tune_alpha=self.tune_alpha, best=best
        )

    def followed_by(self, other: "PaperRun", gold: Gold) -> "PaperRun":
        """The run on `gold`, whose items are this one's and then the other's."""
        grids = {m: np.concatenate([grid, other.grids[m]]) for m, grid in self.grids.items()}
        return replace(
            self,
            gold=gold,
            grids=grids,
            translated=np.concatenate([self.translated, other.translated]),
        )


def _without_titles(expressions: Expressions) -> Expressions:
    """Rated expressions are common words, so an entry such as 'Novo Mundo' is not one of them.

    A capital is kept where a component has one too, as in German or in 'Russian roulette'.
    """
    capital = col("txt") != col("txt").str.to_lowercase()
    usual = expressions.terms.sort("meanings", "txt", descending=True).unique("term", keep="first")
    proper = expressions.components.join(usual.filter(capital), "term", "semi")
    common = expressions.items.join(proper, "item", "anti")["term"]
    return replace(
        expressions,
        terms=expressions.terms.filter(~(capital & col("term").is_in(common.implode()))),
    )


def run_paper(
    lexicon: Lexicon, gold: Gold, settings: Settings, measures: Sequence[str]
) -> PaperRun:
    graph, variety = lexicon.graph, lexicon.varieties.one(settings.source)
    expressions = _without_titles(analyse(graph, gold.expressions, variety, loosely=False))
    if settings.languages:
        languages = graph.varieties.resolve(settings.languages)
    else:
        languages = paper.available(graph, paper.LANGUAGES, variety)
    found = paper.compare(graph, expressions, languages, measures, pivot=settings.pivot != "never")
    for grid in found.grids.values():
        grid[np.isnan(grid).all(axis=(1, 2)), :2] = paper.MISSING  # Words that could not be split.
    tune = settings.alpha == "auto"
    alpha = fixed_alpha(None if tune else settings.alpha, expressions)
    return PaperRun(gold, languages, found.translated, found.grids, alpha, tune)
