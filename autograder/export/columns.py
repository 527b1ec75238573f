"""Which column of a gradebook each lesson goes into. A wrong one would undo other marks, so none is guessed."""

import re
from collections.abc import Callable

from autograder.course import CourseError
from autograder.export.memory import Memory
from autograder.intake.roster import Roster
from autograder.lms.system import MarkColumn

# A title may add these to a lesson's name, and still mean the lesson.
LABELS = re.compile(
    r"\d*|week|lab|hw|homework|assignment|lesson|notebook|exercises?|project|programming|python|jupyter|the|a"
    r"|card|table|worthless"
)
OTHER_WORK = re.compile(
    r"(?i)\b(quiz|survey|exam|midterm|test|reflection|discussion|reading|review|essay|attendance|participation"
    r"|bonus|extra|resubmission|resit|tournament|total)\b"
)


def choose_columns(
    roster: Roster, lessons: dict[str, float], asked_for: str, memory: Memory, is_free: Callable[[MarkColumn], bool]
) -> dict[str, MarkColumn]:
    """`lessons` has their points. A column `is_free` if it holds nobody else's marks."""
    table, columns = roster.table, roster.system.mark_columns(roster.table)
    if roster.for_one_assignment:
        return {only(list(lessons)): columns[0]}
    by_heading = {table.cell(table.header_row, column.index): column for column in columns}
    titles = ", ".join(f'"{column.title}"' for column in columns) or "none"
    if asked_for:
        named = _called(asked_for, by_heading)
        if len(named) != 1:
            raise CourseError(
                f'{len(named)} columns are called "{asked_for}". The columns for marks are: {titles}.'
            )
        lesson = only(list(lessons))
        memory.note_heading(lesson, named[0])
        return {lesson: by_heading[named[0]]}
    found = _as_before_or_by_title(list(lessons), by_heading, memory) if columns else _added(roster, lessons)
    if not found and len(columns) == len(lessons) == 1:
        (lesson,), (heading,) = lessons, by_heading
        if is_free(columns[0]) and not _is_other_work(columns[0].title, lesson):
            memory.note_heading(lesson, heading)
            return {lesson: columns[0]}
    if not found:
        raise CourseError(
            f"No column of {table.path} is plainly that of {' or '.join(lessons)}. Say which to fill, as in "
            f'--lesson {min(lessons)} --column "TITLE". The columns for marks are: {titles}.'
        )
    return found


def only(lessons: list[str]) -> str:
    if len(lessons) > 1:
        raise CourseError(f"Say with --lesson which of these to export: {', '.join(lessons)}.")
    return lessons[0]


def _called(name: str, by_heading: dict[str, MarkColumn]) -> list[str]:
    """The headings that go by this name."""
    name = " ".join(name.split())
    exactly = [heading for heading, column in by_heading.items() if name in (heading, column.title)]
    return exactly or [heading for heading, column in by_heading.items() if name.lower() == column.title.lower()]


def _added(roster: Roster, lessons: dict[str, float]) -> dict[str, MarkColumn]:
    added = {name: roster.system.add_mark_column(roster.table, name, points) for name, points in lessons.items()}
    return {lesson: column for lesson, column in added.items() if column}


def _as_before_or_by_title(
    lessons: list[str], by_heading: dict[str, MarkColumn], memory: Memory
) -> dict[str, MarkColumn]:
    unused, as_before = dict(by_heading), {}
    for lesson in lessons:
        if memory.heading_for(lesson) in unused:
            as_before[lesson] = unused.pop(memory.heading_for(lesson))
    return as_before | _by_title([lesson for lesson in lessons if lesson not in as_before], list(unused.values()))


def _by_title(lessons: list[str], columns: list[MarkColumn]) -> dict[str, MarkColumn]:
    found = {}
    for lesson in lessons:
        name = _words(lesson.lstrip("0123456789")) or _words(lesson)
        alike = [column for column in columns if name <= _words(column.title)]
        numbered = [column for column in alike if _words(column.title) == _words(lesson)]
        best = numbered or [column for column in alike if _words(column.title) == name] or alike
        if len(best) == 1 and _says_no_more(best[0].title, name) and not _is_other_work(best[0].title, lesson):
            found[lesson] = best[0]
    chosen = list(found.values())
    return {
        lesson: column
        for lesson, column in found.items()
        if chosen.count(column) == 1 or _words(column.title) == _words(lesson)
    }


def _words(title: str) -> set[str]:
    return {word.lstrip("0") for word in re.findall(r"[^\W\d_]+|\d+", title.casefold())}


def _says_no_more(title: str, name: set[str]) -> bool:
    """Is a part of the title just the lesson's name, as in "Woche 3: Racko lists (pairs)"?"""
    for part in [title, *re.split(r"[:()\[\]|,]|\s[-–—]\s", title)]:
        numbered = _words(" ".join(re.findall(r"([^\W\d_]+) ?#?\d", part)))  # such as "Woche 3"
        if name <= _words(part) and all(map(LABELS.fullmatch, _words(part) - name - numbered)):
            return True
    return False


def _is_other_work(title: str, lesson: str) -> bool:
    return any(word.casefold() not in _words(lesson) for word in OTHER_WORK.findall(title))
