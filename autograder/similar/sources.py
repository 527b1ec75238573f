"""What is compared: the students' own cells, another term's, and the library. And what everybody was given."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import cardtable
from autograder.course import Course, CourseError
from autograder.lessons.lesson import Lesson
from autograder.records.layout import lay_out
from autograder.records.results import counting
from cardtable.handin.reading import Cell, Unreadable, read_cells


def own_cells(cells: Sequence[Cell], lesson: Lesson) -> list[Cell]:
    """A student's answers and their other code, without any cell that is as it was handed out."""
    layout = lay_out(cells, lesson)
    own = []
    for index in range(-1, len(lesson.model)):
        if index in layout.answers:
            own.append(Cell(lesson.model[index].kind, layout.answers[index]))
        own += [cell for cell in layout.extras[index] if cell.kind == "code"]
    return own


def given_cells(course: Course, lesson: Lesson) -> list[Cell]:
    cells = [*lesson.model, *lesson.outline.edition]
    for demo in sorted(course.root.glob("course/demos/*.ipynb")):
        with suppress(Unreadable):
            cells += read_cells(demo.name, demo.read_bytes())
    return cells


def provided_names(lesson: Lesson) -> set[str]:
    """The functions that a lesson asks for or calls."""
    code = "\n".join(cell.source for cell in lesson.model if cell.kind == "code")
    return set(re.findall(r"(\w+)\(", code))


def library_modules() -> dict[str, list[Cell]]:
    """Students have all of the library, bots included."""
    package = Path(cardtable.__path__[0])
    return {
        path.relative_to(package.parent).as_posix(): [Cell("code", path.read_text(encoding="utf-8"))]
        for path in sorted(package.rglob("*.py"))
    }


def earlier_work(course: Course, folder: Path, lesson: Lesson) -> Iterator[tuple[str, str, list[Cell]]]:
    """Each student, name and work in another term's records, or in those of another term's course."""
    records = folder / "course" / "records" if (folder / "course" / "records").is_dir() else folder
    if not records.is_dir():
        raise CourseError(f"--against needs the folder of another term's records, and {folder} is no folder.")
    if records.samefile(course.records):
        raise CourseError(f"{folder} holds this term's records. --against is for another term's.")
    handed_in = [(owner, attempt) for owner, attempt in counting(records, lesson.name) if attempt.cells]
    if not handed_in:
        raise CourseError(f"{records} holds no graded work for {lesson.name}.")
    for owner, attempt in handed_in:
        yield owner.student, owner.name, own_cells(attempt.cells, lesson)
