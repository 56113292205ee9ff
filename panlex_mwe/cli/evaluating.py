"""The commands that compare scores with people's ratings."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from panlex_mwe.cli import options as o
from panlex_mwe.cli.method_command import files_in
from panlex_mwe.cli.output import Destination, console, progress_bars

if TYPE_CHECKING:
    import polars as pl

log = logging.getLogger(__name__)


def evaluate(
    datasets: o.Datasets,
    source: o.Source = "eng",
    method: o.Method = None,
    weights: o.Weights = None,
    gold_dir: o.GoldDir = None,
    scale: o.Scale = None,
    phrasal_verbs: o.PhrasalVerbs = False,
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
    **options: Any,
) -> None:
    """Measure how well a method agrees with people's ratings."""
    import panlex_mwe as pm
    from panlex_mwe.evaluation.gold import files_of
    from panlex_mwe.tables.read import parse_columns

    options |= {"weights": weights, "predictions": predictions}
    options |= {"given": given, "average_with": average_with}
    with o.open_lexicon(db, demo) as lexicon:
        inputs = [lexicon.path, *files_of(datasets, gold_dir), *files_in(options)]
        destination = Destination(output, format, inputs)
        rows = pm.evaluate(
            lexicon, datasets, method, source=source, gold_dir=gold_dir, scale=scale, seed=seed,
            phrasal_verbs=phrasal_verbs, against=against, columns=parse_columns(column or []),
            sheet=sheet, encoding=encoding, **options,
        )  # fmt: skip
    if destination.is_table:
        _show_figures(rows, signatures=True)
    else:
        destination.send(rows)
    if "demo" in datasets:
        log.info(
            "the demo's ratings are model-labelled: they show the product working, and no more"
        )


def fit(
    datasets: o.Datasets,
    source: o.Source = "eng",
    method: o.Method = None,
    gold_dir: o.GoldDir = None,
    scale: o.Scale = None,
    phrasal_verbs: o.PhrasalVerbs = False,
    seed: o.Seed = 0,
    column: o.Column = None,
    sheet: o.Sheet = None,
    encoding: o.Encoding = None,
    db: o.Db = None,
    demo: o.Demo = False,
    format: o.Format = None,
    output: Annotated[
        o.File,
        Option("--output", "-o", metavar="FILE", help="Write the weights to this JSON file."),
    ] = None,
    **options: Any,
) -> None:
    """Fit a method to ratings, and show cross-validated figures before and after."""
    import polars as pl

    import panlex_mwe as pm
    from panlex_mwe.tables.read import parse_columns

    destination = Destination(None, format, [])
    with o.open_lexicon(db, demo) as lexicon:
        figures = pm.fit(
            lexicon, datasets, method, source=source, gold_dir=gold_dir, scale=scale, seed=seed,
            phrasal_verbs=phrasal_verbs, output=output, columns=parse_columns(column or []),
            sheet=sheet, encoding=encoding, **options,
        ).figures  # fmt: skip
    if destination.is_table:  # The names are shortened, so that the table fits 80 columns.
        figures = figures.drop("covered").rename(lambda name: name.replace("pearson", "r"))
        figures = figures.with_columns(pl.col(pl.Float64).round(3).cast(pl.Decimal(5, 3)))
    destination.send(figures)
    if output:
        log.info("wrote %s; use it with --weights", output)
    else:
        log.info("the weights were not saved; -o FILE saves them")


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
