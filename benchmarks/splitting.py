"""How often compounds are split rightly and simple words stay whole, as a Markdown table.

Usage: python benchmarks/splitting.py DATABASE GOLD_DIR
"""

import sys
from pathlib import Path

import polars as pl
from polars import col

import panlex_mwe as pm
from panlex_mwe.lookup.compounds import segment
from panlex_mwe.lookup.lemmas import Lemmas

LABELS = Path(__file__).parent / "labels/splits-test.tsv"


def judged(lexicon: pm.Lexicon, labels: pl.DataFrame) -> pl.DataFrame:
    """Return `labels` with what was `found`, and whether it is `right` in any form of each part."""
    graph, rows = lexicon.graph, []
    for (language,), words in labels.group_by("language", maintain_order=True):
        (variety,) = graph.varieties.resolve(f"{language}-000")
        lemmas = Lemmas(graph.entries, variety)
        splits = dict(segment(graph, words["word"], variety)["form", "words"].rows())
        for word, parts in words.select("word", "parts").rows():
            found, wanted = splits.get(word, ["-"]), parts.split()
            right = len(found) == len(wanted) and all(
                forms(one, lemmas) & forms(other, lemmas)
                for one, other in zip(found, wanted, strict=True)
            )
            rows.append((language, word, parts, " ".join(found), right))
    return pl.DataFrame(rows, ["language", "word", "parts", "found", "right"], orient="row")


def forms(word: str, lemmas: Lemmas) -> set[str]:
    """Return `word` and its lemmas."""
    return {word, *(lemma.text.lower() for lemma in lemmas.of(word) if not lemma.unsure)}


def juhasz(gold: Path) -> pl.DataFrame:
    """Return the compounds of Juhasz, Lai and Woodcock (2015) as `language word parts`."""
    return pl.read_csv(gold / "juhasz/compounds.csv").select(
        language=pl.lit("eng"),
        word=col("Compound").str.to_lowercase(),
        parts=pl.concat_str("left", "right", separator=" ").str.to_lowercase(),
    )


def main(database: str, gold: str) -> None:
    """Print the table for the lexicon in `database` and the gold data in the folder `gold`."""
    with pm.Lexicon(database) as lexicon:
        published = judged(lexicon, juhasz(Path(gold)))
        held = judged(lexicon, pl.read_csv(LABELS, separator="\t", comment_prefix="#"))
    english, simple = col("language") == "eng", col("parts") == "-"
    results = {
        "`juhasz` compounds, split exactly as published": published["found"] == published["parts"],
        "English compounds, split rightly": held.filter(english, ~simple)["right"],
        "English simple words, kept whole": held.filter(english, simple)["right"],
        "Compounds of other languages, split rightly": held.filter(~english, ~simple)["right"],
        "Simple words of other languages, kept whole": held.filter(~english, simple)["right"],
    }
    print("| Words | Number | Share |\n|---|---:|---:|")
    for name, right in results.items():
        print(f"| {name} | {len(right)} | {right.mean():.1%} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
