"""The paper's method on one data set: translated once, and then evaluated in any variant."""

from dataclasses import dataclass, replace

from panlex_mwe.client import Lexicon
from panlex_mwe.evaluation.folds import fit_and_predict, random_folds
from panlex_mwe.evaluation.gold import Gold
from panlex_mwe.evaluation.predictions import Predictions
from panlex_mwe.scoring.arrays import Features
from panlex_mwe.scoring.method import Method
from panlex_mwe.scoring.methods.measures import MEASURES
from panlex_mwe.scoring.methods.paper.method import LANGUAGE_COUNT, Paper
from panlex_mwe.scoring.rows import look_up_for


@dataclass(frozen=True)
class PaperRun:
    """The features of one data set under some of the paper's measures.

    Attributes:
        gold: The data set.
        method: The method with its default options, set to compare every language.
        features: The features, by the name of the measure.
        names: The English name of each language, by its uid.
        seed: The seed of the folds.
    """

    gold: Gold
    method: Paper
    features: dict[str, Features]
    names: dict[str, str]
    seed: int

    def cross_validate(
        self, measure: str = "lcs", combine: str = "mean", language_count: int = LANGUAGE_COUNT
    ) -> tuple[Predictions, list[Method]]:
        """Return one variant's held-out predictions, and the method that each fold fitted."""
        variant = replace(self.method, combine=combine, language_count=language_count)
        folds = random_folds([variant], len(self.gold.items), self.seed)
        return fit_and_predict(folds, self.features[measure], self.gold.ratings, self.seed)


def run_paper(lexicon: Lexicon, gold: Gold, seed: int) -> PaperRun:
    """Translate the items of `gold`, and compare them by each measure that the tables need."""
    # The other sets are much larger, and appear only in the comparison of methods.
    in_tables = gold.in_tables or gold.name in ("bannard", "demo")
    measures = MEASURES if in_tables else MEASURES[:1]
    method = Paper(phrasal_verbs=gold.phrasal_verbs, choosing=True)
    expressions = look_up_for(method, lexicon, gold.expressions, gold.language)
    features = method.features_by_measure(lexicon, expressions, measures)
    names = {variety.uid: variety.name.partition(" (")[0] for variety in lexicon.varieties.all}
    return PaperRun(gold, method, dict(zip(measures, features, strict=True)), names, seed)
