"""The commands that ask the database."""

from typing import Annotated

from typer import Argument, Option

from panlex_mwe.cli import options as o
from panlex_mwe.cli.output import Destination, progress_bars
from panlex_mwe.errors import UsageError


def info(
    db: o.Db = None, demo: o.Demo = False, format: o.Format = None, output: o.Output = None
) -> None:
    """Show what the database holds, where it came from, and its licence."""
    with o.open_lexicon(db, demo) as lexicon:
        Destination(output, format, [lexicon.path]).send(lexicon.info_relation())


def languages(
    query: Annotated[
        str, Argument(metavar="[QUERY]", help="A code, or part of a name.", show_default=False)
    ] = "",
    db: o.Db = None,
    demo: o.Demo = False,
    format: o.Format = None,
    output: o.Output = None,
) -> None:
    """List the language varieties. With a query, the one that it means comes first."""
    with o.open_lexicon(db, demo) as lexicon:
        Destination(output, format, [lexicon.path]).send(lexicon.languages_relation(query))


def sources(
    db: o.Db = None, demo: o.Demo = False, format: o.Format = None, output: o.Output = None
) -> None:
    """List the dictionaries, with their licences and credits."""
    with o.open_lexicon(db, demo) as lexicon:
        Destination(output, format, [lexicon.path]).send(lexicon.sources_relation())


def translate(
    texts: Annotated[o.Texts, Argument(metavar="[TEXT]...", help="Words or expressions.")] = None,
    input: o.Input = None,
    source: o.Source = "eng",
    target: o.Target = ["all"],  # noqa: B006
    pivot: o.Pivot = "fallback",
    via: o.Via = None,
    top: o.Top = None,
    min_score: o.MinScore = None,
    exclude_source: o.ExcludeSource = None,
    license: o.License = None,
    rank: o.Rank = None,
    with_sources: o.WithSources = False,
    exact: o.Exact = False,
    column: o.Column = None,
    sheet: o.Sheet = None,
    encoding: o.Encoding = None,
    db: o.Db = None,
    demo: o.Demo = False,
    format: o.Format = None,
    output: o.Output = None,
) -> None:
    """Translate words or expressions, directly or through a pivot."""
    from panlex_mwe.lexicon.translator import Request

    if bool(texts) == bool(input):
        raise UsageError("give texts to translate, or --input FILE, but not both")
    request = Request(
        source,
        target,
        pivot,
        via,
        top,
        min_score,
        exclude_source,
        license,
        rank,
        with_sources,
        exact,
    )
    with o.open_lexicon(db, demo) as lexicon:
        destination = Destination(output, format, [lexicon.path, input])
        asked = o.read_input(input, "text", column, sheet, encoding).frame if input else texts or []
        with progress_bars() as progress:
            rows = lexicon.translate_relation(asked, request, progress)
        destination.send(rows)


def export(
    target: o.Target,
    source: o.Source = "eng",
    pivot: o.Pivot = "never",
    via: o.Via = None,
    top: o.Top = None,
    min_score: o.MinScore = None,
    exclude_source: o.ExcludeSource = None,
    license: o.License = None,
    rank: o.Rank = None,
    with_sources: o.WithSources = False,
    exact: o.Exact = False,
    single_word: Annotated[
        bool, Option("--single-word", help="Keep only pairs with no spaces.")
    ] = False,
    mutual_best: Annotated[
        bool,
        Option("--mutual-best", help="Keep only pairs in which each side is the other's best."),
    ] = False,
    credits: Annotated[
        o.File, Option(metavar="FILE", help="Also list the sources used, for credit.")
    ] = None,
    db: o.Db = None,
    demo: o.Demo = False,
    format: Annotated[
        o.Text,
        Option(
            metavar="NAME",
            help="table, tsv, csv, jsonl, or pairs: two lower-case columns for MUSE and VecMap.",
        ),
    ] = None,
    output: o.Output = None,
) -> None:
    """Write a whole scored bilingual dictionary."""
    with o.open_lexicon(db, demo) as lexicon, progress_bars() as progress:
        lexicon.export(
            source, target, pivot, via=via, top=top, min_score=min_score, license=license,
            exclude_source=exclude_source, rank=rank, with_sources=with_sources, exact=exact,
            single_word=single_word, mutual_best=mutual_best, credits=credits, progress=progress,
            output=Destination(output, format, [lexicon.path]),
        )  # fmt: skip


def sql(
    query: Annotated[o.Text, Argument(metavar="[QUERY]", help="A DuckDB query.")] = None,
    input: Annotated[
        o.File,
        Option(
            "--input",
            "-i",
            metavar="FILE",
            help="A table for the query to read as `input`; with no QUERY, the query's file.",
        ),
    ] = None,
    column: o.Column = None,
    sheet: o.Sheet = None,
    encoding: o.Encoding = None,
    db: o.Db = None,
    demo: o.Demo = False,
    format: o.Format = None,
    output: o.Output = None,
) -> None:
    """Run a read-only query on the views, macros and tables."""
    from panlex_mwe.tables.grid import read_text

    if query is None and input is None:
        raise UsageError("give a query, or --input FILE")
    with o.open_lexicon(db, demo) as lexicon:
        destination = Destination(output, format, [lexicon.path, input])
        tables = {}
        if input and query is None:
            query = read_text(input, encoding)
        elif input:
            tables["input"] = o.read_input(input, None, column, sheet, encoding).frame
        destination.send(lexicon.sql_relation(query or "", None, **tables))
