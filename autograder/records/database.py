"""Marks in nbgrader's gradebook. Whoever changes them opens the transaction, by `with database.db:`.

This is SQL on nbgrader's own tables. Its Python API commits once for each cell and sums scores on every look-up,
so it takes longer than the marking does, and longer still as the class grows.
"""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from autograder.course import CourseError
from autograder.records.attempts import ManualMarks
from autograder.records.store import Lost

PATIENCE = 20  # seconds: formgrader may be writing too


class Entry(NamedTuple):
    """One cell of one submission."""

    auto: float | None = None
    manual: float | None = None
    extra: float | None = None
    comment: str | None = None

    @property
    def score(self) -> float | None:
        """None until somebody has marked it."""
        return self.auto if self.manual is None else self.manual


def manual_marks(entries: Mapping[str, Entry]) -> ManualMarks:
    return {
        name: (each.manual, each.extra) for name, each in entries.items() if each.manual is not None or each.extra
    }


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Put SQLite's errors in the instructor's terms."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        cause = getattr(error, "sqlite_errorname", "")
        if cause.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            raise CourseError(f"{path} is locked by another program. Close that, and try again.") from None
        if cause.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise Lost(f"{path} is damaged ({error}).") from None
        raise CourseError(f"{path} cannot be used: {error}.") from None


def connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=PATIENCE)


