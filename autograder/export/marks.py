"""The file of marks to upload."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from autograder.course import CourseError
from autograder.export.columns import choose_columns
from autograder.export.filling import ColumnFiller, Filling
from autograder.export.placing import Placing, has_something_to_export, place
from autograder.intake.roster import NOT_LISTED, Register
from autograder.lms.system import MarkColumn
from autograder.records.grades import Grade


class NobodyFound(CourseError):
    """No student with a mark has a row in the gradebook."""


@dataclass
class MarksUpload:
    data: bytes = b""
    lessons: list[str] = field(default_factory=list)  # those that are in it
    done: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def by_lesson(grades: list[Grade], asked_for: str) -> dict[str, list[Grade]]:
    """The lessons to export. One without points would fill a column with zeros."""
    lessons = defaultdict(list)
    for grade in grades:
        if grade.lesson:
            lessons[grade.lesson].append(grade)
    marked = [name for name, theirs in lessons.items() if any(map(has_something_to_export, theirs))]
    if not marked:
        raise CourseError("There are no marks yet. Run `autograder grade` first, or give --records.")
    if asked_for and asked_for not in marked:
        raise CourseError(f"There are marks for {', '.join(marked)}, but none for {asked_for}.")
    wanted = [asked_for] if asked_for else marked
    with_points = {name: lessons[name] for name in wanted if lessons[name][0].max_score != 0}
    if not with_points:
        raise CourseError(f"{', '.join(wanted)} carries no points, so there is nothing to export.")
    return with_points


def fill_in(filling: Filling, lessons: dict[str, list[Grade]], title: str = "") -> MarksUpload:
    """`title` names the column, if the titles do not."""
    table, system, upload = filling.roster.table, filling.roster.system, MarksUpload()
    register = Register(filling.roster.people())
    placings = {lesson: place(grades, register) for lesson, grades in lessons.items()}
    columns, filled = _columns(filling, placings, title), set()
    for lesson, placing in placings.items():
        if lesson not in columns:
            if not filling.roster.for_one_assignment:
                why = "No column is plainly its own" if placing.has_marks else "None of its students is listed"
                upload.warnings.append(f"{lesson} was not exported. {why}: use --lesson and --column.")
            continue
        filler = ColumnFiller(filling, columns[lesson], placing.placed)
        filler.fill_marks()
        filled |= {columns[lesson].index, *filler.fill_words()}
        upload.lessons.append(lesson)
        upload.done.append(filler.done)
        upload.warnings += placing.warnings + filler.warnings
    saved = system.format if table.worksheet else table.format
    if system.format.all_quoted:  # a spreadsheet takes the quotes off
        saved = replace(saved, all_quoted=True)
    if not system.reads(saved):
        upload.warnings.append(
            f"{table.path} has another encoding or separator than {system.title} gives its files, and so has the "
            "upload. If that is refused, export again from the file just as you downloaded it."
        )
    upload.data = saved.encode(system.upload(table, filled))
    return upload


def _columns(filling: Filling, placings: dict[str, Placing], title: str) -> dict[str, MarkColumn]:
    roster = filling.roster
    points = {name: each.placed[0].grade.max_score or 0 for name, each in placings.items() if each.has_marks}
    if not points:
        reasons = [reason for each in placings.values() for reason in each.left_out if reason != NOT_LISTED]
        advice = f": {reasons[0]}." if reasons else ". Is it this class's, and this assignment's?"
        raise NobodyFound(f"None of the students with marks has a row of their own in {roster.table.path}{advice}")

    def is_free(column: MarkColumn) -> bool:
        grades = {person.row: grade for each in placings.values() for person, grade in each.placed}
        for person in roster.people():
            cell, grade = roster.table.cell(person.row, column.index), grades.get(person.row)
            if roster.system.is_mark(cell) and not (grade and filling.memory.marks.has(grade, cell)):
                return False
        return True

    return choose_columns(roster, points, title, filling.memory, is_free)
