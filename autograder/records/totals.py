"""grades.csv and exercises.csv."""

import csv
import io
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from autograder.files.sheets import write_sheet
from autograder.records.grades import Grade, grades_of
from autograder.records.records import Records

Row = Sequence[str | float | None]

HEADERS = {
    "grades.csv": ("student", "lesson", "score", "max_score", "status", "note"),
    "exercises.csv": ("student", "lesson", "exercise", "score", "max_score"),
}


def write_totals(records: Records, lesson: str | None = None) -> list[Grade]:
    """Returns the grades. Given a lesson, it reads no other's records: those rows stay as they are."""
    stored = {name: _rows_in(records.folder / name) for name in HEADERS if lesson is not None}
    if lesson is not None and not all(stored.values()):
        return [grade for grade in write_totals(records) if grade.lesson == lesson]
    grades = grades_of(records, lesson)
    for name, header in HEADERS.items():
        rows = [row for row in stored.get(name, []) if row[1] != lesson]
        rows += [row for grade in grades for row in _rows_for(grade, name)]
        write_sheet(records.folder / name, header, sorted(rows, key=lambda row: str(row[1])))
    return grades


def _rows_for(grade: Grade, name: str) -> list[Row]:
    if name == "grades.csv":
        return [(grade.owner.student, grade.lesson, grade.score, grade.max_score, grade.status, grade.note)]
    return [(grade.owner.student, grade.lesson, *exercise) for exercise in grade.exercises]


def _rows_in(path: Path) -> list[Row]:
    """None of them if a spreadsheet has saved the file in another form."""
    with suppress(OSError, ValueError, csv.Error):
        header, *rows = csv.reader(io.StringIO(path.read_bytes().decode(), newline=""))
        if tuple(header) == HEADERS[path.name] and all(len(row) == len(header) for row in rows):
            # A negative mark must be a number again, or it would be quoted as a formula is.
            return [[float(cell) if cell[:1] == "-" else cell for cell in row] for row in rows]
    return []
