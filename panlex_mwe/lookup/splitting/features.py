"""The evidence for a cut that spelling and the language's word list give. It is cheap to find."""

import polars as pl
from polars import col

from panlex_mwe.lookup.lemmas import Lemmas
from panlex_mwe.lookup.splitting.cuts import (
    SYLLABIC,
    Change,
    candidate_cuts,
    lemma_keys,
    long_enough,
    rows_for,
    search_key,
)
from panlex_mwe.lookup.splitting.joining import Joining
from panlex_mwe.lookup.splitting.vocabulary import ESTABLISHED, Vocabulary

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
# A word that is spelled like the piece rules out the changed readings, unless one of those has
# this many times its meanings.
_CHANGE_ODDS = 8
# A lemma stands in for a form if it has this many times the form's meanings.
_LEMMA_ODDS = 3


def described_cuts(
    forms: pl.Series,
    known: Vocabulary,
    rules: Joining,
    lemmas: Lemmas,
    *,
    as_missing: bool = False,
) -> pl.DataFrame:
    """List the candidate cuts of each form with their evidence.

    Args:
        forms: Distinct folded words.
        known: The language's statistics.
        rules: The language's rules.
        lemmas: The language's lemmas.
        as_missing: Whether to treat the forms as if the lexicon lacked them, for fitting.

    Returns:
        A row for each cut, with `form`, the parts `first_word` and `last_word`, the nodes
        `whole_node`, `first_node` and `last_node`, and a column for each feature.
    """
    cuts = candidate_cuts(forms, known.words, rules, lemmas)
    cuts = _with_base_form(cuts, known.words, rules, lemmas)
    cuts = cuts.filter(col("first") != col("whole"), col("last") != col("whole"))
    for role in ("whole", "first", "last"):
        words = rows_for(known.words, "key", cuts[role])
        words = words.select(pl.all().name.prefix(f"{role}_"))
        cuts = cuts.join(words, left_on=role, right_on=f"{role}_key", how="left")
    # Noted before any reading is dropped: lava in lavaplatos is a word, and also a verb's stem.
    stem_rank = pl.when(col("first_change") >= Change.REPLACEMENT).then("first_rank").otherwise(0)
    cuts = cuts.with_columns(stem_rank=stem_rank.max().over("form", "front"))
    cuts = _name_as_written(cuts, "last", "back")
    # Where there are no linking elements, an inflected first part is that very word: sportsman.
    if not rules.links:
        cuts = _name_as_written(cuts, "first", "front")
    cuts = _prefer_as_written(_prefer_as_written(cuts, "first", "front"), "last", "back")
    cuts = _with_productivity(cuts, known.fronts, "front", "last")
    cuts = _with_productivity(cuts, known.backs, "back", "first")
    cuts = cuts.join(rows_for(known.spaced, "front", cuts["front"]), ["front", "back"], "left")
    if as_missing:
        hidden = [name for name in cuts.columns if name.startswith("whole_")] + ["spaced"]
        cuts = cuts.with_columns(pl.lit(None, cuts.schema[name]).alias(name) for name in hidden)
    cuts = _with_derivation(cuts, known, rules)
    return _with_comparisons(cuts, known, rules)


def _name_as_written(cuts: pl.DataFrame, role: str, piece: str) -> pl.DataFrame:
    """Name an inflected part as it is written, if that is listed. Its lemma gives the evidence."""
    word, change = col(f"{role}_word"), col(f"{role}_change")
    written = pl.when(change == Change.NONE).then(word).max().over("form", piece)
    named = pl.coalesce(pl.when(change == Change.LEMMA).then(written), word)
    return cuts.with_columns(named.alias(f"{role}_word"))


def _prefer_as_written(cuts: pl.DataFrame, role: str, piece: str) -> pl.DataFrame:
    """Drop a changed reading of a piece that is itself a well-attested word: hat, not hate."""
    meanings, unchanged = col(f"{role}_meanings"), col(f"{role}_change") == Change.NONE
    written = pl.when(unchanged).then(meanings).otherwise(0).max().over("form", piece)
    return cuts.filter(unchanged | (meanings > _CHANGE_ODDS * written))


def _with_productivity(
    cuts: pl.DataFrame, counts: pl.DataFrame, piece: str, other: str
) -> pl.DataFrame:
    """Add how often a piece occurs in other words, and how often as a part of them."""
    counts = rows_for(counts, piece, cuts[piece])
    listed = col("whole_node").is_not_null()
    established = (col(f"{other}_rank") >= ESTABLISHED) & long_enough(col(other), 3)
    # The form itself is taken out of the counts, so that it is no evidence for its own cut.
    words = (col("words").fill_null(0).cast(pl.Int64) - listed).clip(0)
    compounds = (col("compounds").fill_null(0).cast(pl.Int64) - (listed & established)).clip(0)
    twins = col("twins").fill_null(0)
    features = {
        f"{piece}_words": words,
        f"{piece}_compounds": compounds,
        f"{piece}_compound_share": (compounds + 0.3) / (words + 1),
        f"{piece}_twin_share": twins / (words + 2),
    }
    cuts = cuts.join(counts, piece, "left").with_columns(**features)
    return cuts.drop("words", "compounds", "twins")


