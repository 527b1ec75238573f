"""Fills the marks into the gradebook file that the instructor downloaded, and leaves the rest of it as it is."""

import html
import re
from collections import defaultdict
from dataclasses import dataclass, field

from autograder.course import CourseError
from autograder.files.sheets import as_text, number
from autograder.intake.roster import Person, Register, Roster
from autograder.records.grades import Grade

# How each LMS heads a column that takes marks
HEADINGS = {
    "canvas": r"(?P<title>.+) \(\d+\)",
    "blackboard": r"(?P<title>.+) \[Total Pts: (?:up to )?(?P<points>[\d.,]+)[^\]]*\] ?\|\d+",
    "brightspace": r"(?P<title>.+) Points Grade(?: <.*?(?:MaxPoints:(?P<points>[\d.,]+).*)?>)?",
}
EXCUSED = ("ex", "excused", "exempt")
NEW_HEADINGS = {"canvas": "{}", "brightspace": "{} Points Grade"}  # the other two cannot make a column on import


@dataclass(frozen=True)
class Column:
    index: int
    title: str
    points: float | None
    decimal_comma: bool = False


@dataclass
class Report:
    done: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def fill_in(roster: Roster, lms: str, grades: list[Grade], lesson: str, heading: str, scale: bool) -> Report:
    """`lesson` and `heading` say what goes where, if the columns' titles do not."""
    if roster.lms != lms:
        seems = (
            f"It looks like {roster.lms.title()}'s" if roster.lms else "Download it from there, and give that file"
        )
        raise CourseError(f"{roster.path} is not a gradebook from {lms.title()}. {seems}.")
    by_lesson = defaultdict(list)
    for grade in grades:
        if grade.score is not None and lesson in ("", grade.lesson):
            by_lesson[grade.lesson].append(grade)
    if not by_lesson:
        graded = ", ".join(sorted({grade.lesson for grade in grades if grade.score is not None}))
        raise CourseError(
            f"There are marks for {graded}, but none for {lesson}." if graded else "There are no marks yet."
        )
    register, report = Register(roster.people()), Report()
    if lms == "moodle":  # a worksheet is for one assignment, whose participant numbers are its own
        lessons = [name for name in by_lesson if any(register.matches(each.owner) for each in by_lesson[name])]
        columns = {_only(lessons or list(by_lesson)): _moodle_column(roster)}
    else:
        columns = _columns_for(list(by_lesson), roster, heading)
    for name in by_lesson:
        if name in columns:
            _fill_column(roster, columns[name], _matched(by_lesson[name], register, report), scale, report)
        elif lms != "moodle":
            report.warnings.append(f"No column is named after {name}. Use --lesson and --column to export it.")
    return report


def _only(lessons: list[str]) -> str:
    if len(lessons) > 1:
        raise CourseError(f"Say with --lesson which of these to export: {', '.join(lessons)}.")
    return lessons[0]


def _points(text: str | None) -> float | None:
    return float(text.replace(",", ".")) if text and re.fullmatch(r"\d+([.,]\d+)?", text) else None


def _columns(roster: Roster) -> list[Column]:
    possible = next((row for row in roster.body if roster.cell(row, 0) == "Points Possible"), None)
    columns = []
    for index, heading in enumerate(roster.header):
        if match := re.fullmatch(HEADINGS[roster.lms], heading.strip()):
            points = roster.cell(possible, index) if possible else match.groupdict().get("points") or ""
            columns.append(Column(index, match["title"], _points(points), "," in points))
    return columns


def _words(title: str) -> set[str]:
    return {word.lstrip("0") for word in re.findall(r"[^\W\d_]+|\d+", title.casefold())}


def _columns_for(lessons: list[str], roster: Roster, heading: str) -> dict[str, Column]:
    columns = _columns(roster)
    titles = ", ".join(f'"{column.title}"' for column in columns) or "none"
    if heading:
        named = [each for each in columns if heading in (each.title, roster.header[each.index].strip())]
        if len(named) != 1:
            raise CourseError(f'{len(named)} columns are called "{heading}". The columns for marks are: {titles}.')
        return {_only(lessons): named[0]}
    found: dict[str, Column] = {}
    for lesson in lessons:
        alike = [column for column in columns if _words(lesson.lstrip("0123456789")) <= _words(column.title)]
        alike = [column for column in alike if _words(lesson) == _words(column.title)] or alike
        if len(alike) == 1 and alike[0] not in found.values():
            found[lesson] = alike[0]
    if found:
        return found
    if not columns and roster.lms in NEW_HEADINGS:
        return {lesson: _new_column(roster, lesson) for lesson in lessons}
    if len(columns) == len(lessons) == 1 and not any(
        roster.cell(each.row, columns[0].index) for each in roster.people()
    ):
        return {lessons[0]: columns[0]}  # there is no other, and no mark in it to lose
    raise CourseError(
        f"No column of {roster.path} is named after {' or '.join(lessons)}. Say which to fill, as in "
        f'--lesson {lessons[0]} --column "TITLE". The columns for marks are: {titles}.'
    )


