"""The options that commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from panlex_mwe.errors import UsageError

if TYPE_CHECKING:
    from panlex_mwe.client import Lexicon
    from panlex_mwe.tables.read import Table

Text = str | None
Texts = list[str] | None
File = Path | None

Db = Annotated[
    File,
    Option(
        metavar="PATH", help="The database. Default: PANLEX_DB, else the one in your data folder."
    ),
]
Demo = Annotated[bool, Option("--demo", help="Use the small embedded lexicon.")]
Format = Annotated[
    Text,
    Option(
        metavar="NAME", help="table, tsv, csv or jsonl. Default: table on a terminal, else tsv."
    ),
]
Output = Annotated[
    File,
    Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Write to a .tsv, .csv, .jsonl, .parquet or .xlsx file.",
    ),
]

Input = Annotated[
    File, Option("--input", "-i", metavar="FILE", help="Read a list or table; - is standard input.")
]
Column = Annotated[
    Texts, Option(metavar="OURS=YOURS", help="Name a column, such as mwe=Kompositum.")
]
Sheet = Annotated[Text, Option(metavar="NAME", help="The sheet of a workbook.")]
Encoding = Annotated[Text, Option(metavar="NAME", help="The input's encoding, if it is not UTF-8.")]

Source = Annotated[
    str,
    Option("--from", metavar="LANG", help="The source language: a uid, an ISO 639 code or a name."),
]
Target = Annotated[
    list[str], Option("--to", metavar="LANGS", help="Target languages, with commas, or all.")
]
Pivot = Annotated[
    str,
    Option(
        metavar="MODE",
        help="never, fallback (into languages with no direct translation) or always.",
    ),
]
Via = Annotated[Texts, Option(metavar="LANGS", help="Pivot only through these languages.")]
Top = Annotated[int | None, Option(metavar="N", help="Keep the best N for each text and language.")]
MinScore = Annotated[float | None, Option(metavar="N", help="Drop rows that score less.")]
ExcludeSource = Annotated[
    Texts, Option(metavar="LABELS", help="Leave out sources, by label (* matches anything) or id.")
]
License = Annotated[
    Texts,
    Option(metavar="CODES", help="Use only sources with these licences, as `sources` shows them."),
]
Rank = Annotated[
    Text,
    Option(metavar="NAME", help="The order of pivot rows: sense (default), panlex or weighted."),
]
WithSources = Annotated[
    bool, Option("--with-sources", help="Add a column with the sources behind each row.")
]

Exact = Annotated[
    bool,
    Option("--exact", help="PanLex's own answer: the text as typed, and every spelling as a row."),
]

Method = Annotated[Text, Option(metavar="NAME", help="Default: lexical.")]
Weights = Annotated[File, Option(metavar="FILE", help="Score with the weights that `fit` wrote.")]
Datasets = Annotated[
    list[str],
    Argument(metavar="DATASET...", help="A published set, such as reddy, or a table of ratings."),
]
Scale = Annotated[
    tuple[float, float] | None,
    Option(
        metavar="LOW HIGH", help="Your table's ratings for wholly idiomatic and wholly literal."
    ),
]
PhrasalVerbs = Annotated[
    bool, Option("--phrasal-verbs", help="For paper and corpus: the whole is the verb's score.")
]
GoldDir = Annotated[
    File,
    Option(metavar="DIR", help="Where the gold sets are. Default: where `download` puts them."),
]
Seed = Annotated[int, Option(metavar="N", help="The seed of the folds and the bootstrap.")]


def open_lexicon(db: Path | None, demo: bool) -> "Lexicon":
    """Open the database that `--db` and `--demo` ask for."""
    from panlex_mwe.client import Lexicon

    if db and demo:
        raise UsageError("give --db or --demo, not both")
    return Lexicon.demo() if demo else Lexicon(db)


def read_input(path: Path, key: str | None, column: Texts, sheet: Text, encoding: Text) -> "Table":
    """Read `--input` as the table options say. `key` names the column of expressions."""
    from panlex_mwe.tables.read import TableOptions, parse_columns, read_table

    options = TableOptions(parse_columns(column or []), sheet, encoding, keep_types=True)
    return read_table(path, key, options)
