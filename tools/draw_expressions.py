"""Draw expressions at random from a lexicon, to be labelled as training data.

    python tools/draw_expressions.py DATABASE GOLD_DIR [--without TABLE...] > drawn.tsv

The draw is stratified by language, by kind and by the number of meanings, because most of a
lexicon's phrases are in one dictionary only, and users seldom ask about those. Names are left out,
and so is every item of a rated set or of a table in `--without`, however it is spelled.
"""

import argparse
import sys

import polars as pl
from polars import col

import panlex_mwe as pm
from panlex_mwe.evaluation.datasets import DATASETS
from panlex_mwe.evaluation.gold import load_gold
from panlex_mwe.lookup.expressions import analyse
from panlex_mwe.lookup.whole_language import all_expressions

# The numbers to draw of: two words, a verb and a particle, three to eight words, closed compounds.
KINDS = ("pair", "phrasal", "longer", "closed")
QUOTAS = {
    "eng": (1200, 450, 800, 650), "deu": (100, 0, 250, 600), "fra": (250, 0, 350, 0),
    "spa": (200, 0, 300, 0), "por": (200, 0, 200, 0), "ita": (150, 0, 200, 0),
    "nld": (50, 0, 100, 250), "swe": (100, 0, 80, 220), "fin": (80, 0, 0, 170),
    "rus": (300, 0, 100, 0), "pol": (200, 0, 50, 0), "tur": (200, 0, 50, 0),
    "cmn": (0, 0, 0, 950), "jpn": (0, 0, 0, 450),
}  # fmt: skip
# The least and most meanings of each stratum, and its share of the draw.
STRATA = [(1, 1, 0.12), (2, 3, 0.2), (4, 8, 0.3), (9, 10**6, 0.38)]
PARTICLES = "about|along|around|away|back|by|down|in|off|on|out|over|through|up"


def letters(texts: pl.Expr) -> pl.Expr:
    return texts.str.to_lowercase().str.normalize("NFKD").str.replace_all(r"\P{L}", "")


def rated(lexicon: pm.Lexicon, gold_dir: str, tables: list[str]) -> pl.Series:
    """Return the letters of every rated item, and of the entry that it finds."""
    lists = [
        (gold.language, gold.items["mwe"].to_list())
        for gold in (load_gold(name, gold_dir) for name in DATASETS if name != "bannard")
    ]
    for table in tables:
        rows = pl.read_csv(table, separator="\t", quote_char=None, comment_prefix="#")
        lists += [(key[0], part["mwe"].to_list()) for key, part in rows.group_by("language")]
    texts = [text for _, mwes in lists for text in mwes]
    for language, mwes in lists:
        texts += [entry.text for entry in lexicon.finder(language).find(mwes).values()]
    return pl.select(letters(pl.lit(pl.Series(texts)))).to_series()


def draw(lexicon: pm.Lexicon, language: str, taken: pl.Series) -> pl.DataFrame:
    finder = lexicon.finder(language)
    entries = all_expressions(lexicon.graph, finder.variety, names=False).to_frame("text")
    counts = lexicon.sql(
        "SELECT text, meanings FROM expressions WHERE language = ?", [finder.variety.uid]
    )
    spaces = col("text").str.count_matches("[ -]")
    kind = (
        pl.when(spaces == 0).then(pl.lit("closed"))
        .when(col("text").str.contains(rf"^\w+ ({PARTICLES})$") & (language == "eng"))
        .then(pl.lit("phrasal"))
        .when(spaces == 1).then(pl.lit("pair"))
        .when(spaces < 8).then(pl.lit("longer"))
    )  # fmt: skip
    pool = (
        entries.join(counts, "text")
        .filter(~letters(col("text")).is_in(taken.implode()))
        .filter(col("text").str.contains(r"^[\p{L}\p{M}' -]+$"))
        .with_columns(kind=kind)
        .sort("text")
        .sample(fraction=1, shuffle=True, seed=0)
    )
    drawn = []
    for name, quota in zip(KINDS, QUOTAS[language], strict=True):
        for least, most, share in STRATA if quota else []:
            wanted = round(quota * share)
            some = pool.filter(col("kind") == name, col("meanings").is_between(least, most))
            # Only splitting tells which single words are compounds.
            some = some.head(wanted * 20 if name == "closed" else wanted * 2)
            items = analyse(lexicon.graph, finder, some.select(mwe="text"), equivalents=False).items
            items = items.filter(col("words").list.len() > 1).head(wanted)
            drawn.append(items.select("mwe", kind=pl.lit(name), parts=col("words").list.join(" ")))
    return pl.concat(drawn).select(pl.lit(language).alias("language"), pl.all())


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("database")
    parser.add_argument("gold_dir")
    parser.add_argument("--without", nargs="*", default=[])
    args = parser.parse_args()
    with pm.Lexicon(args.database) as lexicon:
        taken = rated(lexicon, args.gold_dir, args.without)
        drawn = pl.concat(draw(lexicon, language, taken) for language in QUOTAS)
    drawn.write_csv(sys.stdout, separator="\t", quote_style="never")


if __name__ == "__main__":
    main()
