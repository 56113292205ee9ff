"""The commands that get data and build the database."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from panlex_mwe.cli import options as o
from panlex_mwe.cli.output import Destination, progress_bars
from panlex_mwe.files import database_path

log = logging.getLogger(__name__)


def download(
    names: Annotated[
        list[str],
        Argument(
            metavar="NAME...",
            help="panlex (the 2019 dump), mirror, wiktionary, freedict, wordnet, gold, "
            "or one gold set.",
        ),
    ],
    dir: Annotated[
        o.File,
        Option("--dir", metavar="DIR", help="Where to put the files. Default: your data folder."),
    ] = None,
    languages: Annotated[
        o.Texts,
        Option(
            metavar="LANGS",
            help="The languages to take from the mirror, Wiktionary and FreeDict, or all.",
        ),
    ] = None,
    url: Annotated[
        o.Text, Option("--url", metavar="URL", help="Another address for the same thing.")
    ] = None,
) -> None:
    """Fetch PanLex, the open dictionaries or the gold sets, and print their paths."""
    from panlex_mwe import downloads

    with progress_bars() as progress:
        paths = downloads.download(names, dir, languages=languages, url=url, progress=progress)
    print(*paths, sep="\n")


def ingest(
    dumps: Annotated[
        list[Path] | None,
        Argument(
            metavar="[DUMP]...",
            help="A zip, a folder, PanLex Lite, or the paths that `download` printed. "
            "Default: what you have downloaded.",
        ),
    ] = None,
    add: Annotated[
        list[Path] | None,
        Option(
            metavar="PATH",
            help="A dictionary, or a folder of them: Wiktionary, FreeDict, a wordnet, word pairs, "
            "an export, or a table with a column for each language.",
        ),
    ] = None,
    languages: Annotated[
        o.Texts, Option(metavar="LANGS", help="Keep only these languages.")
    ] = None,
    source: Annotated[
        o.Text,
        Option("--from", metavar="LANG", help="The source language of a file that omits it."),
    ] = None,
    target: Annotated[
        o.Text, Option("--to", metavar="LANG", help="The target language of a file that omits it.")
    ] = None,
    all_tables: Annotated[
        bool, Option("--all-tables", help="Also load classes and the dump's other files.")
    ] = False,
    registered_before: Annotated[
        o.Text, Option(metavar="DATE", help="Keep only sources registered before this day.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace an existing database.")] = False,
    memory: Annotated[str, Option(metavar="SIZE", help="The memory to work in.")] = "4GB",
    threads: Annotated[int | None, Option(metavar="N", help="Default: all cores.")] = None,
    sheet: o.Sheet = None,
    encoding: o.Encoding = None,
    db: o.Db = None,
    format: o.Format = None,
    output: o.Output = None,
) -> None:
    """Build the database from a PanLex dump, from dictionaries, or from both."""
    from panlex_mwe.ingest.build import ingest as build
    from panlex_mwe.ingest.downloaded import find_downloads

    add = add or []
    dumps = dumps or ([] if add else find_downloads())
    destination = Destination(output, format, [*dumps, database_path(db), *add])
    with progress_bars() as progress:
        summary = build(
            dumps,
            db,
            add=add,
            languages=languages,
            source=source,
            target=target,
            all_tables=all_tables,
            registered_before=registered_before,
            force=force,
            memory=memory,
            threads=threads,
            sheet=sheet,
            encoding=encoding,
            progress=progress,
        )
    destination.send(summary)
    log.info(
        "wrote %s (%s MB)", database_path(db), f"{database_path(db).stat().st_size / 1e6:,.0f}"
    )


def upgrade(db: o.Db = None) -> None:
    """Rewrite a database of an earlier release in today's format."""
    import panlex_mwe as pm

    done = "was upgraded" if pm.upgrade(db) else "already has today's format"
    log.info("%s %s", database_path(db), done)