class Database:
    def __init__(self, path: Path) -> None:
        self.path, self.db = path, connect(path)

    def close(self) -> None:
        self.db.close()

    def students(self) -> set[str]:
        return {student for (student,) in self.db.execute("SELECT id FROM student")}

    def points(self, lesson: str) -> dict[str, float] | None:
        """Of each cell that gets a mark. None if the gradebook has no such lesson."""
        if not self.db.execute("SELECT 1 FROM notebook WHERE name = ?", (lesson,)).fetchone():
            return None
        query = """SELECT cell.name, max_score FROM notebook
            JOIN base_cell AS cell ON cell.notebook_id = notebook.id
            JOIN (SELECT id, max_score FROM grade_cells UNION ALL SELECT id, max_score FROM task_cells) AS worth
                ON worth.id = cell.id
            WHERE notebook.name = ? ORDER BY cell.rowid"""
        return dict(self.db.execute(query, (lesson,)))

    def entries(self, lesson: str, student: str | None = None) -> dict[str, dict[str, Entry]]:
        """By student and cell."""
        source = f"""FROM assignment
            CROSS JOIN submitted_assignment AS handed ON handed.assignment_id = assignment.id
            CROSS JOIN notebook ON notebook.assignment_id = assignment.id
            CROSS JOIN submitted_notebook AS work ON work.assignment_id = handed.id
                AND work.notebook_id = notebook.id
            CROSS JOIN base_cell AS cell ON cell.notebook_id = notebook.id
            CROSS JOIN {{}} AS mark ON mark.cell_id = cell.id AND mark.notebook_id = work.id
            WHERE assignment.name = :lesson {"" if student is None else "AND student_id = :student"}"""
        which = {"lesson": lesson, "student": student}
        found: dict[str, dict[str, Entry]] = defaultdict(dict)
        query = f"SELECT student_id, cell.name, auto_score, manual_score, extra_credit {source.format('grade')}"
        for who, name, *scores in self.db.execute(query, which):
            found[who][name] = Entry(*scores)
        query = f"SELECT student_id, cell.name, manual_comment {source.format('comment')} AND manual_comment != ''"
        for who, name, comment in self.db.execute(query, which):
            found[who][name] = found[who].get(name, Entry())._replace(comment=comment)
        return found

    def name(self, student: str, name: str) -> None:
        """Formgrader shows "last, first", with "None" for either that is absent, and does not escape them."""
        plain = re.sub(r"[<>&\"]", "", name)
        last, comma, first = plain.partition(", ")
        if not comma:
            first, _, last = plain.rpartition(" ")
        self.db.execute("INSERT OR IGNORE INTO student (id) VALUES (?)", (student,))
        query = """UPDATE student SET first_name = ?, last_name = ?
            WHERE id = ? AND (last_name IS NULL OR last_name = id)"""  # a name from `nbgrader db` stays
        self.db.execute(query, (first, last, student))

    def record(
        self,
        student: str,
        lesson: str,
        scores: Mapping[str, float],
        unanswered: Collection[str],
        when: datetime | None,
    ) -> None:
        """Replace every automatic mark of a submission. Manual marks and comments stay."""
        handed, work = self._submission(student, lesson)
        stamp = when and when.isoformat(" ", "microseconds")
        self.db.execute("UPDATE submitted_assignment SET timestamp = ? WHERE id = ?", (stamp, handed))
        for name, table, row in self._rows(work, lesson):
            if table == "grade":
                query = """UPDATE grade SET auto_score = :score,
                    needs_manual_grade = (:score IS NULL AND manual_score IS NULL) WHERE id = :id"""
                self.db.execute(query, {"score": scores.get(name), "id": row})
            else:
                text = "No response." if name in unanswered else None
                self.db.execute("UPDATE comment SET auto_comment = ? WHERE id = ?", (text, row))

    def mark(self, student: str, lesson: str, cell: str, score: float | None, comment: str | None) -> None:
        """As formgrader does. None leaves a thing as it is."""
        _, work = self._submission(student, lesson)
        for _, table, row in self._rows(work, lesson, cell):
            if table == "grade" and score is not None:
                query = "UPDATE grade SET manual_score = ?, needs_manual_grade = 0 WHERE id = ?"
                self.db.execute(query, (score, row))
            if table == "comment" and comment is not None:
                self.db.execute("UPDATE comment SET manual_comment = ? WHERE id = ?", (comment or None, row))

    def remove(self, students: Iterable[str]) -> None:
        handed = "SELECT id FROM submitted_assignment WHERE student_id = :student"
        works = f"SELECT id FROM submitted_notebook WHERE assignment_id IN ({handed})"
        for student in students:
            for rows in (
                f"grade WHERE notebook_id IN ({works})",
                f"comment WHERE notebook_id IN ({works})",
                f"submitted_notebook WHERE assignment_id IN ({handed})",
                "submitted_assignment WHERE student_id = :student",
                "student WHERE id = :student",
            ):
                self.db.execute(f"DELETE FROM {rows}", {"student": student})

    def _submission(self, student: str, lesson: str) -> tuple[str, str]:
        query = "SELECT id, assignment_id FROM notebook WHERE name = ?"
        notebook, assignment = self.db.execute(query, (lesson,)).fetchone()
        self.db.execute("INSERT OR IGNORE INTO student (id) VALUES (?)", (student,))
        handed = self._row("submitted_assignment", assignment_id=assignment, student_id=student)
        return handed, self._row(
            "submitted_notebook", {"flagged": False}, assignment_id=handed, notebook_id=notebook
        )

    def _rows(self, work: str, lesson: str, only: str = "") -> Iterator[tuple[str, str, str]]:
        """Each cell's name, with the table and id of its mark or its comment. A written answer has both."""
        query = """SELECT cell.id, cell.name, type FROM notebook
            JOIN base_cell AS cell ON cell.notebook_id = notebook.id
            WHERE notebook.name = ? AND ? IN ('', cell.name)"""
        for cell, name, kind in self.db.execute(query, (lesson, only)).fetchall():
            if kind != "SolutionCell":
                row = self._row("grade", {"needs_manual_grade": True}, cell_id=cell, notebook_id=work)
                yield name, "grade", row
            if kind != "GradeCell":
                yield name, "comment", self._row("comment", cell_id=cell, notebook_id=work)

    def _row(self, table: str, defaults: Mapping[str, object] = {}, **key: str) -> str:
        """The id of the row with this unique key, which is added if need be."""
        where = " AND ".join(f"{column} = :{column}" for column in key)
        if found := self.db.execute(f"SELECT id FROM {table} WHERE {where}", key).fetchone():
            return str(found[0])
        row = {"id": uuid4().hex, **key, **defaults}
        self.db.execute(
            f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join(f':{each}' for each in row)})", row
        )
        return str(row["id"])
