"""Reads the rows of the sheets that come back, and finds what has gone wrong with them. It changes nothing."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from autograder.course import CourseError
from autograder.files.pages import counted, some_of
from autograder.files.sheets import number
from autograder.files.tables import Table, headed_by, heading_key, read_tables
from autograder.marking import tickets
from autograder.marking.forms import DECISIONS
from autograder.marking.tickets import Filled, Ticket, gist, points_headings

SUFFIXES = (".xlsx", ".csv", ".tsv", ".txt", ".xls", ".ods")  # in a folder; the last two are told to be saved again
SUMMARY = re.compile(r"(?i)(total|sum|mean|average)s?\b")  # how a marker labels a row of their own
TORN = "Some columns were sorted or moved without the rest. Undo that in the sheet, or fill in a fresh copy."


class Returned(NamedTuple):
    where: str
    ticket: Ticket
    filled: Filled


@dataclass
class Returns:
    known: dict[str, Ticket]  # by code
    rows: list[Returned] = field(default_factory=list)  # those with something in them
    empty: int = 0
    faults: list[str] = field(default_factory=list)  # which only mending the sheet puts right
    strangers: list[str] = field(default_factory=list)  # filled rows with a code that the records do not have
    warnings: list[str] = field(default_factory=list)
    seen: set[str] = field(default_factory=set)

    def read(self, paths: Sequence[Path]) -> None:
        for path in _files(paths):
            tables = read_tables(path, headed_by(tickets.CODE, tickets.CODE_AGAIN, tickets.MARKER))
            tables = [table for table in tables if table.has(tickets.CODE, tickets.CODE_AGAIN)]
            if not tables:
                self.faults.append(
                    f"{path} has no column {tickets.CODE}. Is it the first worksheet of a marker's file?"
                )
            for table in tables:
                self._read_table(table, f"{path}, {table.worksheet}" if len(tables) > 1 else str(path))
        self._warn_of_lost_rows()

    def _read_table(self, table: Table, name: str) -> None:
        code_column = table.column(tickets.CODE, tickets.CODE_AGAIN)
        codes = {row: table.cell(row, code_column).upper() for row in table.body}
        found = {row: self.known[code] for row, code in codes.items() if code in self.known}
        if not found:
            self.faults.append(
                f"{name} has no row that was handed out from these records. Are --records the right ones?"
            )
            return
        self.seen |= {ticket.code for ticket in found.values()}
        torn = sorted(self._torn(table, found))
        if torn:
            self.faults.append(f"{name}: {_rows(torn)} cannot be one student's. {TORN}")
            return
        places = [(ticket.sheet, ticket.place) for ticket in found.values()]
        if places != sorted(places):
            self.warnings.append(f"The rows of {name} were sorted. Each kept its code, so that does no harm.")
        try:
            reader = RowReader(table, next(iter(found.values())))
        except CourseError as error:
            self.faults.append(f"{name}: {error}")
            return
        for row in table.body:
            self._read_row(reader, row, codes[row], f"{name}, row {row + 1}")

    def _read_row(self, reader: "RowReader", row: int, code: str, where: str) -> None:
        ticket = self.known.get(code)
        if reader.is_empty(row):
            self.empty += ticket is not None
        elif SUMMARY.match(code or reader.table.cell(row, 1)) and not reader.table.cell(row, reader.marker):
            return
        elif not ticket:
            self.strangers.append(
                f"{where}: it is filled in, but {f'{code} is' if code else 'it has'} no student's code."
            )
        else:
            try:
                self.rows.append(Returned(where, ticket, reader.filled(row, ticket)))
            except CourseError as error:
                self.faults.append(f"{where}: {error}")

    def _torn(self, table: Table, found: dict[int, Ticket]) -> set[int]:
        """The rows that hold something of another row's. A text that was only edited is nobody else's."""
        again = table.column(tickets.CODE_AGAIN)
        torn = {row for row, ticket in found.items() if table.cell(row, again).upper() not in ("", ticket.code)}
        sheets = {ticket.sheet for ticket in found.values()}
        for heading in next(iter(found.values())).gists:
            column = table.column(heading)
            handed_out = {each.gists.get(heading) for each in self.known.values() if each.sheet in sheets}
            for row, ticket in found.items():
                here = gist(table.text(row, column))
                if here in handed_out and here not in (ticket.gists.get(heading), gist("")):
                    torn.add(row)
        return torn

    def _warn_of_lost_rows(self) -> None:
        sheets, lost = {self.known[code].sheet for code in self.seen}, defaultdict(list)
        for ticket in self.known.values():
            if ticket.sheet in sheets and ticket.code not in self.seen and not ticket.read:
                lost[ticket.sheet].append(ticket.student)
        for sheet, students in sorted(lost.items()):
            self.warnings.append(
                f"{sheet} has lost {counted(len(students), 'row')}, still to be done: {some_of(sorted(students))}."
            )


class RowReader:
    """Reads the rows of one table, which are of the same kind as this ticket."""

    def __init__(self, table: Table, kind: Ticket) -> None:
        self.table, self.kind = table, kind
        if kind.cell:
            self.inputs = [self._column(heading) for heading in (*points_headings(kind.most), tickets.COMMENT)]
        else:
            self.inputs = [self._column(heading) for heading in (tickets.DECISION, tickets.VALUE, tickets.WHY)]
        self.marker = table.column(tickets.MARKER)

    def _column(self, heading: str) -> int:
        """A rubric's words follow its heading."""
        keys, key = [heading_key(cell) for cell in self.table.header], heading_key(heading)
        fits = [index for index, each in enumerate(keys) if each == key]
        fits = fits or [index for index, each in enumerate(keys) if each.startswith(key)]
        if len(fits) != 1:
            raise CourseError(f'it must have one column headed "{heading}", and has {len(fits)}.')
        return fits[0]

    def is_empty(self, row: int) -> bool:
        return not any(self.table.cell(row, column) for column in self.inputs)

    def filled(self, row: int, ticket: Ticket) -> Filled:
        if (ticket.cell, ticket.most) != (self.kind.cell, self.kind.most):
            raise CourseError("it is from a sheet with other columns.")
        *columns, last = self.inputs
        cells = [self.table.cell(row, column) for column in columns]
        comment = "\n".join(line.rstrip() for line in self.table.text(row, last).strip().splitlines())
        filled = Filled(self.table.cell(row, self.marker) or ticket.marker or self.table.path.name, comment=comment)
        if not ticket.cell:
            filled.decision, filled.value = _decision(*cells)
        elif any(cells):
            filled.points = [_points(*each) for each in zip(cells, columns, ticket.most, strict=True)]
        return filled


