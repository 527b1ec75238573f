"""Marks in nbgrader's gradebook.

This is SQL on nbgrader's own tables. Its Python API commits once for each cell and sums scores on every look-up,
so it takes longer than the marking does, and longer still as the class grows.
"""

import re
import sqlite3
from collections.abc import Collection, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from autograder.intake.naming import Owner


class Entry(NamedTuple):
    """One cell of one submission."""

    auto: float | None
    manual: float | None
    extra: float | None
    comment: str | None

    @property
    def score(self) -> float | None:
        """None until somebody has marked it."""
        return self.auto if self.manual is None else self.manual


class Database:
    def __init__(self, path: Path) -> None:
        self.db = sqlite3.connect(path, timeout=60)  # formgrader may be writing too

    def close(self) -> None:
        self.db.close()

    def entries(self, student: str, lesson: str) -> dict[str, Entry]:
        rows = self.db.execute(
            """SELECT cell.name, auto_score, manual_score, extra_credit, manual_comment
            FROM assignment
            JOIN notebook ON notebook.assignment_id = assignment.id
            JOIN submitted_assignment AS handed ON handed.assignment_id = assignment.id
            JOIN submitted_notebook AS work ON work.assignment_id = handed.id AND work.notebook_id = notebook.id
            JOIN base_cell AS cell ON cell.notebook_id = notebook.id
            LEFT JOIN grade ON grade.cell_id = cell.id AND grade.notebook_id = work.id
            LEFT JOIN comment ON comment.cell_id = cell.id AND comment.notebook_id = work.id
            WHERE assignment.name = ? AND handed.student_id = ?""",
            (lesson, student),
        )
        entries: dict[str, Entry] = {}
        for name, *values in rows:  # a written answer has two rows: one for its mark, and one for its comment
            known: tuple[Any, ...] = entries.get(name, (None,) * len(values))
            entries[name] = Entry(*(old if new is None else new for old, new in zip(known, values, strict=True)))
        return entries

    def record(
        self,
        who: Owner,
        lesson: str,
        scores: Mapping[str, float],
        unanswered: Collection[str],
        when: datetime | None,
    ) -> None:
        """Replace every automatic mark of a submission, in one transaction. Manual marks and comments stay."""
        query = "SELECT id, assignment_id FROM notebook WHERE name = ?"
        notebook, assignment = self.db.execute(query, (lesson,)).fetchone()
        first, _, last = re.sub(r"[<>&\"]", "", who.name).rpartition(" ")  # formgrader does not escape names
        with self.db:
            query = "INSERT OR IGNORE INTO student (id, first_name, last_name) VALUES (?, ?, ?)"
            self.db.execute(query, (who.student, first or None, last or None))
            handed = self._row("submitted_assignment", assignment_id=assignment, student_id=who.student)
            stamp = when and when.isoformat(" ", "microseconds")
            self.db.execute("UPDATE submitted_assignment SET timestamp = ? WHERE id = ?", (stamp, handed))
            work = self._row("submitted_notebook", {"flagged": False}, assignment_id=handed, notebook_id=notebook)
            query = "SELECT id, name, type FROM base_cell WHERE notebook_id = ?"
            for cell, name, kind in self.db.execute(query, (notebook,)).fetchall():
                if kind != "SolutionCell":
                    grade = self._row("grade", {"needs_manual_grade": True}, cell_id=cell, notebook_id=work)
                    query = """UPDATE grade SET auto_score = :score,
                        needs_manual_grade = (:score IS NULL AND manual_score IS NULL) WHERE id = :id"""
                    self.db.execute(query, {"score": scores.get(name), "id": grade})
                if kind != "GradeCell":
                    comment = self._row("comment", cell_id=cell, notebook_id=work)
                    text = "No response." if name in unanswered else None
                    self.db.execute("UPDATE comment SET auto_comment = ? WHERE id = ?", (text, comment))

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
