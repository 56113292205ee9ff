"""Senses on a screen, laid out as a dictionary's entry."""

import itertools
from typing import TYPE_CHECKING

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from panlex_mwe.tables.text import printable

if TYPE_CHECKING:
    import polars as pl


def show_senses(screen: Console, senses: "pl.DataFrame") -> None:
    """Print each sense's gloss, and under it a line for each language."""
    for text, entry in itertools.groupby(senses.iter_rows(named=True), lambda row: row["text"]):
        screen.print(Text(printable(text), "bold"))
        for (number, gloss), sense in itertools.groupby(
            entry, lambda row: (row["sense"], row["gloss"])
        ):
            screen.print(Text(f"{number}. {printable(gloss)}"), no_wrap=True, overflow="ellipsis")
            for language, group in itertools.groupby(sense, lambda row: row["language"]):
                rows = list(group)
                line = Text("no translation", "dim")
                if language:
                    words = ", ".join(f"{row['translation']} ({row['score']})" for row in rows)
                    note = ", through a pivot" * (rows[0]["distance"] == 2)
                    line = Text.assemble((f"{language}{note}: ", "dim"), (printable(words), "bold"))
                screen.print(Padding.indent(line, 3))
