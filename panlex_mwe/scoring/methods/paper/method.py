"""Salehi and Cook 2013: how much of each component's translation is in the expression's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from panlex_mwe.client import Lexicon
from panlex_mwe.database.languages import Names, Variety
from panlex_mwe.errors import DataError, TooLittleEvidence, UsageError, require_choice
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.arrays import Features, Floats, Ratings, Scores, to_grid
from panlex_mwe.scoring.correlation import pearson
from panlex_mwe.scoring.method import Method, languages_option, option
from panlex_mwe.scoring.methods.combining import (
    COMBINATIONS,
    alpha_option,
    combine,
    default_alpha,
    over_components,
    read_alpha,
)
from panlex_mwe.scoring.methods.measures import MEASURES, Measure
from panlex_mwe.scoring.methods.paper.comparison import LANGUAGES, available, compare

TABLE_2 = ["ces", "nob", "por", "tha", "fra", "cmn", "nld", "ron", "hin", "rus"]
MISSING = 0.5
LEAST_COVERAGE = 0.5
LANGUAGE_COUNT = 10


@dataclass(frozen=True)
class Choice:
    """What the method learns: the uids of the best languages for each target, and alpha."""

    whole: list[str]
    word_1: list[str]
    word_2: list[str]
    alpha: float | None = None


@dataclass(frozen=True)
class Paper(Method):
    """The method of Salehi and Cook (2013). It has one feature for each language.

    Attributes:
        languages: The languages to compare, or to choose among in `fit`.
        measure: `lcs`, `sw`, `lev1`, `lev2`, or any function of two texts that gives 0 to 1.
        combine: `mean`, `median`, `product`, `min` or `max`.
        pivot: `fallback` or `never`.
        alpha: The weight of the first of two components, or `auto` to let fitting choose it.
        phrasal_verbs: Whether the score of the whole is that of the verb.
        language_count: How many languages `fit` chooses.
        choosing: Whether to compare all of the paper's 54 languages, for `fit` to choose among.
        learned: What `fit` chose. Without it, the method uses the ten of the paper's Table 2.
    """

    name = "paper"

    languages: Names | None = languages_option()
    measure: Measure = option(
        "lcs", "lcs (default), sw, lev1 or lev2; in Python also any f(a, b) that gives 0 to 1."
    )
    combine: str = option("mean", "mean (default), median, product, min or max.")
    pivot: str = option("fallback", "fallback (default) or never.", "MODE")
    alpha: float | str | None = alpha_option()
    phrasal_verbs: bool = False
    language_count: int = LANGUAGE_COUNT
    choosing: bool = False
    learned: Choice | None = None

    def __post_init__(self) -> None:
        if not callable(self.measure):
            require_choice("measure", self.measure, MEASURES)
        require_choice("combine", self.combine, COMBINATIONS)
        require_choice("pivot", self.pivot, ("fallback", "never"))
        if self.alpha not in (None, "auto"):
            object.__setattr__(self, "alpha", read_alpha(self.alpha))

    def for_fitting(self) -> list[Self]:
        """Return the method set to compare every language, once for each alpha that it may take."""
        tuned = self.alpha == "auto" and self.combine == "mean" and not self.phrasal_verbs
        alphas = [step / 10 for step in range(11)] if tuned else [self.alpha]
        return [replace(self, choosing=True, alpha=alpha, learned=None) for alpha in alphas]

    def with_fields(self, **values: object) -> Self:
        """Return a copy with these values. Once the languages are chosen, they stay."""
        if self.learned and "languages" in values:
            raise UsageError("the weights of paper are its languages, so leave --languages out")
        return super().with_fields(**values)

    def features(self, lexicon: Lexicon, expressions: Expressions) -> Features:
        """Compare the translations of each expression with those of its components."""
        return self.features_by_measure(lexicon, expressions, [self.measure])[0]

    def features_by_measure(
        self, lexicon: Lexicon, expressions: Expressions, measures: Sequence[Measure]
    ) -> list[Features]:
        """Return the features under each of `measures`, translating only once."""
        languages = self._languages(lexicon, expressions.variety)
        found = compare(lexicon.graph, expressions, languages, measures, self.pivot != "never")
        uids = [variety.uid for variety in languages]
        # The paper applies its coverage filter to the whole data set, which needs no ratings.
        passes = found.translated.sum(axis=0) >= LEAST_COVERAGE * len(expressions)
        eligible = frozenset(uid for uid, passed in zip(uids, passes, strict=True) if passed)
        details = {
            "missing": to_grid(expressions, expressions.components.with_columns(value=MISSING)),
            "alpha": default_alpha(expressions),
            "eligible": np.full(len(expressions), eligible, object),
        }
        each = []
        for grid in found.grids:
            parts = dict(zip(uids, np.moveaxis(grid, 2, 0), strict=True))
            features = Features({}, parts, details, found.matches)
            whole = self._whole(self.similarities(features, uids), features)
            whole = np.where(found.translated, whole, np.nan)
            each.append(replace(features, whole=dict(zip(uids, whole.T, strict=True))))
        return each

    def fit(self, features: Features, ratings: Ratings) -> Self:
        """Choose, for each target, the languages whose own scores correlate best with it."""
        eligible = frozenset.intersection(*set(features.details["eligible"]))
        uids = [uid for uid in features.parts if uid in eligible]
        if not uids:
            raise TooLittleEvidence(
                "no language translates half of the expressions, as the paper's coverage filter "
                "asks; check --from, or try --method lexical"
            )
        chosen = {}
        for target, merit in self.usefulness(features, ratings, uids).items():
            order = np.argsort(-np.nan_to_num(merit, nan=-2), kind="stable")
            chosen[target] = [uids[index] for index in order[: self.language_count]]
        # A target that nobody rated takes the languages of the first one that was rated.
        first = next(iter(chosen.values()))
        whole, word_1, word_2 = (chosen.get(t, first) for t in ("whole", "word_1", "word_2"))
        alpha = self.alpha if isinstance(self.alpha, float) else None
        return replace(self, choosing=False, learned=Choice(whole, word_1, word_2, alpha))

    def usefulness(
        self, features: Features, ratings: Ratings, uids: Sequence[str]
    ) -> dict[str, Floats]:
        """Return, for each rated target, the correlation of each language in `uids` with it."""
        parts = self.similarities(features, uids)
        targets = {
            "whole": (self._whole(parts, features), ratings.whole),
            "word_1": (parts[:, 0], ratings.parts[:, 0]),
            "word_2": (parts[:, 1], ratings.parts[:, 1]),
        }
        return {
            target: pearson(np.nan_to_num(scores[rows], nan=MISSING).T, rated[rows])
            for target, (scores, rated) in targets.items()
            if (rows := ~np.isnan(rated)).any()
        }

    def predict(self, features: Features) -> Scores:
        """Combine the similarities over the languages, and then over the components."""
        uids = self._measured(features, self.learned.whole if self.learned else None)
        grid = self.similarities(features, uids)
        parts = combine(grid, self.combine, axis=2)
        whole = self._whole(parts, features)
        if self.learned:
            for position, own in enumerate((self.learned.word_1, self.learned.word_2)):
                similarities = self.similarities(features, self._measured(features, own))
                parts[:, position] = combine(similarities[:, position], self.combine, axis=1)
        translated = ~np.isnan([features[uid] for uid in uids])
        # With no component translated, the score would be the default and nothing else.
        compared = np.asarray(~np.isnan(list(features.parts.values())).all(axis=(0, 2)))
        scores = Scores(whole, parts, translated.mean(axis=0), translated.sum(axis=0), compared)
        if self.combine != "mean":  # Only a mean is a sum of what each language adds.
            return scores
        effects = (self._whole(grid, features) - MISSING) / len(uids)
        baseline = np.full(len(features), MISSING)
        return replace(scores, baseline=baseline, effects=dict(zip(uids, effects.T, strict=True)))

    def similarities(self, features: Features, uids: Sequence[str]) -> Floats:
        """Return expressions by positions by languages, with 0.5 for a missing translation."""
        grid = np.stack([features.parts[uid] for uid in uids], axis=2)
        return np.where(np.isnan(grid), features.details["missing"][:, :, None], grid)

    def describe(self) -> dict[str, str]:
        """Return the settings. The number of languages is named only if it is not the paper's."""
        described = super().describe()
        if self.language_count == LANGUAGE_COUNT:
            del described["language_count"]
        return described

    def _whole(self, parts: Floats, features: Features) -> Floats:
        alpha = self.alpha if isinstance(self.alpha, float) else self.learned and self.learned.alpha
        alphas = features.details["alpha"] if alpha is None else np.full(len(parts), alpha)
        return over_components(parts, self.combine, alphas, self.phrasal_verbs)

    def _languages(self, lexicon: Lexicon, source: Variety) -> list[Variety]:
        if self.learned:
            names = [*self.learned.whole, *self.learned.word_1, *self.learned.word_2]
        elif self.languages:
            return lexicon.varieties.resolve(self.languages)
        else:
            names = LANGUAGES if self.choosing else TABLE_2
        if not (languages := available(lexicon.graph, names, source)):
            raise TooLittleEvidence(
                "the lexicon has none of the method's languages; name some with --languages"
            )
        return languages

    def _measured(self, features: Features, chosen: list[str] | None) -> list[str]:
        uids = [uid for uid in chosen or features.parts if uid in features.parts]
        if not uids:
            raise DataError("the lexicon has none of the languages that the weights name")
        return uids
