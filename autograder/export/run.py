"""One run of `autograder export`."""

from dataclasses import dataclass, field
from pathlib import Path

from autograder.course import Course, CourseError
from autograder.export.columns import only
from autograder.export.feedback_zip import FeedbackZip
from autograder.export.filling import Filling
from autograder.export.marks import MarksUpload, NobodyFound, by_lesson, fill_in
from autograder.export.memory import Memory
from autograder.files.pages import counted
from autograder.files.whole import write_whole
from autograder.files.zips import require_room, write_zip
from autograder.intake.roster import Roster, read_roster
from autograder.lms.system import System
from autograder.records.grades import Grade
from autograder.records.publish import publish
from autograder.records.records import Records, require_records


@dataclass(frozen=True)
class ExportRequest:
    system: System
    gradebook: Path
    out: Path
    feedback: Path | None = None
    lesson: str = ""
    column: str = ""
    scale: bool | None = None
    overwrite: bool = False


@dataclass
class Exported:
    """What to tell the instructor."""

    done: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)  # in their order


def export(course: Course, request: ExportRequest) -> Exported:
    """Nothing is written until both files are ready."""
    roster, system, memory = _gradebook(request), request.system, Memory()
    require_records(course)
    # There may be marks for a lesson that is gone.
    lesson = course.lesson(request.lesson) if request.lesson.isdigit() else request.lesson
    with Records.opened(course, to_read=True) as records:
        memory.load(records.ledger, system.name)
        filling = Filling(roster, memory, request.scale, request.overwrite, bool(request.feedback))
        marks, pages = _uploads(records, filling, by_lesson(publish(records), lesson), request)
        memory.save(records.ledger, system.name)  # first, so that no file exists that the kit forgot
    exported = Exported(marks.done, marks.warnings)
    if marks.data:
        write_whole(request.out, marks.data)
        exported.steps.append(system.marks_step(str(request.out)))
    if pages and request.feedback:
        write_zip(request.feedback, pages.files, "export")
        exported.done.append(f"{request.feedback} has {counted(len(pages.files), 'page')} of feedback.")
        exported.warnings += pages.warnings
        if pages.files:
            exported.steps.append(system.feedback_step(str(request.feedback)))
    return exported


def _gradebook(request: ExportRequest) -> Roster:
    roster = read_roster(request.gradebook)
    if request.out.resolve() == request.gradebook.resolve():
        raise CourseError("--out is the file that you downloaded. Give another name, so that you still have it.")
    if request.out.suffix.lower() in (".xlsx", ".zip"):
        raise CourseError(f"The upload is text, so --out cannot be {request.out}. End its name with .csv.")
    if request.feedback:
        require_room(request.feedback, "export")
    if roster.system is not request.system:
        advice = f"It looks like {roster.system.title}'s" if roster.lms else "Download it from there, and give that"
        raise CourseError(f"{request.gradebook} is not a gradebook from {request.system.title}. {advice}.")
    return roster


def _uploads(
    records: Records, filling: Filling, lessons: dict[str, list[Grade]], request: ExportRequest
) -> tuple[MarksUpload, FeedbackZip | None]:
    if not request.feedback:
        return fill_in(filling, lessons, request.column), None
    try:
        marks = fill_in(filling, lessons, request.column)
    except NobodyFound as error:  # pages may still reach them, by the download's own names
        pages = _pages(records, filling.roster, lessons)
        if not pages.files:
            raise
        return MarksUpload(warnings=[f"{error} No marks were written."]), pages
    return marks, _pages(records, filling.roster, {name: lessons[name] for name in marks.lessons})


def _pages(records: Records, roster: Roster, lessons: dict[str, list[Grade]]) -> FeedbackZip:
    if roster.system.feedback_is_for_one_assignment:
        only(list(lessons))
    pages = FeedbackZip(roster, lambda grade: records.file("feedback", grade.owner.student, grade.lesson, ".html"))
    for grades in lessons.values():
        pages.add_lesson(grades)
    return pages