def _new_column(roster: Roster, lesson: str) -> Column:
    index = roster.column("endoflineindicator") or len(roster.header)
    for row in roster.rows[roster.header_row :]:
        if any(row):
            row[len(row) :] = [""] * (index - len(row))
            row.insert(index, "")
    roster.header[index] = NEW_HEADINGS[roster.lms].format(lesson)
    return Column(index, lesson, None)


def _moodle_column(roster: Roster) -> Column:
    """In any language, the grade comes just before the maximum grade, which is the same number for everybody."""
    rows = [person.row for person in roster.people()]
    for index in range(len(roster.header) - 1, 2, -1):
        values = {roster.cell(row, index) for row in rows}
        if len(values) == 1 and (points := _points(maximum := values.pop())):
            return Column(roster.column("grade") or index - 1, roster.header[index - 1], points, "," in maximum)
    if grade := roster.column("grade"):
        return Column(grade, "Grade", None)
    raise CourseError(f"{roster.path} has no Grade column. Download the assignment's grading worksheet.")


def _matched(grades: list[Grade], register: Register, report: Report) -> list[tuple[Person, Grade]]:
    claims = defaultdict(list)
    for grade in grades:
        matches = register.matches(grade.owner)
        if len({person.owner for person in matches}) == 1:
            claims[tuple(matches)].append(grade)
        else:
            why = f"{len(matches)} rows have that name" if matches else "no row is theirs"
            report.warnings.append(f"{_describe(grade)} was left out: {why}. Enter it by hand.")
    for rivals in claims.values():
        if len(rivals) > 1:
            report.warnings += [
                f"{_describe(each)} was left out: two submissions fit one row. Enter it by hand." for each in rivals
            ]
    return [(person, rivals[0]) for people, rivals in claims.items() if len(rivals) == 1 for person in people]


def _describe(grade: Grade) -> str:
    return f"{grade.owner.student}'s {number(grade.score)} for {grade.lesson}"


def _fill_column(
    roster: Roster, column: Column, matched: list[tuple[Person, Grade]], scale: bool, report: Report
) -> None:
    if not matched:
        raise CourseError(
            f"None of the students with marks is in {roster.path}. Is it this class's, and this assignment's?"
        )
    lesson, out_of = matched[0][1].lesson, matched[0][1].max_score
    factor = column.points / out_of if column.points and out_of else 1
    comments = roster.column("feedbackcomments")
    changed = []
    for person, grade in matched:
        mark = number(round((grade.score or 0) * (factor if scale else 1), 2))
        old = roster.cell(person.row, column.index)
        if old.casefold() in EXCUSED:
            report.warnings.append(f"{_describe(grade)} was left out: the gradebook has {old} there.")
            continue
        if _points(old) not in (None, float(mark)):
            changed.append(f"{grade.owner.student} {old} to {mark}")
        _put(roster, person.row, column.index, mark.replace(".", ",") if column.decimal_comma else mark)
        if comments and grade.comments:
            _put(roster, person.row, comments, as_text(html.escape("; ".join(grade.comments), quote=False)))
    scaled = f", scaled from {out_of:g} to {column.points:g}" if scale and factor != 1 else ""
    report.done.append(f'{len(matched)} marks for {lesson} are in the column "{column.title}"{scaled}.')
    if changed:
        report.warnings.append(
            f"Marks for {lesson} that the gradebook had already have changed: {', '.join(changed)}."
        )
    if factor != 1 and not scale:
        report.warnings.append(
            f"{lesson} is out of {out_of:g}, but its column is out of {column.points:g}. --scale converts."
        )
    if unmarked := sum(grade.unmarked for _, grade in matched):
        report.warnings.append(f"{unmarked} written answer(s) of {lesson} are not marked yet, and count as 0.")
    if doubtful := sum(grade.status == "review" for _, grade in matched):
        report.warnings.append(f"{doubtful} of the marks for {lesson} have the status review in grades.csv.")


def _put(roster: Roster, row: int, column: int, text: str) -> None:
    cells = roster.rows[row]
    cells += [""] * (column + 1 - len(cells))
    cells[column] = text
