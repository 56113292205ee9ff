"""The commands that compare scores with people's ratings."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from panlex_mwe.cli import options as o
from panlex_mwe.cli.output import Destination, console, progress_bars

if TYPE_CHECKING:
    import polars as pl

log = logging.getLogger(__name__)


def evaluate(
    datasets: Annotated[
        list[str],
        Argument(
            metavar="DATASET...",
            help="reddy, compounds90, reddy++, mccarthy, pt-comp, bannard, demo, or a table.",
        ),
    ],
    source: o.Source = "eng",
    method: o.Method = "lexical",
    languages: o.Languages = None,
    measure: o.Measure = None,
    combine: o.Combine = None,
    alpha: o.Alpha = None,
    pivot: o.PaperPivot = None,
    corpus: o.Corpus = None,
    model: o.Model = None,
    gold_dir: o.GoldDir = None,
    scale: Annotated[
        tuple[float, float] | None,
        Option(
            metavar="LOW HIGH", help="Your table's ratings for wholly idiomatic and wholly literal."
        ),
    ] = None,
    phrasal_verbs: Annotated[
        bool, Option("--phrasal-verbs", help="For paper and corpus: the whole is the verb's score.")
    ] = False,
    seed: o.Seed = 0,
    predictions: Annotated[
        o.File, Option(metavar="FILE", help="Also write each item's prediction to this file.")
    ] = None,
    given: Annotated[
        o.File, Option(metavar="FILE", help="Evaluate these predictions in place of a method's.")
    ] = None,
    average_with: Annotated[
        o.File, Option(metavar="FILE", help="Average the method's predictions with these.")
    ] = None,
    against: Annotated[
        o.Text, Option(metavar="METHOD", help="Compare with this method, by a paired bootstrap.")
    ] = None,
    column: o.Column = None,
    sheet: o.Sheet = None,
    encoding: o.Encoding = None,
    db: o.Db = None,
    demo: o.Demo = False,
    format: o.Format = None,
    output: o.Output = None,
) -> None:
    """Measure how well a method agrees with people's ratings."""
    import panlex_mwe as pm
    from panlex_mwe.evaluation.gold import files_of
    from panlex_mwe.tables.read import parse_columns

    options = o.method_options(
        alpha, source=source, method=method, languages=languages, measure=measure, combine=combine,
        pivot=pivot, corpus=corpus, model=model, encoding=encoding,
    )  # fmt: skip
    with o.open_lexicon(db, demo) as lexicon:
        inputs = [
            lexicon.path,
            *files_of(datasets, gold_dir),
            predictions,
            given,
            average_with,
            *(corpus or []),
        ]
        destination = Destination(output, format, inputs)
        rows = pm.evaluate(
            lexicon, datasets, gold_dir=gold_dir, scale=scale, phrasal_verbs=phrasal_verbs,
            predictions=predictions, given=given, average_with=average_with, against=against,
            seed=seed, columns=parse_columns(column or []), sheet=sheet, **options,
        )  # fmt: skip
    if destination.is_table:
        _show_figures(rows, signatures=True)
    else:
        destination.send(rows)
    if "demo" in datasets:
        log.info(
            "the demo's ratings are model-labelled: they show the product working, and no more"
        )


def _show_figures(rows: "pl.DataFrame", *, signatures: bool) -> None:
    """The columns are too many for a screen, so they come as two or three tables."""
    import polars as pl

    from panlex_mwe.cli.table import show_table
    from panlex_mwe.tables.text import printable

    shown = rows.with_columns(pl.col(pl.Float64).round(3).cast(pl.Decimal(5, 3)))
    key = ["dataset", "method", "target"]
    interval = pl.format("{} to {}", "pearson_low", "pearson_high").alias("95% interval")
    show_table(console(), shown.select(*key, "n", "covered", "pearson", interval))
    if not signatures:
        return
    print()
    show_table(
        console(),
        shown.select(
            "dataset",
            "target",
            "pearson_covered",
            "spearman",
            "precision",
            "recall",
            "f1",
            "accuracy",
        ),
    )
    if "against" in rows.columns:
        print()
        interval = pl.format("{} to {}", "difference_low", "difference_high").alias("95% interval")
        show_table(
            console(),
            shown.select("dataset", "target", "against", "difference", interval, "p_value"),
        )
    for signature in rows["signature"].unique(maintain_order=True):
        console().print("\n" + printable(signature), style="dim", soft_wrap=True)


def reproduce(
    gold_dir: o.GoldDir = None,
    out: Annotated[
        Path, Option(metavar="DIR", help="The folder for the tables, figures and report.")
    ] = Path("results"),
    corpus: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="English text, for the corpus method and Table 7."),
    ] = None,
    semantic: Annotated[
        bool, Option(help="Include the semantic method, if it is installed.")
    ] = True,
    seed: o.Seed = 0,
    db: o.Db = None,
    demo: o.Demo = False,
    format: o.Format = None,
) -> None:
    """Reproduce the paper's tables, compare the methods, and write report.html."""
    import polars as pl

    import panlex_mwe as pm

    destination = Destination(None, format, [])
    with o.open_lexicon(db, demo) as lexicon, progress_bars() as progress:
        rows = pm.reproduce(
            lexicon,
            gold_dir=gold_dir,
            out=out,
            corpus=corpus,
            semantic=semantic,
            seed=seed,
            progress=progress,
        )
    if destination.is_table:
        _show_figures(rows.filter(pl.col("target") == "whole"), signatures=False)
    else:
        destination.send(rows)
    log.info("wrote %s, with the tables and figures beside it", out / "report.html")
