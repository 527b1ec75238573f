"""Lays a table out as an .xlsx file for a person to fill in."""

import io
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from autograder.files.sheets import as_text, number

MOST_CHARACTERS = 30_000  # a cell holds 32,767
CUT_SHORT = "\n[Cut short here. Read the rest in formgrader.]"
TOO_TALL = "[This is longer than the row shows. Double-click it to read it all.]\n"
LINE, TALLEST = 15, 409  # points; no spreadsheet makes a row any taller
NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")

WRAPPED = Alignment(wrap_text=True, vertical="top")
RULE = Side("thin", color="FFC4CAD2")
RULED = Border(RULE, RULE, RULE, RULE)
HEADING, TO_FILL_IN = PatternFill("solid", "FFE6E9EE"), PatternFill("solid", "FFFFF8DC")


@dataclass(frozen=True)
class Column:
    heading: str
    width: int  # in characters
    in_sight: bool = False  # however far the sheet is scrolled; such columns come first
    to_fill_in: bool = False
    most: float | None = None  # if it takes points
    choices: Sequence[str] = ()


def workbook(
    columns: Sequence[Column], rows: Sequence[Sequence[str | float | None]], notes: Sequence[str]
) -> bytes:
    """The table comes first and its headings are in row 1, so that it can be saved as CSV."""
    book = Workbook()
    table, guide = book.worksheets[0], book.create_sheet("Read me")
    table.title = "Sheet"
    table.freeze_panes = f"{get_column_letter(sum(column.in_sight for column in columns) + 1)}2"
    for row, values in enumerate([[column.heading for column in columns], *rows], start=1):
        _put_row(table, row, columns, values)
    for index, column in enumerate(columns, start=1):
        letter = get_column_letter(index)
        table.column_dimensions[letter].width = column.width
        table.cell(1, index).fill, table.cell(1, index).font = HEADING, Font(name="Calibri", size=10, bold=True)
        if validation := _validation(column):
            validation.add(f"{letter}2:{letter}{len(rows) + 1}")
            table.add_data_validation(validation)
    table.auto_filter.ref = table.dimensions  # whose buttons sort whole rows
    guide.column_dimensions["A"].width = 110
    for row, note in enumerate(notes, start=1):
        _put_row(guide, row, [Column("", 110)], [note])
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def shown(text: str, width: int) -> str:
    """As a cell holds it. The apostrophe keeps it text even after it has been saved as CSV and opened again."""
    text = NOT_IN_XML.sub(" ", text)
    if len(text) > MOST_CHARACTERS:
        text = text[:MOST_CHARACTERS] + CUT_SHORT
    return as_text(TOO_TALL + text if _height(text, width) > TALLEST else text)


def _height(text: str, width: int) -> int:
    return LINE * sum(len(textwrap.wrap(line, width * 11 // 10)) or 1 for line in text.split("\n")) + LINE // 2


def _put_row(sheet: Worksheet, row: int, columns: Sequence[Column], values: Sequence[str | float | None]) -> None:
    height = LINE
    for index, (column, value) in enumerate(zip(columns, values, strict=True), start=1):
        cell = sheet.cell(row, index)
        cell.alignment, cell.border = WRAPPED, RULED
        if isinstance(value, str):
            cell.value = text = shown(value, column.width)
            cell.data_type = "s"  # or "#N/A" would be an error
            height = max(height, _height(text, column.width))
        else:
            cell.value = value
        if column.to_fill_in:
            cell.fill = TO_FILL_IN
        if column.to_fill_in and column.most is None:
            cell.number_format = "@"  # so that a comment may start with a dash
    sheet.row_dimensions[row].height = min(TALLEST, height)


def _validation(column: Column) -> DataValidation | None:
    if column.most is not None:
        most = number(column.most)
        error = f"Give a number from 0 to {most}."
        return DataValidation("decimal", "0", most, allow_blank=True, showErrorMessage=True, error=error)
    if column.choices:
        return DataValidation("list", f'"{",".join(column.choices)}"', allow_blank=True, showErrorMessage=True)
    return None
