"""Closed compounds cut into words of the lexicon: Arbeitszimmer, honeymoon, 电脑."""

import polars as pl
from polars import col

from panlex_mwe.database.languages import Variety
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.spelling import frequency, usual_endings

# What Germanic, Slavic, Greek and Latin compounds put between their parts.
_LINKS = ["", "s", "es", "n", "en", "e", "er", "o", "i", "a", "о", "е", "ο"]
_LONGEST = 60
_MOST_PARTS = 6
_COMMON = 25
# A part that had to be changed to be found counts as this much rarer, as a logarithm.
_CHANGED = 1.0
# Three syllables mostly divide as two and one, a word and its head: 火车 站.
_PAIRED = 1.5
_SYLLABIC = r"[\p{Han}\p{Hangul}]"
_UNSPACED = r"[\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"


def _long_enough(piece: pl.Expr) -> pl.Expr:
    syllabic = pl.when(piece.str.contains(_SYLLABIC)).then(1)
    shortest = syllabic.when(piece.str.contains(_UNSPACED)).then(2).otherwise(3)
    return piece.str.len_chars() >= shortest


def _cuts(graph: Graph, texts: pl.Series, variety: Variety) -> pl.DataFrame:
    """`text first rest merit`: each way to take a known word off the front of a text."""
    length = col("text").str.len_chars()
    cuts = texts.unique().to_frame("text").with_columns(at=pl.int_ranges(1, length)).explode("at")
    cuts = cuts.drop_nulls().select(
        "text", front=col("text").str.head(col("at")), rest=col("text").str.slice(col("at"))
    )
    front = col("front")
    short = cuts.filter(front.str.len_chars() == 2, col("rest").str.len_chars() > 3)
    cuts = cuts.filter(_long_enough(front), _long_enough(col("rest")))
    unlinked = [
        cuts.filter(front.str.ends_with(link)).with_columns(first=front.str.strip_suffix(link))
        for link in _LINKS
    ]
    # The first part may also lose its last vowel: Schule, Schulbuch.
    vowels = [e for e in usual_endings(graph, variety, 1, 8) if e in "aeioаяоеαη"][:2]
    restored = [cuts.with_columns(first=front + vowel) for vowel in vowels]
    tried = pl.concat(unlinked + restored).filter(_long_enough(col("first")))
    tried = pl.concat([tried, short.with_columns(first=front)])
    tried = tried.join(frequency(graph, tried["first"], variety), left_on="first", right_on="form")
    # Two letters will do for a common word that stands unchanged: Ölfeld, anfangen.
    tried = tried.filter(_long_enough(col("first")) | (col("meanings") >= _COMMON))
    paired = col("first").str.contains(f"^{_SYLLABIC}{{2}}$")
    changed = col("first") != front
    return tried.with_columns(merit=_merit(col("first")) + _PAIRED * paired - _CHANGED * changed)


def _merit(piece: pl.Expr) -> pl.Expr:
    """Common words make likely parts, but very short ones turn up by chance."""
    return col("meanings").log() + 2 * piece.str.len_chars().clip(upper_bound=5).log()


def segment(graph: Graph, forms: pl.Series, variety: Variety) -> pl.DataFrame:
    """`form words`, in as few parts as will do, for the forms that can be cut at all."""
    open_ = forms.unique().to_frame("form").filter(col("form").str.len_chars() <= _LONGEST)
    open_ = open_.with_columns(text="form", words=pl.lit([], pl.List(pl.String)), total=pl.lit(0.0))
    done = [open_.select("form", "words").clear()]
    for _ in range(_MOST_PARTS - 1):
        if open_.is_empty():
            break
        paths = open_.join(_cuts(graph, open_["text"], variety), "text").select(
            "form",
            text="rest",
            words=pl.concat_list("words", "first"),
            total=col("total") + col("merit"),
        )
        ended = paths.join(
            frequency(graph, paths["text"], variety), left_on="text", right_on="form"
        )
        ended = ended.with_columns(
            words=pl.concat_list("words", "text"), total=col("total") + _merit(col("text"))
        )
        done.append(_best(ended, ["form"]).select("form", "words"))
        open_ = _best(paths.join(ended, "form", "anti"), ["form", "text"])
    return pl.concat(done)


def _best(paths: pl.DataFrame, key: list[str]) -> pl.DataFrame:
    ranked = paths.sort(col("total").round(9), col("words").list.join(" "), descending=True)
    return ranked.unique(key, keep="first")
