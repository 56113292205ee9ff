"""Words in Chinese characters. Each character has a meaning, so a cut needs no evidence."""

import polars as pl
from polars import col

# Three characters mostly divide as two and one, a word and its head: 火车 站. This is what a word
# of two characters gains before the last part, as a logarithm.
_PAIRED = 1.5
_MOST_PARTS = 6


def split_characters(forms: pl.Series, words: pl.DataFrame) -> pl.DataFrame:
    """Cut each form into as few words as possible, and among those the best attested.

    Args:
        forms: Distinct words in Chinese characters.
        words: The language's words, with the columns `key` and `meanings`.

    Returns:
        `form words`, for the forms that can be cut.
    """
    length = col("key").str.len_chars()
    paths = forms.to_frame("form").with_columns(
        rest="form", words=pl.lit([], pl.List(pl.String)), total=pl.lit(0.0)
    )
    done = [paths.select("form", "words").clear()]
    merit = col("meanings").log() + 2 * length.clip(upper_bound=5).log()
    known = words.select("key", "meanings")
    for _ in range(_MOST_PARTS - 1):
        if paths.is_empty():
            break
        cuts = paths.with_columns(at=pl.int_ranges(1, col("rest").str.len_chars())).explode("at")
        cuts = cuts.drop_nulls().with_columns(
            key=col("rest").str.head(col("at")), rest=col("rest").str.slice(col("at"))
        )
        paths = _extend(cuts.join(known, "key"), merit + _PAIRED * (length == 2))
        ended = _extend(paths.with_columns(key="rest").join(known, "key"), merit)
        done.append(_best(ended, ["form"]).select("form", "words"))
        paths = _best(paths.join(ended, "form", "anti"), ["form", "rest"])
    return pl.concat(done)


def _extend(paths: pl.DataFrame, merit: pl.Expr) -> pl.DataFrame:
    words = pl.concat_list("words", "key")
    return paths.select("form", "rest", words=words, total=col("total") + merit)


def _best(paths: pl.DataFrame, key: list[str]) -> pl.DataFrame:
    ranked = paths.sort(col("total").round(9), col("words").list.join(" "), descending=True)
    return ranked.unique(key, keep="first")
