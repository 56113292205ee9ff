"""The commands that score expressions."""

import logging
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from panlex_mwe.cli import options as o
from panlex_mwe.cli.method_command import files_in
from panlex_mwe.cli.output import Destination, console, progress_bars
from panlex_mwe.errors import UsageError

if TYPE_CHECKING:
    import polars as pl

log = logging.getLogger(__name__)


def score(
    expressions: Annotated[
        o.Texts, Argument(metavar="[MWE]...", help="Expressions, each in quotes.")
    ] = None,
    input: o.Input = None,
    all: Annotated[
        bool,
        Option("--all", help="Score the whole language, surest idioms first. With -o, it resumes."),
    ] = False,
    names: Annotated[
        bool, Option("--names", help="With --all: keep the names of people, places and species.")
    ] = False,
    min_confidence: Annotated[
        float, Option(metavar="N", help="With --all: leave out rows of lower confidence.")
    ] = 0,
    source: o.Source = "eng",
    method: o.Method = None,
    weights: o.Weights = None,
    features: Annotated[
        bool, Option("--features", help="Add a column feature_NAME for each feature.")
    ] = False,
    by_part: Annotated[
        bool, Option("--by-part", help="Give one row for each component: mwe position part score.")
    ] = False,
    scheduler: Annotated[
        o.Text, Option(metavar="ADDRESS", help="Share the work out on this Dask cluster.")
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
    """Score how literal expressions are, from 0 (idiomatic) to 1 (literal)."""
    import panlex_mwe as pm

    if bool(expressions) + bool(input) + all != 1:
        raise UsageError("give one of: expressions, --input FILE, --all")
    if (names or min_confidence) and not all:
        raise UsageError("--names and --min-confidence belong to --all")
    if format == "pairs":
        raise UsageError("--format pairs is for translations")
    options |= {"source": source, "method": method, "weights": weights, "encoding": encoding}
    options |= {"features": features, "by_part": by_part, "scheduler": scheduler}
    with o.open_lexicon(db, demo) as lexicon:
        destination = Destination(output, format, [lexicon.path, input, *files_in(options)])
        saved = output if all and destination.is_file else None
        with progress_bars() as progress:
            if all:
                rows = pm.score_all(
                    lexicon,
                    names=names,
                    min_confidence=min_confidence,
                    output=saved,
                    format=format,
                    progress=progress,
                    **options,
                )
            else:
                asked = (
                    o.read_input(input, "mwe", column, sheet, encoding).frame
                    if input
                    else expressions or []
                )
                rows = pm.score(lexicon, asked, progress=progress, **options)
        if not saved:
            destination.send(rows)
        if destination.is_file:
            log.info("wrote %s: %s", output, f"{len(rows):,} rows" if by_part else _tally(rows))


def _tally(rows: "pl.DataFrame") -> str:
    counts = rows["status"].value_counts().sort("count", "status", descending=True)
    return ", ".join(f"{count:,} {status}" for status, count in counts.iter_rows()) or "no rows"


def explain(
    expression: Annotated[str, Argument(metavar="MWE", help="One expression, in quotes.")],
    source: o.Source = "eng",
    method: o.Method = None,
    weights: o.Weights = None,
    encoding: o.Encoding = None,
    db: o.Db = None,
    demo: o.Demo = False,
    format: o.Format = None,
    output: o.Output = None,
    **options: Any,
) -> None:
    """Show the evidence behind one score."""
    import panlex_mwe as pm
    from panlex_mwe.cli.explanation import show_explanation

    options |= {"source": source, "method": method, "weights": weights, "encoding": encoding}
    with o.open_lexicon(db, demo) as lexicon:
        destination = Destination(output, format, [lexicon.path, *files_in(options)])
        explanation = pm.explain(lexicon, expression, **options)
    if destination.is_table:
        show_explanation(console(), explanation)
    else:
        destination.send(explanation.to_frame())
