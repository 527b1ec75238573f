"""Keeps nbgrader's gradebook in step with the lessons."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from typing import NamedTuple
from uuid import uuid4

from autograder.course import Course, CourseError
from autograder.records.backup import require_gradebook
from autograder.records.database import Database, explained


class Registered(NamedTuple):
    """What the gradebook knows of a cell."""

    locked_text: str
    points: float | None
    is_answer: bool

    @property
    def kind(self) -> tuple[bool, bool]:
        return self.points is None, self.is_answer


Cells = dict[str, Registered]  # by grade id

THE_CELL = "WHERE notebook_id = ? AND name = ?"


class CellsChanged(CourseError):
    def __init__(self, course: Course, lesson: str, cells: list[str]) -> None:
        self.lesson = lesson
        super().__init__(
            f"{lesson} has marks in {course.records}, so cells with points or comments cannot be added, removed or "
            f"renamed ({', '.join(cells)}). Undo that change, or copy the lesson to a new name in solutions/ and "
            "change the copy. For a new term, or after a trial, move that folder away."
        )


def register_lessons(course: Course, lessons: Iterable[str] | None = None) -> None:
    """For those who do not open the records. It never makes a new gradebook in place of one that is lost."""
    course.prepare()
    require_gradebook(course.records)
    with explained(course.gradebook):
        record_lessons(course, course.lessons() if lessons is None else lessons)


def record_lessons(course: Course, lessons: Iterable[str]) -> None:
    """Record each lesson that is new or has changed. Nothing is recorded if one of them must be refused."""
    with closing(Database(course.gradebook)) as database:
        _make_tables(course, database.db)
        changes = [(name, _cells_of(course, name), _recorded_cells(database, name)) for name in lessons]
        stale = [(name, new, old) for name, new, old in changes if new != old]
        with database.db:
            for name, new, old in stale:
                if old is not None and _has_submissions(database.db, name):
                    _make_room(course, database.db, name, new, old)
    for name, _, _ in stale:
        from autograder.lessons.edition import student_edition

        student_edition(course, name, course.db_url)


def _make_tables(course: Course, db: sqlite3.Connection) -> None:
    """nbgrader takes over a second to import, so only a new gradebook waits for it."""
    if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
        return
    from alembic.script import ScriptDirectory
    from nbgrader.api import Gradebook
    from nbgrader.dbutil import ALEMBIC_DIR

    # In a database with no table, nbgrader would start a second Python to learn its own version.
    db.execute("CREATE TABLE IF NOT EXISTS new_version (version_num VARCHAR(32) NOT NULL)")
    Gradebook(course.db_url, course.folders().CourseDirectory.course_id).close()
    with db:
        db.execute("INSERT INTO new_version VALUES (?)", (ScriptDirectory(ALEMBIC_DIR).get_current_head(),))
        db.execute("ALTER TABLE new_version RENAME TO alembic_version")


def _has_submissions(db: sqlite3.Connection, lesson: str) -> bool:
    query = "SELECT 1 FROM submitted_notebook JOIN notebook ON notebook.id = notebook_id WHERE name = ?"
    return bool(db.execute(query, (lesson,)).fetchone())


def _make_room(course: Course, db: sqlite3.Connection, lesson: str, new: Cells, old: Cells) -> None:
    """Once there are submissions nbgrader lets no cell come or go. Those that hold no mark or comment may."""
    (notebook,) = db.execute("SELECT id FROM notebook WHERE name = ?", (lesson,)).fetchone()
    kept = {name for name in new.keys() & old.keys() if new[name].kind == old[name].kind}
    added, removed = new.keys() - kept, old.keys() - kept
    refused = {name for name in added if new[name].points is not None}
    refused |= {name for name in removed if old[name].points is not None or _has_comments(db, notebook, name)}
    if refused:
        raise CellsChanged(course, lesson, sorted(refused))
    for name in removed:
        _remove_cell(db, notebook, name)
    for name in added:
        _add_cell(db, notebook, name, new[name].is_answer)


def _has_comments(db: sqlite3.Connection, notebook: str, name: str) -> bool:
    query = f"SELECT 1 FROM comment WHERE manual_comment != '' AND cell_id IN (SELECT id FROM base_cell {THE_CELL})"
    return bool(db.execute(query, (notebook, name)).fetchone())


def _remove_cell(db: sqlite3.Connection, notebook: str, name: str) -> None:
    for rows in (
        f"comment WHERE cell_id IN (SELECT id FROM base_cell {THE_CELL})",
        f"solution_cells WHERE id IN (SELECT id FROM base_cell {THE_CELL})",
        f"base_cell {THE_CELL}",
        f"source_cell {THE_CELL}",
    ):
        db.execute(f"DELETE FROM {rows}", (notebook, name))


def _add_cell(db: sqlite3.Connection, notebook: str, name: str, is_answer: bool) -> None:
    """Only its name: nbgrader fills in the rest."""
    row = uuid4().hex, name, notebook
    db.execute(
        "INSERT INTO source_cell (id, name, notebook_id, cell_type, locked) VALUES (?, ?, ?, 'code', 1)", row
    )
    if is_answer:
        db.execute("INSERT INTO base_cell (id, name, notebook_id, type) VALUES (?, ?, ?, 'SolutionCell')", row)
        db.execute("INSERT INTO solution_cells (id) VALUES (?)", row[:1])


def _cells_of(course: Course, lesson: str) -> Cells:
    from autograder.lessons.masters import read_master

    cells = {}
    for cell in read_master(course, lesson).cells:
        marking = cell.metadata.get("nbgrader", {})
        is_answer, is_graded = bool(marking.get("solution")), marking.get("grade") or marking.get("task")
        if is_answer or is_graded or marking.get("locked"):
            points = marking.get("points") if is_graded else None
            cells[marking.grade_id] = Registered("" if is_answer else cell.source, points, is_answer)
    return cells


def _recorded_cells(database: Database, lesson: str) -> Cells | None:
    points = database.points(lesson)
    if points is None:
        return None
    of_the_lesson = "JOIN notebook ON notebook.id = notebook_id WHERE notebook.name = ?"
    query = f"SELECT base_cell.name FROM base_cell {of_the_lesson} AND type = 'SolutionCell'"
    answers = {name for (name,) in database.db.execute(query, (lesson,))}
    query = f"SELECT source_cell.name, source FROM source_cell {of_the_lesson}"
    return {
        name: Registered("" if name in answers else source, points.get(name), name in answers)
        for name, source in database.db.execute(query, (lesson,))
    }
