"""Closed compounds cut into words of the lexicon: Arbeitszimmer, honeymoon, 电脑."""

import polars as pl
from polars import col

from panlex_mwe.database.languages import Variety
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.lemmas import Lemmas
from panlex_mwe.lookup.splitting.characters import split_characters
from panlex_mwe.lookup.splitting.cuts import (
    first_words,
    lemma_keys,
    long_enough,
    pieces,
    rows_for,
    search_key,
)
from panlex_mwe.lookup.splitting.features import described_cuts
from panlex_mwe.lookup.splitting.joining import joining
from panlex_mwe.lookup.splitting.translations import with_translations
from panlex_mwe.lookup.splitting.trees import fitted_trees
from panlex_mwe.lookup.splitting.vocabulary import ESTABLISHED, vocabulary

# A cut that the cheap evidence makes less probable than this is not worth a query for translations.
SCREENED = 0.02
# A form is split if the probabilities of its cuts add up to this. English needs less, since its
# parts never change and fewer cuts arise by chance, but only in a lexicon that knows many pieces.
# Both thresholds were chosen by cross-validation.
_ACCEPTED = 0.45
_ACCEPTED_IN_ENGLISH = 0.28
_MANY_PIECES = 5000
_LONGEST = 60
_MOST_PARTS = 4
_SCHEMA = pl.Schema({"form": pl.String(), "words": pl.List(pl.String), "certainty": pl.Float64()})


def segment(graph: Graph, forms: pl.Series, variety: Variety) -> pl.DataFrame:
    """Split the forms that are compounds. The result for a form does not depend on the others.

    Args:
        graph: The lexicon.
        forms: Folded single words. They need not be in the lexicon.
        variety: Their language.

    Returns:
        `form words certainty`, for the compounds only. `words` lists two or more folded words of
        the lexicon, and `certainty` is the probability that the form is a compound.
    """
    forms = forms.cast(pl.String).drop_nulls().unique()
    forms = forms.filter(forms.str.len_chars().is_between(2, _LONGEST))
    if forms.is_empty():
        return _SCHEMA.to_frame()
    splitter = _Splitter(graph, variety)
    characters = forms.str.contains(r"^\p{Han}+$")
    return pl.concat(
        [
            split_characters(forms.filter(characters), splitter.known.words).with_columns(
                certainty=1.0
            ),
            splitter.split(forms.filter(~characters), _MOST_PARTS),
        ]
    ).sort("form")


def best_cuts(cuts: pl.DataFrame, language: str) -> pl.DataFrame:
    """Return the most probable cut of each form, and whether it is `accepted`.

    Args:
        cuts: The cuts, with their evidence and their `probability`.
        language: Their three-letter language code.
    """
    ranked = cuts.sort("probability", "first_word", "last_word", descending=True)
    # Two readings of the same pieces are one cut, and count once.
    counted = col("probability").filter(col("front").is_first_distinct())
    ranked = ranked.with_columns(total=counted.sum().over("form").round(9))
    lenient = (col("known_pieces") >= _MANY_PIECES) & (language == "eng")
    needed = pl.when(lenient).then(_ACCEPTED_IN_ENGLISH).otherwise(_ACCEPTED)
    return ranked.unique("form", keep="first").with_columns(accepted=col("total") >= needed)


class _Splitter:
    """The resources of one language, and the steps that need them."""

    def __init__(self, graph: Graph, variety: Variety) -> None:
        self.graph, self.variety = graph, variety
        self.known = vocabulary(graph, variety)
        self.rules = joining(variety)
        self.lemmas = Lemmas(graph.entries, variety)

    def split(self, forms: pl.Series, most: int) -> pl.DataFrame:
        """Return `segment`'s rows, in two parts where that will do, and else in up to `most`."""
        if forms.is_empty():
            return _SCHEMA.to_frame()
        pairs = self._in_two(forms)
        if most == 2:
            return pairs
        left = forms.to_frame("form").join(pairs, "form", "anti")["form"]
        # A word of the lexicon that is not two words is hardly ever three, unless it is a phrase.
        phrase = left.str.contains(r"\p{Han}.*\p{Han}.*\p{Han}")
        return pl.concat([pairs, self._in_more(left.filter(phrase | ~self._listed(left)), most)])

    def _listed(self, forms: pl.Series) -> pl.Series:
        """Return whether the lexicon has each form, or a lemma of it."""
        own = forms.to_frame("piece").with_columns(key=search_key(col("piece")))
        keys = pl.concat([own, lemma_keys(forms, self.lemmas)])
        found = keys.join(rows_for(self.known.words, "key", keys["key"]), "key")
        return forms.is_in(found["piece"].implode())

    def _in_two(self, forms: pl.Series) -> pl.DataFrame:
        models = fitted_trees()
        cuts = described_cuts(forms, self.known, self.rules, self.lemmas)
        cuts = cuts.filter(models["screen"].probability(cuts) >= SCREENED)
        if cuts.is_empty():
            return _SCHEMA.to_frame()
        cuts = with_translations(self.graph, cuts, self.variety)
        best = best_cuts(cuts.with_columns(models["judge"].probability(cuts)), self.variety.uid[:3])
        return best.filter("accepted").select(
            "form",
            words=pl.concat_list("first_word", "last_word"),
            certainty=col("total").clip(0, 1),
        )

    def _in_more(self, forms: pl.Series, most: int) -> pl.DataFrame:
        """Take a well-attested word off the front, if the rest is itself a compound."""
        if forms.is_empty():
            return _SCHEMA.to_frame()
        cuts = pieces(forms.unique()).filter(
            long_enough(col("front"), 4),
            long_enough(col("back"), 6),
            ~col("front").is_in(self.rules.prefixes),
        )
        firsts = first_words(cuts["front"], self.known.words, self.rules, None)
        cuts = cuts.join(firsts, "front").join(self.known.words, left_on="first", right_on="key")
        cuts = cuts.filter(col("rank") >= ESTABLISHED)
        rests = self.split(cuts["back"].unique(), most - 1).rename({"form": "back"})
        rests = rests.filter(~col("words").list.first().is_in(self.rules.suffixes))
        ranked = cuts.join(rests, "back").sort(
            col("words").list.len(), "first_change", -col("rank"), "word", "back"
        )
        best = ranked.unique("form", keep="first")
        return best.select("form", words=pl.concat_list("word", "words"), certainty="certainty")
