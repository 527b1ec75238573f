"""CSV files that are safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from autograder.files.whole import write_whole


def as_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 4):.10g}"


def write_sheet(path: Path, header: Sequence[str], rows: Iterable[Sequence[str | float | None]]) -> None:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\r\n")
    writer.writerow(header)
    writer.writerows([as_text(cell) if isinstance(cell, str) else number(cell) for cell in row] for row in rows)
    write_whole(path, out.getvalue().encode())
