"""Lays a submission out where stock nbgrader looks for it."""

import shutil
from datetime import datetime
from pathlib import Path

from autograder.files.whole import write_whole
from autograder.intake.submissions import TIMESTAMP_FILE
from autograder.lessons.lesson import Lesson
from autograder.records.attempts import Attempt, latest
from autograder.records.autograded import autograded_notebook
from autograder.records.exchange import time_of
from autograder.records.grades import Grade
from autograder.records.records import Records
from cardtable.handin.reading import is_script


def write_files(records: Records, lesson: Lesson, grade: Grade) -> None:
    student, attempt = grade.owner.student, _own(grade)
    notebook = records.file("autograded", student, lesson.name, ".ipynb")
    if not (attempt and attempt.marked):
        if attempt:
            shutil.rmtree(notebook.parent, ignore_errors=True)
        return
    write_whole(notebook, autograded_notebook(lesson, attempt, _remarks(grade)))
    originals = [records.file("originals", student, lesson.name, suffix) for suffix in (".ipynb", ".py")]
    if kept := records.kept_file(student, lesson.name, attempt):
        write_whole(originals.pop(is_script(attempt.name)), kept.read_bytes())
    for other in originals:
        other.unlink(missing_ok=True)
    # Formgrader counts and lists the folders in submitted/. With no notebook in it, `autograde` passes one over.
    stamp = _timestamp_file(records, grade)
    stamp.parent.mkdir(parents=True, exist_ok=True)
    if attempt.timestamp and not stamp.exists():
        write_whole(stamp, attempt.timestamp.encode())


def write_rows(records: Records, grade: Grade) -> None:
    student, attempt = grade.owner.student, _own(grade)
    if attempt and (attempt.marked or records.database.entries(grade.lesson, student)):
        records.database.name(student, grade.name)
        when = _time_in(_timestamp_file(records, grade))
        records.database.record(student, grade.lesson, attempt.auto_scores, attempt.blank, when)


def _own(grade: Grade) -> Attempt | None:
    return grade.attempt if grade.holder == grade.owner.student else latest(grade.attempts)


def _remarks(grade: Grade) -> list[str]:
    remarks = [f"To look at: {doubt}." for doubt in grade.doubts]
    if grade.holder != grade.owner.student:
        remarks.append(f"The work that counts is that of their partner, {grade.holder}. Mark it there.")
    return remarks + [f"Decided on {each.when[:10]}: {each.words}." for each in grade.decisions]


def _timestamp_file(records: Records, grade: Grade) -> Path:
    return records.folder / "submitted" / grade.owner.student / grade.lesson / TIMESTAMP_FILE


def _time_in(path: Path) -> datetime | None:
    """Formgrader takes a submission for autograded only if the gradebook has the time that is in this file."""
    return time_of(path.read_text(errors="replace")) if path.exists() else None
