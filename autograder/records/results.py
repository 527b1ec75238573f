"""The files in results/: one for each student and lesson, with every attempt in it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from autograder.files.whole import write_whole
from autograder.lms.people import Owner
from autograder.records.arrivals import kept_name
from autograder.records.attempts import Attempt, Result, digest_of
from autograder.records.database import Database, explained, manual_marks
from autograder.records.decisions import Decision, Ruling
from autograder.records.ledger import decisions_in
from autograder.records.migration import FirstResult
from autograder.records.store import Lost, load, save

NO_LESSON = "unknown-lesson"


def result_path(folder: Path, student: str, lesson: str) -> Path:
    return folder / "results" / (lesson or NO_LESSON) / f"{student}.json"


def result_paths(folder: Path, lesson: str | None = None) -> list[Path]:
    if lesson is None:
        return sorted(folder.glob("results/*/*.json"))
    return sorted((folder / "results" / (lesson or NO_LESSON)).glob("*.json"))


def lessons_with_results(folder: Path) -> set[str]:
    """By their folders, so NO_LESSON may be among them."""
    return {path.name for path in folder.glob("results/*/")}


def attempts_folder(folder: Path, student: str, lesson: str) -> Path:
    return folder / "attempts" / student / (lesson or NO_LESSON)


def stored_result(path: Path) -> Result | FirstResult:
    stored: Result | FirstResult = load(path, Result, FirstResult)  # type: ignore[assignment]
    return stored


def read_result(path: Path) -> Result:
    stored = stored_result(path)
    return stored.upgraded() if isinstance(stored, FirstResult) else stored


def counting(folder: Path, lesson: str) -> list[tuple[Owner, Attempt]]:
    """Each student's own attempt that counts. This writes nothing, so `folder` may hold another term's records."""
    decided: dict[str, list[Decision]] = {}
    gradebook = folder.resolve() / "gradebook.db"
    if gradebook.exists():
        with explained(gradebook), closing(sqlite3.connect(f"{gradebook.as_uri()}?mode=ro", uri=True)) as db:
            decided = decisions_in(db).get(lesson, {})
    found = []
    for result in map(read_result, result_paths(folder, lesson)):
        if attempt := Ruling(decided.get(result.owner.student, []), result.attempts).counting(result.attempts):
            found.append((result.owner, attempt))
    return sorted(found, key=lambda each: each[0].student)


def migrate(path: Path, first: FirstResult, database: Database, despite_loss: bool) -> Result:
    """Rewrite one result of format 1. Its own file changes last, and at once, so this can be stopped anywhere."""
    folder, student, result = path.parents[2], first.owner.student, first.upgraded()
    (attempt,) = result.attempts
    entries = database.entries(first.lesson, student).get(student, {})
    if first.marked and not entries and not despite_loss:
        raise Lost(f"{database.path} is not the gradebook of these records: {student} is not in it.")
    checked = attempt.auto_scores
    attempt.blank = [name for name, entry in entries.items() if entry.auto == 0 and name not in checked]
    manual = {name: entry[1:] for name, entry in sorted(entries.items()) if entry.manual is not None}
    if first.outdated_marks == digest_of(repr((manual,)).encode()):
        attempt.earlier_marks = manual_marks(entries)
    for original in (folder / "originals" / student / first.lesson).glob("[!.]*") if first.lesson else ():
        data = original.read_bytes()
        kept = kept_name(digest_of(data), original.name)
        write_whole(attempts_folder(folder, student, first.lesson) / kept, data)
        if first.marked:  # or else it is left from a submission before this one
            attempt.digest, attempt.name, attempt.kept = digest_of(data), original.name, kept
    save(path, result)
    return result