def read_number(text: str) -> float | None:
    """With a decimal point or a decimal comma. No mark has thousands."""
    plain = unicodedata.normalize("NFKC", text).replace(",", ".")
    plain = plain.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    return float(plain) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)", plain) else None


def _points(text: str, column: int, most: float) -> float:
    points, name = read_number(text), f"column {get_column_letter(column + 1)}"
    if not text:
        raise CourseError(f"{name} is empty, though other parts are marked. Put 0 there if that is what it earns.")
    if points is None or not 0 <= points <= round(most, 4):
        raise CourseError(f'{name} takes a number from 0 to {number(most)}, not "{text[:40]}".')
    return points


def _decision(word: str, value: str) -> tuple[str, str]:
    kind = word.casefold().strip("-. ")
    if kind not in DECISIONS:
        raise CourseError(f'the decision must be one of {", ".join(DECISIONS)}, not "{word[:40]}".')
    if kind in ("score", "adjust"):
        if read_number(value) is None:
            raise CourseError(f'to {kind} needs a number under "{tickets.VALUE}", not "{value[:40]}".')
        return kind, number(read_number(value))
    if kind == "use" and not value:
        raise CourseError(f'to use an attempt needs its number under "{tickets.VALUE}".')
    if kind != "use" and value:
        raise CourseError(f'to {kind} takes nothing under "{tickets.VALUE}". To give those points, choose score.')
    return kind, value


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        # An open workbook has a lock file beside it.
        inside = sorted(each for each in path.glob("[!.~]*") if each.suffix.lower() in SUFFIXES)
        if not inside:
            raise CourseError(f"{path} holds no .xlsx or .csv file.")
        yield from inside


def _rows(rows: list[int]) -> str:
    return f"{'row' if len(rows) == 1 else 'rows'} {some_of([str(row + 1) for row in rows])}"
