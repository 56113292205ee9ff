"""Every way to read a form as two words of the lexicon."""

from enum import IntEnum

import polars as pl
from polars import col

from panlex_mwe.lookup.lemmas import Lemmas
from panlex_mwe.lookup.splitting.joining import Joining

SYLLABIC = r"[\p{Han}\p{Hangul}]"
# Changes are not tried on fewer letters than this, because they would match by chance.
_SHORTEST_STEM = 3
_LONGEST_ENDING = 3


class Change(IntEnum):
    """What was done to a piece of a form to find it in the lexicon."""

    NONE = 0
    LINK = 1
    LEMMA = 2
    REPLACEMENT = 3
    ENDING = 4


def search_key(text: pl.Expr) -> pl.Expr:
    """Return `text` without Greek stress marks, since the stress moves in a compound."""
    return text.str.replace_many(list("άέήίόύώΐΰϊϋ"), list("αεηιουωιυιυ"))


def long_enough(piece: pl.Expr, letters: int = 2) -> pl.Expr:
    """Return whether `piece` has so many `letters`, or a character that stands for a syllable."""
    return (piece.str.len_chars() >= letters) | piece.str.contains(SYLLABIC)


def rows_for(table: pl.DataFrame, column: str, values: pl.Series) -> pl.DataFrame:
    """Return the rows of a large `table` that have one of the `values` in `column`.

    A left or semi join would index the whole table, which takes most of the time for one word.
    """
    return table.filter(col(column).is_in(values.implode()))


def pieces(forms: pl.Series) -> pl.DataFrame:
    """Return `form front back`: the two pieces on either side of each place in each form."""
    key = col("key")
    places = forms.to_frame("form").with_columns(key=search_key(col("form")))
    places = places.with_columns(at=pl.int_ranges(1, key.str.len_chars())).explode("at")
    cut = places.drop_nulls().select(
        "form", front=key.str.head(col("at")), back=key.str.slice(col("at"))
    )
    return cut.filter(long_enough(col("front")), long_enough(col("back")))


def first_words(
    fronts: pl.Series, keys: pl.DataFrame, rules: Joining, lemmas: Lemmas | None
) -> pl.DataFrame:
    """Find the words that the front pieces of compounds may stand for.

    Args:
        fronts: The pieces.
        keys: A frame whose column `key` holds the search keys of the language's words.
        rules: The language's rules.
        lemmas: The language's lemmas, or None to try none.

    Returns:
        `front first first_change`, where `first` is a search key.
    """
    changes = [(link, "", Change.LINK) for link in rules.links]
    changes += [(written, ending, Change.REPLACEMENT) for written, ending in rules.replacements]
    changes += [("", ending, Change.ENDING) for ending in rules.endings]
    table = pl.DataFrame(
        changes, {"written": pl.String, "ending": pl.String, "change": pl.Int8}, orient="row"
    ).with_columns(col("written").str.normalize("NFD"))
    distinct = fronts.unique().to_frame("piece")
    # Decomposing lets a link be one letter of a Korean syllable.
    letters = col("letters")
    stem = letters.str.strip_suffix(col("written")).str.normalize("NFC")
    changed = (
        distinct.lazy()
        .filter(long_enough(col("piece"), _SHORTEST_STEM))
        .with_columns(letters=col("piece").str.normalize("NFD"))
        .join(table.lazy(), how="cross")
        .filter(letters.str.ends_with(col("written")))
        .select("piece", key=stem + col("ending"), change="change")
        .collect()
    )
    found = _known(distinct, changed, keys, lemmas)
    return found.rename({"piece": "front", "key": "first", "change": "first_change"})


def last_words(
    backs: pl.Series, keys: pl.DataFrame, rules: Joining, lemmas: Lemmas | None
) -> pl.DataFrame:
    """Return `back last last_change`, as `first_words` does for the front pieces."""
    distinct = backs.unique().to_frame("piece")
    piece = col("piece")
    changed = [
        distinct.filter(piece.str.starts_with(written)).with_columns(
            key=onset + piece.str.strip_prefix(written), change=pl.lit(Change.LINK.value, pl.Int8)
        )
        for written, onset in rules.onsets
    ]
    changed += [
        distinct.filter(
            piece.str.ends_with(written), long_enough(piece, _SHORTEST_STEM)
        ).with_columns(
            key=piece.str.strip_suffix(written) + ending,
            change=pl.lit(Change.REPLACEMENT.value, pl.Int8),
        )
        for written, ending in rules.finals
    ]
    found = _known(distinct, pl.concat([_as_written(distinct).clear(), *changed]), keys, lemmas)
    return found.rename({"piece": "back", "key": "last", "change": "last_change"})


def candidate_cuts(
    forms: pl.Series, keys: pl.DataFrame, rules: Joining, lemmas: Lemmas | None
) -> pl.DataFrame:
    """List the readings of each form as two words, neither of them a derivational affix.

    Args:
        forms: Distinct folded words.
        keys: A frame whose column `key` holds the search keys of the language's words.
        rules: The language's rules.
        lemmas: The language's lemmas, or None to try none.

    Returns:
        `form front back first first_change last last_change`. `front` and `back` are the pieces
        as written, and `first` and `last` the search keys of the words that they stand for.
    """
    cuts = pieces(forms).filter(
        ~col("front").is_in(rules.prefixes), ~col("back").is_in(rules.suffixes)
    )
    cuts = cuts.join(last_words(cuts["back"], keys, rules, lemmas), "back")
    cuts = cuts.join(first_words(cuts["front"], keys, rules, lemmas), "front")
    return cuts.filter(~col("first").is_in(rules.prefixes), ~col("last").is_in(rules.suffixes))


def lemma_keys(texts: pl.Series, lemmas: Lemmas) -> pl.DataFrame:
    """Return `piece key`: the search key of each lemma of each of the folded `texts`."""
    pairs = [
        (text, lemma.text.lower())
        for text in texts.to_list()
        for lemma in lemmas.of(text)
        # Greek pieces have lost their stress marks. In other scripts an accent tells words apart.
        if not lemma.unsure or "α" <= text[0] <= "ω"
    ]
    found = pl.DataFrame(pairs, {"piece": pl.String, "key": pl.String}, orient="row")
    # The dictionaries also spell out abbreviations, which are no inflections.
    inflected = col("key").str.len_chars() <= col("piece").str.len_chars() + _LONGEST_ENDING
    return found.filter(inflected).with_columns(search_key(col("key")))


def _as_written(distinct: pl.DataFrame) -> pl.DataFrame:
    return distinct.with_columns(key="piece", change=pl.lit(Change.NONE.value, pl.Int8))


def _known(
    distinct: pl.DataFrame, changed: pl.DataFrame, keys: pl.DataFrame, lemmas: Lemmas | None
) -> pl.DataFrame:
    """Return `piece key change` for the words found, each with the least change that finds it."""
    if lemmas is not None:
        long = distinct.filter(long_enough(col("piece"), _SHORTEST_STEM))["piece"]
        inflected = lemma_keys(long, lemmas).with_columns(
            change=pl.lit(Change.LEMMA.value, pl.Int8)
        )
        changed = pl.concat([changed, inflected])
    tried = pl.concat([_as_written(distinct), changed.filter(long_enough(col("key")))])
    tried = tried.join(rows_for(keys, "key", tried["key"]), "key", "semi")
    return tried.group_by("piece", "key").agg(col("change").min())
