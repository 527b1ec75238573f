"""One run of `autograder export`."""

from dataclasses import dataclass, field
from pathlib import Path

from autograder.course import Course, CourseError
from autograder.export.filling import Filling
from autograder.export.marks import by_lesson, fill_in
from autograder.export.memory import Memory
from autograder.files.whole import write_whole
from autograder.intake.roster import Roster, read_roster
from autograder.lms.system import System
from autograder.records.publish import publish
from autograder.records.records import Records


@dataclass(frozen=True)
class ExportRequest:
    system: System
    gradebook: Path
    out: Path
    lesson: str = ""
    column: str = ""
    scale: bool = False
    overwrite: bool = False


@dataclass
class Exported:
    done: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)


def export(course: Course, request: ExportRequest) -> Exported:
    roster = _gradebook(request)
    if not course.gradebook.exists():
        raise CourseError(
            f"There are no marks in {course.records}. Run `autograder grade` first, or give --records."
        )
    # There may be marks for a lesson that is gone.
    lesson = course.lesson(request.lesson) if request.lesson.isdigit() else request.lesson
    with Records.opened(course, to_read=True) as records:
        lessons = by_lesson(publish(records), lesson)
    upload = fill_in(Filling(roster, Memory(), request.scale, request.overwrite), lessons, request.column)
    write_whole(request.out, upload.data)
    return Exported(upload.done, upload.warnings, [request.system.marks_step(str(request.out))])


def _gradebook(request: ExportRequest) -> Roster:
    roster = read_roster(request.gradebook)
    if request.out.resolve() == request.gradebook.resolve():
        raise CourseError("--out is the file that you downloaded. Give another name, so that you still have it.")
    if request.out.suffix.lower() in (".xlsx", ".zip"):
        raise CourseError(f"The upload is text, so --out cannot be {request.out}. End its name with .csv.")
    if roster.system is not request.system:
        seems = (
            f"It looks like {roster.system.title}'s" if roster.lms else "Download it from there, and give that file"
        )
        raise CourseError(f"{request.gradebook} is not a gradebook from {request.system.title}. {seems}.")
    return roster
