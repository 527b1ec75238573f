"""What a row asks for, and whether the records have moved on since it was handed out."""

from typing import cast

from autograder.files.sheets import number
from autograder.marking.returned import Returned, read_number
from autograder.marking.tickets import Standing
from autograder.records.decisions import Kind
from autograder.records.entering import ManualMark, Request
from autograder.records.grades import Grade


def mark_of(row: Returned) -> ManualMark:
    """An empty cell leaves a comment alone, unless the comment came from that cell."""
    ticket, filled = row.ticket, row.filled
    comment = filled.comment if filled.comment or (ticket.read and ticket.read.comment) else None
    return ManualMark(ticket.student, ticket.lesson, ticket.cell, filled.score, comment, filled.by)


def request_of(row: Returned) -> Request:
    ticket, filled = row.ticket, row.filled
    value, file = (None, filled.value) if filled.decision == "use" else (read_number(filled.value), "")
    return Request(
        ticket.student, ticket.lesson, cast(Kind, filled.decision), value, file, filled.comment, filled.by
    )


def is_stored(row: Returned, grade: Grade, now: Standing) -> bool:
    """Do the records say this already? They may, though the row is new, after a run that was killed."""
    if now.work != row.ticket.standing.work:
        return False
    if row.ticket.cell:
        mark = mark_of(row)
        is_new_marking = now == row.ticket.standing and row.ticket.read is None  # which says who has looked
        return mark.score in (None, now.score) and mark.comment in (None, now.comment) and not is_new_marking
    request = request_of(row)
    since = [each for each in grade.decisions if each.number not in row.ticket.standing.decisions]
    wanted = request.kind, request.value or 0, " ".join(request.why.split())
    return request.kind != "use" and any((each.kind, each.value, each.why) == wanted for each in since)


def conflict_of(row: Returned, grade: Grade, now: Standing) -> str:
    ticket, filled, student = row.ticket, row.filled, grade.owner.student
    then, here = ticket.standing, f"and this row has {filled.words}"
    if now.work != then.work:
        return (
            f"{student} has handed in {'another answer' if ticket.cell else 'something new'} since it was written."
        )
    if not ticket.cell:
        if now.decisions != then.decisions or ticket.read:
            made = "; ".join(decision.words for decision in grade.decisions) or "undone"
            return f"{student} has been decided since the sheet was written: {made}, {here}."
        return ""
    marker = grade.markers.get(ticket.cell, "formgrader")
    if any(map(filled.says_the_same_as, ticket.readings)):
        return (
            f"{student} has {number(now.score) or 'no mark'} from {marker}, and this is an older state of the row."
        )
    is_a_second_copy = ticket.read is not None and ticket.read.by != filled.by
    if filled.score not in (None, now.score) and (now.score != then.score or is_a_second_copy):
        return f"{student} has {number(now.score) or 'no mark'} from {marker}, {here}."
    if mark_of(row).comment not in (None, now.comment) and (now.comment != then.comment or is_a_second_copy):
        return f"{student} has been given another comment, which this row's would replace."
    return ""