def _with_base_form(
    cuts: pl.DataFrame, words: pl.DataFrame, rules: Joining, lemmas: Lemmas
) -> pl.DataFrame:
    """Add `whole`, the word whose evidence counts for a form, and whether it is `inflected`.

    That is the form's lemma if it is much better attested. A cut must then also be a cut of the
    lemma, so that an ending cannot turn a suffix into a word.
    """
    forms = cuts.select("form").unique().with_columns(own=search_key(col("form")))
    pairs = lemma_keys(forms["form"], lemmas)
    attested = rows_for(
        words.select("key", "meanings"), "key", pl.concat([pairs["key"], forms["own"]])
    )
    bases = (
        pairs.join(attested, "key")
        .join(forms, left_on="piece", right_on="form")
        .join(attested, left_on="own", right_on="key", how="left", suffix="_own")
        .filter(col("meanings") > _LEMMA_ODDS * col("meanings_own").fill_null(0))
        .sort("meanings", "key")
        .unique("piece", keep="last")
        .select(form="piece", base="key")
    )
    cuts = cuts.join(bases, "form", "left").with_columns(
        whole=pl.coalesce("base", search_key(col("form"))),
        inflected=col("base").is_not_null(),
        rest=col("base").str.strip_prefix(col("front")),
    )
    rests = rows_for(words, "key", cuts["rest"])["key"]
    fits = (
        col("base").str.starts_with(col("front"))
        & col("rest").is_in(rests.implode())
        & long_enough(col("rest"))
        & ~col("rest").is_in(rules.suffixes)
    )
    return cuts.filter(~col("inflected") | fits).drop("base", "rest")


def _with_derivation(cuts: pl.DataFrame, known: Vocabulary, rules: Joining) -> pl.DataFrame:
    """Add the rival reading of the form as a word and an affix, as in member-ship."""
    wholes = cuts.select("whole").unique()
    suffixes = rules.suffixes + rules.doubtful
    whole, affix = col("whole"), col("affix")
    suffixed = (
        wholes.join(pl.DataFrame({"affix": suffixes}, {"affix": pl.String}), how="cross")
        .filter(whole.str.ends_with(affix))
        .with_columns(key=whole.str.strip_suffix(affix))
    )
    prefixed = (
        wholes.join(pl.DataFrame({"affix": rules.prefixes}, {"affix": pl.String}), how="cross")
        .filter(whole.str.starts_with(affix))
        .with_columns(key=whole.str.strip_prefix(affix))
    )
    front = col("front").str.len_chars()
    back = whole.str.len_chars() - front
    for side, length, found in (("suffix", back, suffixed), ("prefix", front, prefixed)):
        bases = found.join(rows_for(known.words, "key", found["key"]), "key", "left")
        longest = bases.group_by("whole").agg(
            affix=affix.str.len_chars().max(), base=col("rank").max()
        )
        beyond = length.cast(pl.Int64) - affix
        features = {
            f"beyond_{side}": beyond.clip(upper_bound=6).fill_null(7),
            f"{side}_base_rank": col("base").fill_null(0),
        }
        cuts = cuts.join(longest, "whole", "left").with_columns(**features).drop("affix", "base")
    return cuts


def _with_comparisons(cuts: pl.DataFrame, known: Vocabulary, rules: Joining) -> pl.DataFrame:
    """Add the lengths, and the measures that compare the parts with the whole and with rivals."""
    front, back = (col(piece).str.len_chars() for piece in ("front", "back"))
    weaker = pl.min_horizontal("first_rank", "last_rank")
    strength = (col("first_meanings").log() + col("last_meanings").log()) / 2
    shares = col("front_compound_share") * col("back_compound_share")
    usual_case = known.words["lower_case"].mean()
    unchanged = (col("first_change") == Change.NONE) & (col("last_change") == Change.NONE)
    features = {
        "unchanged_rival": (weaker * unchanged).max().over("form") * ~unchanged,
        "first_margin": col("first_meanings") / col("first_meanings").max().over("form", "front"),
        "last_margin": col("last_meanings") / col("last_meanings").max().over("form", "back"),
        "linked": col("first_change").is_in([Change.LINK, Change.REPLACEMENT]),
        "known_pieces": pl.lit(len(known.fronts)),
        "linking": pl.lit(bool(rules.links)),
        "front_length": front,
        "back_length": back,
        "shorter_length": pl.min_horizontal(front, back),
        "length": front + back,
        "syllabic": col("form").str.contains(SYLLABIC),
        "unspaced": col("form").str.contains(_UNSPACED),
        "spaced": col("spaced").fill_null(0),
        "weaker_rank": weaker,
        "rank_gain": weaker - col("whole_rank"),
        "meanings_gain": strength - col("whole_meanings").log(),
        "strength_margin": strength - strength.max().over("form"),
        "compound_share": shares,
        "share_margin": shares / shares.max().over("form"),
        "fewer_compounds": pl.min_horizontal("front_compounds", "back_compounds"),
        "lower_twin_share": pl.min_horizontal("front_twin_share", "back_twin_share"),
        "first_affix_share": col("first_as_prefix") / col("first_meanings"),
        "last_affix_share": col("last_as_suffix") / col("last_meanings"),
        "first_case": col("first_lower_case") / usual_case,
        "last_case": col("last_lower_case") / usual_case,
        "first_load": col("front_words") / col("first_meanings"),
        "last_load": col("back_words") / col("last_meanings"),
        "first_phrase_share": (col("first_opens") + 0.5) / (col("front_words") + 1),
        "last_phrase_share": (col("last_closes") + 0.5) / (col("back_words") + 1),
        "compounding": pl.lit(known.backs["compounds"].sum() / max(len(known.words), 1)),
    }
    return cuts.with_columns(**features)
