"""A result as an .xlsx workbook, in which text is always typed as text."""

import math
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import xlsxwriter
from xlsxwriter.exceptions import XlsxFileError

from panlex_mwe import limits
from panlex_mwe.errors import DataError, PanlexError
from panlex_mwe.tables.relations import Relation


def write_workbook(rows: Relation, path: Path) -> None:
    """Write `rows` to `path` as one sheet, with a bold header."""
    table = rows.limit(limits.XLSX_ROWS + 1).fetchall()
    if len(table) > limits.XLSX_ROWS:
        raise DataError(f"a sheet holds {limits.XLSX_ROWS:,} rows; write .tsv or .parquet instead")
    options = {"constant_memory": True, "tmpdir": str(path.parent)}
    book = xlsxwriter.Workbook(str(path), options)
    sheet = book.add_worksheet()
    sheet.freeze_panes(1, 0)
    bold = book.add_format({"bold": True})
    dates = {
        date: book.add_format({"num_format": "yyyy-mm-dd"}),
        datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
    }
    for column, name in enumerate(rows.columns):
        width = max(len(str(cell)) for cell in [name, *(row[column] for row in table[:200])])
        sheet.set_column(column, column, min(width + 2, 50))
        sheet.write_string(0, column, name, bold)
    for number, row in enumerate(table, 1):
        for column, cell in enumerate(row):
            if isinstance(cell, bool):
                sheet.write_boolean(number, column, cell)
            elif isinstance(cell, int | float | Decimal) and math.isfinite(cell):
                sheet.write_number(number, column, cell)
            elif isinstance(cell, date) and cell.year > 1900 and not getattr(cell, "tzinfo", None):
                sheet.write_datetime(number, column, cell, dates[type(cell)])
            elif cell is not None and sheet.write_string(number, column, str(cell)):
                raise DataError(
                    f"row {number} has a text of over {limits.XLSX_CELL_CHARACTERS:,} characters, "
                    "too long for a sheet; write .tsv or .parquet instead"
                )
    try:
        book.close()
    except XlsxFileError as error:
        raise PanlexError(f"cannot write the workbook: {error}") from error
