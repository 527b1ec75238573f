"""What is kept of each submission."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from autograder.course import Course, CourseError
from autograder.files.whole import write_whole
from autograder.intake.known import Known
from autograder.intake.naming import Owner
from autograder.intake.roster import Person, Register, Roster
from autograder.intake.submissions import Submission
from autograder.lessons.lesson import Lesson, digest, load_lesson
from autograder.records.autograded import autograded_notebook
from autograder.records.database import Database
from autograder.records.gradebook import CellsChanged, register_lessons
from autograder.records.layout import lay_out
from autograder.records.store import FORMAT, load, save
from autograder.terminal import warn
from cardtable.handin.marker import Marked
from cardtable.handin.reading import Cell, is_script

NO_LESSON = "unknown-lesson"


class Result(msgspec.Struct):
    """A submission's entry in results/. Manual marks are not here, but in the gradebook."""

    owner: Owner
    lesson: str
    late: bool
    notes: list[str]  # on the files
    doubts: list[str]
    marked: Marked | None = None  # None if it could not be marked
    cells: list[Cell] = []
    fingerprint: str = ""  # of everything that the marks depend on
    replaced: float | None = None  # the automatic score of the submission that it took the place of
    outdated_marks: str = ""  # a digest of the manual marks, if they were given to an earlier version
    format: int = FORMAT


class Enrolment(msgspec.Struct):
    """Who should have handed a lesson in."""

    people: list[Person]
    format: int = FORMAT


class Named(msgspec.Struct):
    """The little of a Result that says whose it is."""

    owner: Owner


def known_students(course: Course, roster: Roster | None) -> Known:
    people = [
        each for path in sorted(course.records.glob("rosters/*.json")) for each in load(path, Enrolment).people
    ]
    owners = [load(path, Named).owner for path in sorted(course.records.glob("results/*/*.json"))]
    return Known(owners, people + (roster.people() if roster else []))


def real_names(course: Course, lesson: str, owners: Iterable[Owner]) -> dict[str, str]:
    """By student, the best name that the records have. Some downloads give only an id, and the roster the rest."""
    path = course.records / "rosters" / f"{lesson}.json"
    register = Register(load(path, Enrolment).people if path.exists() else [])
    names = {}
    for owner in owners:
        listed = [person.owner.name for person in register.matches(owner)]
        names[owner.student] = owner.name or (listed[0] if len(listed) == 1 else "") or owner.student
    return names


