"""`autograder read-sheets`: sets what came back against the records, and stores all of it or none."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from autograder.course import CourseError
from autograder.files.sheets import number, write_sheet
from autograder.marking.conflicts import conflict_of, is_stored, mark_of, request_of
from autograder.marking.returned import Returned, Returns
from autograder.marking.tickets import Standing, Ticket, load_tickets, save_tickets, standing_of
from autograder.records.entering import enter
from autograder.records.grades import Grade, grades_of
from autograder.records.publish import publish
from autograder.records.records import Records

OnConflict = Literal["stop", "overwrite", "skip"]
Grades = dict[tuple[str, str], Grade]  # by student and lesson

MOST_LISTED = 30


@dataclass
class Outcome:
    """What becomes of the rows."""

    stored: list[Returned] = field(default_factory=list)
    known_already: list[Returned] = field(default_factory=list)
    left_out: list[Returned] = field(default_factory=list)
    empty: int = 0
    conflicts: list[str] = field(default_factory=list)  # with the records
    stalemates: list[str] = field(default_factory=list)  # where there is no one row whose word could be taken
    changes: list[str] = field(default_factory=list)  # of marks that had been given before
    warnings: list[str] = field(default_factory=list)
    grades: list[Grade] = field(default_factory=list)  # afterwards


def read_sheets(records: Records, paths: Sequence[Path], on_conflict: OnConflict = "stop") -> Outcome:
    returns = Returns(load_tickets(records))
    returns.read(paths)
    outcome = Outcome(empty=returns.empty, stalemates=returns.strangers, warnings=returns.warnings)
    outcome.known_already = [row for row in returns.rows if not _is_fresh(row, on_conflict)]
    grades = _by_student(grades_of(records))
    for row in _one_for_each([row for row in returns.rows if _is_fresh(row, on_conflict)], outcome):
        if grade := grades.get((row.ticket.student, row.ticket.lesson)):
            _weigh(row, grade, standing_of(records, grade, row.ticket.cell), on_conflict, outcome)
        else:
            outcome.stalemates.append(f"{row.where}: the records no longer have {row.ticket.student} by that name.")
    _refuse(returns.faults, outcome, on_conflict)
    if on_conflict == "skip":
        outcome.warnings += [f"Left out {each}" for each in (*outcome.stalemates, *outcome.conflicts)]
    marks = [mark_of(row) for row in outcome.stored if row.ticket.cell]
    enter(records, marks, [request_of(row) for row in outcome.stored if not row.ticket.cell])
    _remember(records, outcome)
    save_tickets(records, returns.known.values())
    outcome.grades = publish(records)
    _write_who_marked_what(records, outcome.grades, returns.known.values())
    return outcome


def _weigh(row: Returned, grade: Grade, now: Standing, on_conflict: OnConflict, outcome: Outcome) -> None:
    if is_stored(row, grade, now):
        outcome.known_already.append(row)
        row.ticket.standing = now
        return
    if conflict := conflict_of(row, grade, now):
        outcome.conflicts.append(f"{row.where}: {conflict}")
        if on_conflict != "overwrite":
            outcome.left_out.append(row)
            return
    outcome.stored.append(row)
    if now.score is not None and row.filled.score not in (None, now.score):
        outcome.changes.append(f"{grade.owner.student}, {grade.lesson}: {now.score:g} is now {row.filled.score:g}")


def _by_student(grades: list[Grade]) -> Grades:
    return {(grade.owner.student, grade.lesson): grade for grade in grades}


def _is_fresh(row: Returned, on_conflict: OnConflict) -> bool:
    return not row.filled.says_the_same_as(row.ticket.read) or (
        row.ticket.was_left_out and on_conflict == "overwrite"
    )


def _one_for_each(rows: list[Returned], outcome: Outcome) -> list[Returned]:
    """Rows about one thing are one if they agree. Those that do not are taken out, and described."""
    firsts: dict[tuple[str, str, str], Returned] = {}
    disputed = set()
    for row in rows:
        subject = row.ticket.student, row.ticket.lesson, row.ticket.cell
        first = firsts.setdefault(subject, row)
        if not row.filled.says_the_same_as(first.filled):
            disputed.add(subject)
            outcome.stalemates.append(
                f"{row.where}: {row.ticket.student} has {row.filled.words} here, and {first.filled.words} "
                f"in {first.where}. Empty one of the two."
            )
    return [row for subject, row in firsts.items() if subject not in disputed]


def _refuse(faults: list[str], outcome: Outcome, on_conflict: OnConflict) -> None:
    stalemates = outcome.stalemates if on_conflict != "skip" else []
    conflicts = outcome.conflicts if on_conflict == "stop" else []
    if faults:
        advice = "Mend the sheets, and run this again."
    elif stalemates:
        advice = "Mend the sheets, or add --skip-conflicts to leave those rows out."
    elif conflicts:
        advice = "Add --overwrite to take the sheets' word, or --skip-conflicts to leave those rows out."
    else:
        return
    lines = [*faults, *stalemates, *conflicts]
    if len(lines) > MOST_LISTED:
        lines[MOST_LISTED:] = [f"And {len(lines) - MOST_LISTED:,} more."]
    raise CourseError("\n".join(["Nothing was changed.", *lines, advice]))


def _remember(records: Records, outcome: Outcome) -> None:
    """So that reading a sheet again neither repeats a row nor asks about it twice."""
    grades = _by_student(grades_of(records))
    for _, ticket, _ in outcome.stored:
        ticket.standing = standing_of(records, grades[ticket.student, ticket.lesson], ticket.cell)
        ticket.was_left_out = False
    for _, ticket, _ in outcome.left_out:
        ticket.was_left_out = True
    for _, ticket, filled in (*outcome.known_already, *outcome.left_out, *outcome.stored):
        if not filled.says_the_same_as(ticket.read):
            ticket.readings.append(filled)


def _write_who_marked_what(records: Records, grades: list[Grade], known: Iterable[Ticket]) -> None:
    parts = {
        (each.student, each.lesson, each.cell, each.read.by, each.read.score): each.read.points
        for each in known
        if each.read
    }
    rows = []
    for grade in grades:
        for cell, entry in grade.entries.items():
            if entry.manual is not None:
                marker = grade.markers.get(cell, "formgrader")
                points = parts.get((grade.holder, grade.lesson, cell, marker, entry.manual), [])
                parts_text = " + ".join(map(number, points))
                rows.append(
                    (grade.owner.student, grade.lesson, cell, entry.manual, marker, parts_text, entry.comment)
                )
    header = "student", "lesson", "cell", "score", "marker", "parts", "comment"
    write_sheet(records.folder / "marking" / "marked.csv", header, rows)
