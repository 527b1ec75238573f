"""Reads a table as people really save it: a workbook, or text in any encoding and with any delimiter."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from autograder.course import CourseError
from cardtable.handin.reading import decode

MAX_TABLE_BYTES = 50 * 2**20  # a workbook's, once it is unpacked
MAX_TABLE_CELLS = 5_000_000
MAX_TITLE_ROWS = 20  # above the headings

Rows = list[list[str]]
Fit = Callable[[Rows], int]  # how well the first of a few rows would do as the headings; 0 if not at all


@dataclass(frozen=True)
class Format:
    """How a table is saved as text."""

    encoding: str = "utf-8"
    delimiter: str = ","
    newline: str = "\r\n"
    all_quoted: bool = False

    @property
    def is_utf8(self) -> bool:
        return self.encoding in ("ascii", "utf-8", "utf-8-sig")

    def encode(self, rows: Rows) -> bytes:
        """In the encoding that it was read in, text gets its bytes back even if that was a wrong guess."""
        out = io.StringIO()
        quoting = csv.QUOTE_ALL if self.all_quoted else csv.QUOTE_MINIMAL
        csv.writer(out, delimiter=self.delimiter, lineterminator=self.newline, quoting=quoting).writerows(rows)  # type: ignore[arg-type]
        return out.getvalue().encode("utf-8" if self.encoding == "ascii" else self.encoding, errors="replace")


@dataclass
class Table:
    path: Path
    rows: Rows  # all of them, as they were saved: a spreadsheet calls rows[0] row 1
    header_row: int
    format: Format
    worksheet: str = ""  # its name, in a workbook

    @property
    def header(self) -> list[str]:
        return self.rows[self.header_row]

    @property
    def body(self) -> list[int]:
        """The rows under the headings, except empty ones and the headings over again."""
        below = range(self.header_row + 1, len(self.rows))
        return [row for row in below if "".join(self.rows[row]).strip() and self.rows[row] != self.header]

    def column(self, *headings: str) -> int | None:
        """The first of these that the table has. Case, spaces and punctuation do not count."""
        keys = [heading_key(cell) for cell in self.header]
        return next((keys.index(key) for key in map(heading_key, headings) if key in keys), None)

    def has(self, *headings: str) -> bool:
        return self.column(*headings) is not None

    def text(self, row: int, column: int | None) -> str:
        """A cell as it was typed, or "" if there is none."""
        return self.rows[row][column] if column is not None and column < len(self.rows[row]) else ""

    def cell(self, row: int, column: int | None) -> str:
        """A cell on one line, with plain spaces and one spelling of each accent."""
        return " ".join(unicodedata.normalize("NFC", self.text(row, column)).split())

    def cells(self, column: int) -> list[str]:
        return [self.cell(row, column) for row in self.body]

    def put(self, row: int, column: int, text: str) -> None:
        cells = self.rows[row]
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text

    def add_column(self, heading: str) -> int:
        """At the right of every row, where its cells are empty. Returns its index."""
        column = max(map(len, self.rows))
        self.put(self.header_row, column, heading)
        return column

    def select(self, rows: Sequence[int], columns: Sequence[int]) -> Rows:
        """These cells, under their headings."""
        return [[self.text(row, column) for column in columns] for row in (self.header_row, *rows)]


def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def headed_by(*headings: str) -> Fit:
    keys = set(map(heading_key, headings))
    return lambda rows: len(keys.intersection(map(heading_key, rows[0])))


def read_tables(path: Path, fit: Fit) -> list[Table]:
    """The table in a text file, or one from each worksheet. Any that has no headings that fit is left out."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_TABLE_BYTES + 1)
    except OSError as error:
        raise CourseError(f"{path} cannot be opened: {error.strerror}.") from None
    _require_small(path, len(data))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        found = [_best([table], fit) for table in _worksheets(path, data)]
    else:
        found = [_best(list(_by_each_delimiter(path, data)), fit)]
    return [table for table in found if table]


def _require_small(path: Path, size: int) -> None:
    if size > MAX_TABLE_BYTES:
        raise CourseError(f"{path} is over {MAX_TABLE_BYTES >> 20} MB, which is too large for a table.")


def _best(readings: list[Table], fit: Fit) -> Table | None:
    """The reading with the best row of headings. Of two as good, the higher row wins."""
    best, best_fit = None, 0
    for row in range(MAX_TITLE_ROWS):
        for table in readings:
            how_well = fit(table.rows[row : row + 4]) if row < len(table.rows) else 0
            if how_well > best_fit:
                best, best_fit, table.header_row = table, how_well, row
    return best


def _by_each_delimiter(path: Path, data: bytes) -> Iterator[Table]:
    text, encoding = decode(data)
    line_end = re.search(r"\r\n?|\n", text)
    for delimiter in ",;\t|":
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
        except csv.Error as error:
            raise CourseError(f"{path} cannot be read as CSV: {error}.") from None
        widest = max(rows[:MAX_TITLE_ROWS], key=len, default=[])
        all_quoted = delimiter.join(f'"{cell}"' for cell in widest) in text
        yield Table(path, rows, 0, Format(encoding, delimiter, line_end[0] if line_end else "\n", all_quoted))


def _worksheets(path: Path, data: bytes) -> list[Table]:
    from openpyxl import load_workbook

    tables, cells = [], 0
    try:
        _require_small(path, sum(entry.file_size for entry in ZipFile(io.BytesIO(data)).infolist()))
        # It warns of styles and extensions, which do not matter here.
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as workbook,
        ):
            for sheet in workbook.worksheets:
                sheet.reset_dimensions()  # some programs save wrong ones
                tables.append(Table(path, [], 0, Format(), sheet.title))
                for row in sheet.iter_rows():
                    cells += len(row) + 1
                    if cells > MAX_TABLE_CELLS:
                        raise CourseError(f"{path} has more than {MAX_TABLE_CELLS:,} cells.")
                    tables[-1].rows.append([_as_shown(cell.value, cell.number_format) for cell in row])
    except CourseError:
        raise
    except Exception:  # a damaged workbook can raise almost anything
        raise CourseError(
            f"{path} is damaged, has a password, or is not an .xlsx workbook. Save it as CSV or .xlsx."
        ) from None
    return tables


def _as_shown(value: object, number_format: str | None) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        is_padded = re.fullmatch("0+", number_format or "")  # as for the id 007
        text = str(value) if isinstance(value, int) else f"{value:.15g}"
        return text.zfill(len(is_padded[0])) if is_padded else text
    return "" if value is None else str(value).replace("_x000D_", "\r")  # Excel's, which openpyxl leaves in
