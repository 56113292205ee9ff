"""What the report says: its findings, and a title and a note for each table."""

from dataclasses import dataclass

import polars as pl
from polars import col

from panlex_mwe.evaluation.paper import published
from panlex_mwe.evaluation.study import Study

SECTIONS = {
    "methods": (
        "The methods compared",
        "Pearson r for the whole expression, over all items, with its 95% bootstrap interval. The "
        "difference and p-value come from a paired bootstrap against the paper's method. No item "
        "is scored by weights or languages that were chosen with its rating; lexical and "
        "semantic were fitted to model-labelled expressions, but these sets informed their design.",
    ),
    "calibration": (
        "What the scale and the confidence are worth",
        "Over the items that get a score. Literal means above the middle of the scale. Errors are "
        "mean absolute differences, on the scale of 0 to 1. The last two columns are the share of "
        "verdicts that are not unsure, and how often the ratings agree with those.",
    ),
    "table5": (
        "Table 5: correlation on noun compounds",
        "Pearson r on {main}, for each component and the whole.",
    ),
    "table2": (
        "Table 2: the best languages for noun compounds",
        "In how many of 100 folds each was chosen, with LCS, on {main}.",
    ),
    "single_languages": (
        "One language alone",
        "The best single language with LCS, and the correlation between a language's coverage and "
        "its usefulness, before the coverage filter.",
    ),
    "errors": (
        "Section 9: errors above 2.5",
        "LCS and the mean on {main}, from 0 to 5. The paper's four are listed too.",
    ),
    "table7": (
        "Table 7: with the distributional method",
        "Pearson r on {main}. The paper's corpus was much larger than most.",
    ),
    "table3": (
        "Table 3: the best languages for the verb",
        "In how many of 100 folds each was chosen, on bannard.",
    ),
    "table4": (
        "Table 4: the best languages for the particle",
        "In how many of 100 folds each was chosen, on bannard.",
    ),
    "table6": (
        "Table 6: correlation on verb-particle constructions",
        "Word 1 is the verb and word 2 the particle. The order of the paper's two figures is "
        "unsure for product with LCS and for max with SW.",
    ),
    "table8": (
        "Table 8: classifying the verb",
        "Ours is on all of bannard; the paper's is on a subset of 40 items.",
    ),
    "mccarthy": (
        "McCarthy's phrasal verbs",
        "Pearson r, with the verb's score for the whole. The paper does not use this set.",
    ),
    "measures": (
        "The paper's method by each measure",
        "Pearson r for the whole expression, by the mean.",
    ),
}

DEPARTURES = [
    "The paper does not list its 54 languages. We use the 39 that its authors mention, and 15 of "
    "our choice.",
    "Pivot translations are PanLex's distance-2 translations, through any of the 54.",
    "Texts are compared in lower case, by code point.",
    "Smith-Waterman uses the weights (2, -1, -1) and counts matched characters.",
    "Languages are chosen for each target on its own: word 1, word 2 and the whole.",
    "The 100 folds are 10 seeded repeats of 10. Each repeat is correlated, and the figures are "
    "averaged.",
    "Outside English, the components weigh the same.",
    "The corpus method is the authors' later one (2018), which needs no tagger.",
]


@dataclass(frozen=True)
class Section:
    """One table, ready to show: its cells are text, and `numeric` marks the numeric columns."""

    name: str
    title: str
    note: str
    header: list[str]
    rows: list[list[str]]
    numeric: list[bool]


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3f}" if value == value else ""
    return "" if value is None else str(value)


def _for_reading(name: str, table: pl.DataFrame) -> pl.DataFrame:
    if name != "methods":
        return table
    whole = (col("target") == "whole") | ~(col("target") == "whole").any().over("dataset")
    label = (
        pl.when(col("target") == "whole")
        .then("dataset")
        .otherwise(pl.format("{} ({})", "dataset", "target"))
    )
    shown = r"^(method|n|covered|pearson(_low|_high)?|spearman|accuracy|difference|p_value)$"
    return (
        table.filter(whole)
        .select(label, col(shown))
        .rename({"pearson_low": "low", "pearson_high": "high"})
    )


def sections(study: Study) -> list[Section]:
    """Return a section for each table of the study that the report shows."""
    found = []
    for name, (title, note) in SECTIONS.items():
        if name in study.tables:
            table = _for_reading(name, study.tables[name])
            header = [
                column.replace("paper_", "published: ").replace("_", " ")
                for column in table.columns
            ]
            rows = [[_cell(value) for value in row] for row in table.iter_rows()]
            numeric = [kind.is_numeric() for kind in table.dtypes]
            found.append(Section(name, title, note.format(main=study.main), header, rows, numeric))
    return found


def findings(study: Study) -> list[str]:
    """Return a sentence for each data set, which sets the best method against the paper's."""
    rows = study.tables["methods"].filter(col("target") == "whole")
    found = []
    for (dataset,), group in rows.group_by("dataset", maintain_order=True):
        ranked = group.sort("pearson", descending=True)
        figures = ", ".join(
            f"{method} {r:.2f}" for method, r in ranked.select("method", "pearson").rows()
        )
        sentence = f"On {dataset} ({group['n'][0]} expressions): {figures}."
        if (p := ranked.row(0, named=True).get("p_value")) is not None:
            figure = "< 0.01" if p < 0.01 else f"= {p:.2f}"
            sentence += f" The best {'beats' if p < 0.05 else 'may only equal'} paper (p {figure})."
        if dataset == "reddy":
            sentence += f" Salehi and Cook report {published.TABLE_7['lcs'][0]} on PanLex."
        found.append(sentence)
    return found


def provenance(study: Study) -> str:
    """Return the sentences that say which lexicon the figures come from."""
    lexicon = study.lexicon
    notice = lexicon["license"].partition("\n")[0]
    said = f" Its notice begins: “{notice}”" if notice.startswith("Not PanLex") else ""
    demo = " The demo's ratings are model-labelled." if "demo" in study.credits else ""
    return (
        f"Measured on the lexicon {lexicon.get('dump', 'of your own dictionaries')} "
        f"(fingerprint {lexicon['fingerprint']}): {int(lexicon['denotations']):,} denotations from "
        f"{int(lexicon['sources']):,} sources.{said}{demo} "
        "Columns marked “published” are Salehi and Cook's figures, on the PanLex of 2013."
    )
