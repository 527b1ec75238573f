"""`autograder sheets`. Each run writes a folder of its own, so it never replaces a sheet that is filled in."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.files.whole import write_whole
from autograder.marking import tickets
from autograder.marking.forms import Form, answers_form, todo_form
from autograder.marking.rubric import questions_of
from autograder.marking.sharing import file_name, share_out
from autograder.marking.tickets import Ticket, gist, load_tickets, new_code, save_tickets, standing_of
from autograder.marking.workbook import Column, shown, workbook
from autograder.records.doubts import EARLIER_MARKS
from autograder.records.grades import Grade, grades_of
from autograder.records.records import Records

Subject = tuple[str, str, str, str]  # of a row: the student, the lesson, the cell, and a digest of the work


@dataclass(frozen=True)
class Wishes:
    markers: Sequence[str] = ()
    by_section: bool = False
    anonymous: bool = False
    marked_too: bool = False
    only_new: bool = False  # none that is on an earlier sheet


@dataclass
class Written:
    files: dict[Path, int]  # with the number of rows in each
    out_already: int  # how many of those rows are on an earlier sheet too, which has not settled them


def write_sheets(records: Records, lesson: str | None, wishes: Wishes) -> Written:
    earlier = load_tickets(records)
    out = {_subject(ticket) for ticket in earlier.values() if not ticket.read}
    folder = _next_folder(records, {ticket.sheet for ticket in earlier.values()})
    issued: list[Ticket] = []
    files: dict[str, bytes] = {}
    for name, marker, form, grades in _plan(records, lesson, wishes, out if wishes.only_new else set()):
        sheet = f"{folder}/{name}.xlsx"
        while sheet in files:  # sections can differ in punctuation alone
            sheet = sheet.replace(".xlsx", "-again.xlsx")
        rows = []
        for place, grade in enumerate(grades):
            ticket = _ticket(records, form, grade, sheet, place, marker)
            rows.append(_row(form, ticket, "" if wishes.anonymous else _who(grade)))
            issued.append(ticket)
        files[sheet] = workbook(_columns(form), rows, form.notes)
    save_tickets(records, [*earlier.values(), *issued])  # first, so that there is no sheet that cannot be read back
    written = Written({}, sum(_subject(ticket) in out for ticket in issued))
    for sheet, data in files.items():
        write_whole(records.folder / "marking" / sheet, data)
        written.files[records.folder / "marking" / sheet] = sum(ticket.sheet == sheet for ticket in issued)
    return written


def _subject(ticket: Ticket) -> Subject:
    return ticket.student, ticket.lesson, ticket.cell, ticket.standing.work


def _next_folder(records: Records, sheets: set[str]) -> str:
    taken = {sheet.partition("/")[0] for sheet in sheets} | {path.name for path in records.folder.glob("marking/*")}
    number = 1
    while f"round-{number}" in taken:
        number += 1
    return f"round-{number}"


def _plan(
    records: Records, only: str | None, wishes: Wishes, leave_out: set[Subject]
) -> Iterator[tuple[str, str, Form, list[Grade]]]:
    """Each sheet's name, marker, form and students."""
    grades = grades_of(records, only)
    if wishes.anonymous:
        random.Random().shuffle(grades)

    def subject(grade: Grade, cell: str) -> Subject:
        return grade.owner.student, grade.lesson, cell, standing_of(records, grade, cell).work

    def wanted(candidates: list[Grade], cell: str) -> list[Grade]:
        return [grade for grade in candidates if not (leave_out and subject(grade, cell) in leave_out)]

    for lesson in filter(None, map(records.lesson, sorted({grade.lesson for grade in grades}))):
        questions = questions_of(records.course, lesson)
        of_the_lesson = [grade for grade in grades if grade.lesson == lesson.name]
        for question in questions:
            waiting = wanted(_to_mark(of_the_lesson, question.cell, wishes.marked_too), question.cell)
            form = answers_form(lesson, question, waiting, wishes.anonymous)
            title = lesson.name if len(questions) == 1 else f"{lesson.name}-{file_name(question.cell)}"
            for marker, share in share_out(waiting, wishes.markers, wishes.by_section).items():
                yield f"{title}-{file_name(marker)}", marker, form, share
    if todo := wanted([grade for grade in grades if grade.reasons], ""):
        yield "todo", "", todo_form(todo, wishes.anonymous), todo


def _to_mark(grades: list[Grade], cell: str, marked_too: bool) -> list[Grade]:
    """One of each set of partners. An empty answer has its 0 already, and new work is marked again."""
    by_holder: dict[str, Grade] = {}
    for grade in grades:
        entry = grade.entries.get(cell)
        if not (entry and grade.attempt and grade.attempt.marked) or grade.excused:
            continue
        if marked_too or EARLIER_MARKS in grade.doubts:
            is_wanted = entry.auto is None
        else:
            is_wanted = grade.unmarked and entry.score is None
        if is_wanted and (grade.holder not in by_holder or grade.holder == grade.owner.student):
            by_holder[grade.holder] = grade
    return list(by_holder.values())


def _who(grade: Grade) -> str:
    lines = [grade.name, grade.owner.student, grade.section, *(f"with {each}" for each in grade.partners)]
    return "\n".join(dict.fromkeys(filter(None, lines)))


def _ticket(records: Records, form: Form, grade: Grade, sheet: str, place: int, marker: str) -> Ticket:
    return Ticket(
        code=new_code(),
        sheet=sheet,
        place=place,
        marker=marker,
        student=grade.owner.student,
        lesson=grade.lesson,
        cell=form.cell,
        most=[column.most for column in form.columns if column.most is not None],
        standing=standing_of(records, grade, form.cell),
    )


def _columns(form: Form) -> list[Column]:
    """The code stands at both ends, so that sorting some of the columns shows."""
    first = [Column(tickets.CODE, 12, in_sight=True), Column(tickets.STUDENT, 18, in_sight=True)]
    return [*first, *form.columns, Column(tickets.MARKER, 14, to_fill_in=True), Column(tickets.CODE_AGAIN, 12)]


def _row(form: Form, ticket: Ticket, who: str) -> list[str | float | None]:
    """The row, whose texts are noted on its ticket."""
    given = form.rows[ticket.student, ticket.lesson]
    empty = [None] * (len(form.columns) - len(given))
    row = [ticket.code, who, *given, *empty, ticket.marker, ticket.code]
    for column, value in zip(_columns(form), row, strict=True):
        if column.heading in (tickets.STUDENT, tickets.ANSWER, tickets.REASON):
            ticket.gists[column.heading] = gist(shown(str(value), column.width))
    return row
