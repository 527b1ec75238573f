"""What the records share with nbgrader's own round: its due dates and penalties, and its way to hand pages back."""

import hashlib
import secrets
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from autograder.files.whole import write_whole
from autograder.intake.submissions import SECRET_FILE, TIMESTAMP_FILE

EPOCH = datetime(1970, 1, 1)  # the gradebook stores a length of time as that long after this


@dataclass(frozen=True)
class Deadline:
    """One student's, in nbgrader's gradebook."""

    due: datetime | None = None  # with any extension
    penalty: float = 0  # from `nbgrader autograde`

    def is_missed_by(self, timestamp: str) -> bool:
        when = time_of(timestamp) if self.due else None
        return bool(self.due and when and when > self.due)


def time_of(timestamp: str) -> datetime | None:
    from nbgrader.utils import parse_utc

    with suppress(ValueError, OverflowError):
        when: datetime = parse_utc(timestamp.strip())
        return when
    return None


def deadlines(db: sqlite3.Connection, lesson: str) -> tuple[Deadline, dict[str, Deadline]]:
    """The lesson's, and that of each student whom the gradebook has for it."""
    stored = db.execute("SELECT duedate FROM assignment WHERE name = ?", (lesson,)).fetchone()
    due = datetime.fromisoformat(stored[0]) if stored and stored[0] else None
    query = """SELECT student_id, extension, total(late_submission_penalty) FROM assignment
        JOIN submitted_assignment AS handed ON handed.assignment_id = assignment.id
        JOIN notebook ON notebook.assignment_id = assignment.id
        LEFT JOIN submitted_notebook AS work ON work.assignment_id = handed.id AND work.notebook_id = notebook.id
        WHERE assignment.name = ? GROUP BY student_id"""
    by_student = {}
    for student, extension, penalty in db.execute(query, (lesson,)):
        extended = due + (datetime.fromisoformat(extension) - EPOCH) if due and extension else due
        by_student[student] = Deadline(extended, penalty)
    return Deadline(due), by_student


def address_pages(folder: Path, lesson: str) -> None:
    """Put beside each page the two files that `release_feedback` needs. One page without them would stop it."""
    collected = _folders(folder / "submitted", lesson, SECRET_FILE)
    if not collected:
        return
    for student, pages in _folders(folder / "feedback", lesson, f"{lesson}.html").items():
        source = collected.get(student)
        if source:
            write_whole(pages / SECRET_FILE, (source / SECRET_FILE).read_bytes())
        elif not (pages / SECRET_FILE).exists():  # it names the released page, so nobody may guess it
            write_whole(pages / SECRET_FILE, secrets.token_hex(64).encode())
        stamp = source / TIMESTAMP_FILE if source else None
        write_whole(pages / TIMESTAMP_FILE, stamp.read_bytes() if stamp and stamp.exists() else b"")


def released_pages(folder: Path, student: str) -> list[Path]:
    """The copies of a student's pages in the exchange."""
    pages: list[Path] = []
    for secret in (folder / "feedback" / student).glob(f"*/{SECRET_FILE}"):
        name = hashlib.md5(secret.read_bytes() + secret.parent.name.encode(), usedforsecurity=False).hexdigest()
        pages += folder.glob(f"exchange/*/feedback/{name}.html")
    return pages


def _folders(top: Path, lesson: str, holding: str) -> dict[str, Path]:
    """By student."""
    return {each.name: each / lesson for each in top.glob("*/") if (each / lesson / holding).is_file()}