class Records:
    def __init__(self, course: Course, lessons: dict[str, Lesson], database: Database) -> None:
        self.course, self.lessons, self.database = course, lessons, database

    @classmethod
    @contextmanager
    def opened(cls, course: Course, to_read: bool = False) -> Iterator["Records"]:
        """A lesson whose cells no longer fit its marks stops any marking. `to_read`, it is only set aside."""
        lessons = {name: load_lesson(course, name) for name in course.lessons()}
        course.prepare()
        try:
            with FileLock(course.records / ".lock", timeout=0):
                while changed := _register(course, lessons, to_read):
                    del lessons[changed]
                with closing(Database(course.gradebook)) as database:
                    yield cls(course, lessons, database)
        except Timeout:
            raise CourseError(f"Another autograder is using {course.records}. Wait until it has ended.") from None

    def file(self, folder: str, student: str, lesson: str, suffix: str) -> Path:
        return self.course.records / folder / student / lesson / f"{lesson}{suffix}"

    def _result_path(self, student: str, lesson: str) -> Path:
        return self.course.records / "results" / (lesson or NO_LESSON) / f"{student}.json"

    def result(self, student: str, lesson: str) -> Result | None:
        path = self._result_path(student, lesson)
        return load(path, Result) if path.exists() else None

    def results(self) -> Iterator[Result]:
        return (load(path, Result) for path in sorted(self.course.records.glob("results/*/*.json")))

    def enrol(self, roster: Roster, lessons: Iterable[str]) -> None:
        """A roster holds for the lessons that it came with: Moodle numbers students afresh for each."""
        for lesson in lessons:
            save(self.course.records / "rosters" / f"{lesson}.json", Enrolment(roster.people()))

    def enrolled(self) -> dict[str, list[Person]]:
        return {
            path.stem: load(path, Enrolment).people for path in sorted(self.course.records.glob("rosters/*.json"))
        }

    def manual_marks(self, student: str, lesson: str) -> str:
        """A digest of what a person has entered for a submission, or "" if nothing."""
        entries = self.database.entries(student, lesson)
        manual = {name: entry[1:] for name, entry in sorted(entries.items()) if entry.manual is not None}
        return digest(manual) if manual else ""

    def keep_unchanged(self, submission: Submission, fingerprint: str) -> bool:
        """Record a submission with the marks that it got before, if nothing that they depend on has changed."""
        before = self.result(submission.owner.student, submission.lesson)
        if before and before.marked and before.fingerprint == fingerprint:
            self.keep(submission, fingerprint, before.marked)
            return True
        return False

    def keep(self, submission: Submission, fingerprint: str, marked: Marked) -> None:
        student, lesson, cells = submission.owner.student, self.lessons[submission.lesson], submission.cells or []
        layout = lay_out(cells, lesson)
        answers = {index: each["grade_id"] for index, each in enumerate(lesson.markings) if each.get("solution")}
        blank = [name for index, name in answers.items() if index not in layout.answers]
        scores = dict.fromkeys(blank, 0.0)
        scores |= {mark.name: mark.score for mark in marked.marks}
        result = self._new_result(submission, marked, fingerprint)
        write_whole(
            self.file("autograded", student, lesson.name, ".ipynb"),
            autograded_notebook(lesson, layout, marked.marks),
        )
        self._keep_original(submission)
        self.database.record(submission.owner, lesson.name, scores, blank, _time_of(submission))
        save(self._result_path(student, lesson.name), result)
        self._result_path(student, "").unlink(missing_ok=True)

    def fail(self, submission: Submission) -> None:
        """Record that a submission could not be marked, and take away the automatic marks of any earlier one."""
        student, lesson = submission.owner.student, submission.lesson
        if self.database.entries(student, lesson):
            self.database.record(submission.owner, lesson, {}, (), None)
        self.file("autograded", student, lesson, ".ipynb").unlink(missing_ok=True)
        save(self._result_path(student, lesson), self._new_result(submission))

    def _new_result(self, submission: Submission, marked: Marked | None = None, fingerprint: str = "") -> Result:
        result = Result(submission.owner, submission.lesson, submission.late, submission.notes, submission.doubts)
        result.marked, result.cells, result.fingerprint = marked, submission.cells or [], fingerprint
        if before := self.result(submission.owner.student, submission.lesson):
            result.replaced, result.outdated_marks = before.replaced, before.outdated_marks
            if [cell.source for cell in before.cells] == [cell.source for cell in result.cells]:
                result.late |= before.late and bool(marked)  # a plain copy of a file does not say that it was late
            else:
                result.outdated_marks = self.manual_marks(before.owner.student, before.lesson)
                result.replaced = sum(mark.score for mark in before.marked.marks) if before.marked else None
        return result

    def came_with(self, student: str, lesson: str, main_lesson: str) -> None:
        """Doubt a submission that came with another lesson's download, if it pushed an earlier one out."""
        if (result := self.result(student, lesson)) and result.replaced is not None:
            result.doubts.append(f"it came with the download for {main_lesson}")
            save(self._result_path(student, lesson), result)

    def _keep_original(self, submission: Submission) -> None:
        """The file as it was handed in, for when a mark is disputed."""
        if file := submission.file:
            paths = [
                self.file("originals", submission.owner.student, submission.lesson, end)
                for end in (".ipynb", ".py")
            ]
            write_whole(paths.pop(is_script(file.name)), file.read())
            paths[0].unlink(missing_ok=True)


def _register(course: Course, lessons: Iterable[str], to_read: bool) -> str:
    """Returns the name of a lesson that has to be set aside, or "" once the rest are in the gradebook."""
    try:
        register_lessons(course, lessons)
    except CellsChanged as error:
        if not to_read:
            raise
        warn(f"{error} Until then its marks stay as they are, and it has no report.")
        return error.lesson
    return ""


def _time_of(submission: Submission) -> datetime | None:
    """Formgrader counts a submission as autograded only if the gradebook has the time in its timestamp.txt."""
    from nbgrader.utils import parse_utc

    with suppress(ValueError, OverflowError):
        return parse_utc(submission.timestamp) if submission.timestamp else None
    return None
