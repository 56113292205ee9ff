"""The commands that ask the database."""

from typing import Annotated

from typer import Argument, Option

from panlex_mwe.cli import options as o
from panlex_mwe.cli.output import Destination, console, progress_bars
from panlex_mwe.errors import UsageError
from panlex_mwe.files import refuse_overwrite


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
    hint: Annotated[
        o.Text, Option(metavar="TEXT", help="Rank by the sense that these words point to.")
    ] = None,
    wide: Annotated[
        bool, Option("--wide", help="One row for each text, and one column for each language.")
    ] = False,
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
    from panlex_mwe.translating import Asked

    if bool(texts) == bool(input):
        raise UsageError("give texts to translate, or --input FILE, but not both")
    with o.open_lexicon(db, demo) as lexicon:
        destination = Destination(output, format, [lexicon.path, input])
        pairs = destination.format == "pairs"
        if wide and pairs:
            raise UsageError("give --wide or --format pairs, not both")
        request = Request(
            source, target, pivot, via, 1 if wide and top is None else top, min_score,
            exclude_source, license, rank, with_sources, exact, pairs,
        )  # fmt: skip
        asked = o.read_input(input, "text", column, sheet, encoding).frame if input else texts or []
        with progress_bars() as progress:
            translation = lexicon.translation(Asked.of(asked, hint), request, progress)
            rows = translation.wide() if wide else translation.relation()
        destination.send(rows)


def senses(
    texts: Annotated[list[str], Argument(metavar="TEXT...", help="Words or expressions.")],
    source: o.Source = "eng",
    target: Annotated[
        o.Texts, Option("--to", metavar="LANGS", help="Target languages. Default: English.")
    ] = None,
    top: Annotated[
        int, Option(metavar="N", help="Give the best N translations for each sense and language.")
    ] = 3,
    db: o.Db = None,
    demo: o.Demo = False,
    format: o.Format = None,
    output: o.Output = None,
) -> None:
    """Tell the senses of a word apart, each with its gloss and its translations."""
    from panlex_mwe.cli.sense_list import show_senses

    with o.open_lexicon(db, demo) as lexicon:
        destination = Destination(output, format, [lexicon.path])
        rows = lexicon.senses(texts, source, target, top=top)
        if destination.is_table:
            show_senses(console(), rows)
        else:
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
    input: Annotated[
        o.File, Option("--input", "-i", metavar="FILE", help="Only the source words in this list.")
    ] = None,
    column: o.Column = None,
    sheet: o.Sheet = None,
    encoding: o.Encoding = None,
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
            help="table, tsv, csv, jsonl, or pairs: single words for MUSE and VecMap.",
        ),
    ] = None,
    output: o.Output = None,
) -> None:
    """Write a whole scored bilingual dictionary."""
    with o.open_lexicon(db, demo) as lexicon, progress_bars() as progress:
        destination = Destination(output, format, [lexicon.path, input])
        if credits:
            refuse_overwrite(credits, [input])
        words = o.read_input(input, "text", column, sheet, encoding).frame if input else None
        lexicon.export(
            source, target, pivot, via=via, top=top, min_score=min_score, license=license,
            exclude_source=exclude_source, rank=rank, with_sources=with_sources, exact=exact,
            single_word=single_word, mutual_best=mutual_best, credits=credits, progress=progress,
            input=words, output=destination,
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
