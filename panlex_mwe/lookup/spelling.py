"""From folded texts to the lexicon's expressions, through case, spacing and inflection."""

import polars as pl
from polars import col

from panlex_mwe.database.languages import Variety
from panlex_mwe.lexicon.graph import Graph

AFFIX = r"^\p{Pd}|\p{Pd}$"
INNER_CAPITAL = r".\p{Lu}"
# A spelling with inner capitals is a name or a title, unless it is by far the usual one, as
# German's 'schwarzes Schaf' is.
_USUAL = 4
# A word counts as a form of another when that other has this many times its meanings.
_LEMMA_RATIO = 4


def plain(text: pl.Expr) -> pl.Expr:
    """Lower case, without the accents and vowel points that dictionaries write or leave out."""
    marks = r"[\x{300}-\x{36F}\x{5B0}-\x{5C2}\x{64B}-\x{652}]"
    return text.str.to_lowercase().str.normalize("NFD").str.replace_all(marks, "").str.normalize()


def letters(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(r"[^\p{L}\p{M}\p{N}]+", "")


def find(graph: Graph, forms: pl.Series, variety: Variety) -> pl.DataFrame:
    """`form node txt meanings`: the spellings that stand for each form."""
    found = graph.spellings(forms, variety).filter(~col("txt").str.contains(AFFIX))
    found = found.with_columns(titled=col("txt").str.contains(INNER_CAPITAL))
    found = found.with_columns(tier=2 * ~col("spaced_alike") + (col("langvar") != variety.id))
    found = found.filter(col("tier") == col("tier").min().over("form"))
    common = (col("meanings") * ~col("titled")).sum().over("form")
    usual = ~col("titled") | (col("meanings") > _USUAL * common)
    return found.filter(usual).select("form", "node", "txt", "meanings")


def frequency(graph: Graph, forms: pl.Series, variety: Variety) -> pl.DataFrame:
    """`form meanings`, for the forms that are words of the lexicon as they stand."""
    found = graph.spellings(forms, variety)
    found = found.filter("spaced_alike", ~col("txt").str.contains(f"{AFFIX}|{INNER_CAPITAL}"))
    return found.group_by("form").agg(col("meanings").sum())


def usual_endings(graph: Graph, variety: Variety, letters: int, count: int) -> list[str]:
    """How the language's words end most often, which saves a list for each language."""
    endings = graph.sample_of_words(variety).str.tail(letters).value_counts()
    return endings.sort("count", "form", descending=True)["form"].head(count).to_list()


def base_forms(graph: Graph, words: pl.Series, variety: Variety) -> pl.DataFrame:
    """`word base meanings cut`: words of the lexicon that differ from each only at its end."""
    endings = ["", *usual_endings(graph, variety, 1, 8), *usual_endings(graph, variety, 2, 4)]
    length = col("word").str.len_chars().cast(pl.Int64)
    frame = words.unique().to_frame("word")
    stems = (
        frame.join(pl.DataFrame({"cut": [1, 2, 3]}), how="cross")
        .filter(length - col("cut") >= pl.max_horizontal(3, 0.6 * length))
        .join(pl.DataFrame({"ending": endings}), how="cross")
        .filter(col("ending").str.len_chars() <= col("cut"))
        .select(
            "word",
            base=col("word").str.head(length - col("cut")) + col("ending"),
            cut=col("cut") + col("ending").str.len_chars(),
        )
    )
    # The longer side of an apostrophe: d'ivoire, devil's.
    sides = col("word").str.split("'").list.eval(pl.element().sort_by(pl.element().str.len_chars()))
    clitics = frame.filter(col("word").str.contains("'")).select(
        "word", base=sides.list.last(), cut=pl.lit(0, pl.Int64)
    )
    tried = pl.concat([stems, clitics]).filter(col("base") != col("word"))
    tried = tried.group_by("word", "base").agg(col("cut").min())
    return tried.join(frequency(graph, tried["base"], variety), left_on="base", right_on="form")


def find_words(graph: Graph, words: pl.Series, variety: Variety) -> pl.DataFrame:
    """`find`, with a rare word joined by its likeliest base form: alcoólica, alcoólico."""
    found = find(graph, words, variety)
    own = (
        words.unique()
        .to_frame("word")
        .join(found.group_by(word="form").agg(own=col("meanings").sum()), "word", "left")
    )
    rare = own.with_columns(col("own").fill_null(0)).filter(col("own") < 30)
    bases = (
        base_forms(graph, rare["word"], variety)
        .join(rare, "word")
        .filter(col("meanings") > _LEMMA_RATIO * col("own"))
        .sort(col("meanings") / 4.0 ** col("cut"), "base", descending=True)
        .unique("word", keep="first")
        .select("word", form="base")
    )
    through = bases.join(find(graph, bases["form"], variety), "form").with_columns(form="word")
    return pl.concat([found, through.drop("word")]).unique(["form", "node"])
