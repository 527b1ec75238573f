"""The records of a course, opened by one command at a time."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from filelock import FileLock, Timeout

from autograder.course import Course, CourseError
from autograder.files.whole import cannot_write
from autograder.intake.known import Known
from autograder.intake.roster import Roster
from autograder.intake.submissions import Submission
from autograder.lms.catalogue import system_named
from autograder.lms.people import Owner
from autograder.records import backup
from autograder.records.arrivals import take_in
from autograder.records.attempts import Attempt, Result
from autograder.records.database import Database, explained, manual_marks
from autograder.records.gradebook import CellsChanged, record_lessons
from autograder.records.ledger import Ledger
from autograder.records.migration import FirstResult
from autograder.records.results import (
    attempts_folder,
    lessons_with_results,
    migrate,
    result_path,
    result_paths,
    stored_result,
)
from autograder.records.rosters import enrolments, everybody
from autograder.records.store import load, save
from autograder.terminal import warn

if TYPE_CHECKING:
    from autograder.lessons.lesson import Lesson


class Named(msgspec.Struct):
    """The little of a Result that says whose it is."""

    owner: Owner


def stored_owners(folder: Path) -> list[Owner]:
    return [load(path, Named).owner for path in result_paths(folder)]


def known_students(course: Course, roster: Roster | None, prefer_roster: bool = False) -> Known:
    """`prefer_roster` is for a download of groups, in which Canvas puts the group's name for the student's."""
    owners = stored_owners(course.records)
    people = everybody(enrolments(course.records).values()) + (roster.people() if roster else [])
    if prefer_roster:
        known = {who.lms_id for who in owners}
        lasting = [person.owner for person in people if system_named(person.owner.lms).has_lasting_ids]
        owners += [who for who in lasting if who.lms_id not in known]
    return Known(owners, people)


def require_records(course: Course) -> None:
    """For a command that has nothing to do until something has been graded."""
    if lessons_with_results(course.records):
        return
    backup.require_whole(course.records)
    raise CourseError(f"There are no marks in {course.records}. Run `autograder grade` first, or give --records.")


class Records:
    def __init__(self, course: Course, database: Database, to_read: bool) -> None:
        self.course, self.folder, self.database = course, course.records, database
        self.ledger = Ledger(database.db)
        self._to_read = to_read
        self._lessons: dict[str, Lesson | None] = {}

    @classmethod
    @contextmanager
    def opened(cls, course: Course, to_read: bool = False) -> Iterator["Records"]:
        """A lesson whose cells no longer fit its marks stops any marking. `to_read`, it is only set aside."""
        with _locked(course), explained(course.gradebook):
            backup.require_whole(course.records)
            record_lessons(course, [])
            with closing(Database(course.gradebook)) as database:
                if not to_read:
                    record_lessons(course, _lessons_in_use(course, database))
                yield cls(course, database, to_read)
                backup.back_up(course.records, database.db)

    @classmethod
    def recover(cls, course: Course) -> list[str]:
        """Go on from records that are missing or damaged. Returns what was done."""
        with _locked(course), explained(course.gradebook):
            done = list(backup.recover(course.records))
            record_lessons(course, course.lessons())
            with closing(Database(course.gradebook)) as database:
                records = cls(course, database, to_read=False)
                for path in result_paths(course.records):
                    records._load(path, despite_loss=True)
        return done

    @cached_property
    def lessons(self) -> dict[str, "Lesson"]:
        found = {name: self.lesson(name) for name in self.course.lessons()}
        return {name: lesson for name, lesson in found.items() if lesson}

    def lesson(self, name: str) -> "Lesson | None":
        """None if it has left the course, or is set aside. It is slow to load, so it waits until needed."""
        if name not in self._lessons:
            self._lessons[name] = self._load_lesson(name) if name in self.course.lessons() else None
        return self._lessons[name]

    def _load_lesson(self, name: str) -> "Lesson | None":
        from autograder.lessons.lesson import load_lesson

        lesson = load_lesson(self.course, name)
        try:
            if self._to_read:
                record_lessons(self.course, [name])
        except CellsChanged as error:
            warn(f"{error} Until then its marks stay as they are, and it has no report.")
            return None
        return lesson

    def file(self, folder: str, student: str, lesson: str, suffix: str) -> Path:
        return self.folder / folder / student / lesson / f"{lesson}{suffix}"

    def kept_file(self, student: str, lesson: str, attempt: Attempt) -> Path | None:
        path = attempts_folder(self.folder, student, lesson) / attempt.kept
        return path if path.is_file() else None

    def result(self, student: str, lesson: str) -> Result | None:
        path = result_path(self.folder, student, lesson)
        return self._load(path) if path.exists() else None

    def results(self, lesson: str | None = None) -> Iterator[Result]:
        return map(self._load, result_paths(self.folder, lesson))

    def _load(self, path: Path, despite_loss: bool = False) -> Result:
        stored = stored_result(path)
        return migrate(path, stored, self.database, despite_loss) if isinstance(stored, FirstResult) else stored

    def take_in(self, result: Result, submission: Submission) -> Attempt:
        """Add a submission to its student's result, which is then to be saved. Returns its attempt, new or not."""
        student, lesson = result.owner.student, result.lesson
        if submission.owner.lms:
            result.owner = submission.owner
        # Marks from before the first attempt are its own: stock nbgrader had the file first.
        manual = manual_marks(self.database.entries(lesson, student).get(student, {})) if result.attempts else {}
        return take_in(result, submission, attempts_folder(self.folder, student, lesson), manual)

    def save(self, result: Result) -> None:
        if self.lesson(result.lesson) and self.database.points(result.lesson) is None:
            record_lessons(self.course, [result.lesson])  # it is slow, so not before the workers are busy
        save(result_path(self.folder, result.owner.student, result.lesson), result)


def _lessons_in_use(course: Course, database: Database) -> list[str]:
    """Any other enters the gradebook with its first result."""
    with_results = lessons_with_results(course.records)
    return [name for name in course.lessons() if name in with_results or database.points(name) is not None]


@contextmanager
def _locked(course: Course) -> Iterator[None]:
    lock = FileLock(course.records / ".lock", timeout=0)
    try:
        course.prepare()
        lock.acquire()
    except Timeout:
        raise CourseError(f"Another autograder is using {course.records}. Wait until it has ended.") from None
    except OSError as error:
        raise cannot_write(course.records, error) from None
    try:
        yield
    finally:
        lock.release()
