"""The evidence for a cut that translations give: toothbrush is Zahnbürste, and tooth is Zahn."""

import polars as pl
from polars import col

from panlex_mwe.database.languages import Variety
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lookup.splitting.cuts import long_enough

# Translations are compared in the largest languages, and only the best few in each.
_LANGUAGES = 32
_PER_LANGUAGE = 4
# Words are compared by this many letters at most, so that an ending does not hide a match.
_STEM = 5


def with_translations(graph: Graph, cuts: pl.DataFrame, variety: Variety) -> pl.DataFrame:
    """Add the evidence of translations to each cut.

    A part is *echoed* in a language if a translation of the whole contains one of the part.

    Args:
        graph: The lexicon.
        cuts: Cuts with `form`, `whole_node`, `first_node` and `last_node`.
        variety: Their language. Its synonyms count as translations.

    Returns:
        `cuts` with the number of `languages` that translate the whole, the shares of them that
        borrow it, that use a phrase for it, and that echo each part, both and neither.
    """
    listed = cuts.drop_nulls("whole_node")
    nodes = pl.concat([listed[f"{role}_node"] for role in ("whole", "first", "last")]).unique()
    largest = sorted(graph.varieties.all, key=lambda v: (-v.expressions, v.id))[:_LANGUAGES]
    texts = graph.frame(
        "split_translations",
        origins=nodes.to_list(),
        targets=list({v.id for v in (*largest, variety)}),
        most=_PER_LANGUAGE,
    )
    wholes = listed.select("form", origin="whole_node").unique().join(texts, "origin")
    # A borrowed word repeats every piece of the form, whether or not the pieces are parts.
    borrowed = _skeleton(col("txt")) == _skeleton(col("form"))
    wholes = wholes.select("form", "langvar", "txt", borrowed=borrowed)
    languages = col("langvar").n_unique()
    summary = wholes.group_by("form").agg(
        languages=languages,
        borrowed_share=col("langvar").filter("borrowed").n_unique() / (languages + 1),
        phrase_share=col("txt").str.contains("[ -]").sum() / (pl.len() + 1),
        translation_bytes=col("txt").str.len_bytes().mean(),
    )
    parts = pl.concat(listed.select("form", origin=f"{role}_node") for role in ("first", "last"))
    echoes = _echoes(parts.unique(), wholes.filter(~col("borrowed")), texts)
    cuts = cuts.join(summary, "form", "left").with_columns(col("languages").fill_null(0))
    for role in ("first", "last"):
        named = echoes.rename(
            {"origin": f"{role}_node", "echoes": f"{role}_echoes", "same": f"{role}_same"}
        )
        cuts = cuts.join(named, ["form", f"{role}_node"], "left")
    return _with_shares(cuts)


def _skeleton(text: pl.Expr) -> pl.Expr:
    """Return the first consonants of a text, which loans and learned words mostly keep."""
    plain = text.str.replace_many(["ph", "k", "q", "z", "w"], ["f", "c", "c", "s", "v"])
    return plain.str.normalize("NFD").str.replace_all(r"[aeiouyjh\pM -]", "").str.head(4)


def _echoes(parts: pl.DataFrame, wholes: pl.DataFrame, texts: pl.DataFrame) -> pl.DataFrame:
    """Return `form origin echoes same`: where a part is echoed, and how often by the same word."""
    length = col("txt").str.len_chars()
    stem = col("txt").str.head(pl.when(length > 4).then((length - 1).clip(0, _STEM)).otherwise(4))
    stems = texts.filter(long_enough(col("txt"), 3)).select(
        "origin", "langvar", part="txt", stem=stem
    )
    return (
        parts.lazy()
        .join(wholes.lazy(), "form")
        .join(stems.lazy(), ["origin", "langvar"])
        .filter(col("txt").str.contains(col("stem"), literal=True))
        .group_by("form", "origin")
        .agg(
            echoes=col("langvar").unique(),
            same=col("langvar").filter(col("txt") == col("part")).n_unique(),
        )
        .collect()
    )


def _with_shares(cuts: pl.DataFrame) -> pl.DataFrame:
    first, last = (col(f"{role}_echoes").list.len().fill_null(0) for role in ("first", "last"))
    both = col("first_echoes").list.set_intersection("last_echoes").list.len().fill_null(0)
    languages = col("languages") + 1
    total = (first + last).cast(pl.Int64)
    return cuts.with_columns(
        first_echo=first / languages,
        last_echo=last / languages,
        weaker_echo=pl.min_horizontal(first, last) / languages,
        total_echo=total / languages,
        no_echo=(col("languages") + both - total) / languages,
        both_echo=both / languages,
        echo_margin=(total - total.max().over("form")) / languages,
        first_same=col("first_same").fill_null(0) / languages,
        last_same=col("last_same").fill_null(0) / languages,
    ).drop("first_echoes", "last_echoes")
