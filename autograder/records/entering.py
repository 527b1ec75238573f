"""Stores manual marks and decisions: all of them, or none."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from math import isfinite
from pathlib import Path

from autograder.course import CourseError
from autograder.files.sheets import number
from autograder.records.attempts import Attempt, digest_of
from autograder.records.decisions import Decision, Kind, Ruling
from autograder.records.doubts import in_sight
from autograder.records.ledger import Signature
from autograder.records.members import teams_of
from autograder.records.records import Records
from autograder.records.teams import Member, Team
from cardtable.handin.reading import MAX_FILE_BYTES


@dataclass(frozen=True)
class ManualMark:
    student: str
    lesson: str
    cell: str
    score: float | None  # None leaves it as it is, and so for the comment
    comment: str | None
    by: str


@dataclass(frozen=True)
class Request:
    """A decision to make."""

    student: str
    lesson: str
    kind: Kind
    value: float | None = None
    file: str = ""
    why: str = ""
    by: str = ""


def enter(records: Records, marks: Sequence[ManualMark] = (), decisions: Sequence[Request] = ()) -> None:
    problems = []
    with records.database.db:
        teams = _teams(records, {mark.lesson for mark in marks})
        for mark in marks:
            try:
                _mark(records, _find(teams, mark.student, mark.lesson), mark)
            except CourseError as error:
                problems.append(f"{mark.student}, {mark.lesson}: {error}")
        teams = _teams(records, {request.lesson for request in decisions})
        for request in decisions:
            try:
                add_decision(records, _find(teams, request.student, request.lesson), request)
            except CourseError as error:
                problems.append(str(error))
        if problems:
            raise CourseError("\n".join([*problems, "Nothing was changed."]))


def add_decision(records: Records, team: Team, request: Request) -> Decision:
    """Within the caller's transaction. Returns what was decided, or for an undo what was undone."""
    try:
        return _decide(records, team, team.member(request.student), request)
    except CourseError as error:
        raise CourseError(f"{request.student}, {request.lesson or 'no lesson'}: {error}") from None


def find_attempt(attempts: Sequence[Attempt], file: str) -> Attempt | None:
    """By a copy of its file, or by its name or number, as `todo` shows them."""
    path = Path(file)
    if path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
        digest = digest_of(path.read_bytes())
        return next((attempt for attempt in attempts if attempt.digest == digest), None)
    found = {
        attempt.digest: attempt
        for attempt in attempts
        if file in (str(attempt.number), attempt.name, attempt.kept)
        or any(file in (parts[-1], "/".join(parts)) for parts in attempt.paths)
    }
    if len(found) > 1:
        raise CourseError(
            f"{len(found)} attempts fit {file}. Give one of: {', '.join(each.kept for each in found.values())}."
        )
    return next(iter(found.values()), None)


Teams = dict[tuple[str, str], Team]  # by student and lesson


def _teams(records: Records, lessons: set[str]) -> Teams:
    teams = [team for lesson in lessons for team in teams_of(records, lesson)]
    return {(member.owner.student, team.lesson): team for team in teams for member in team.members}


def _find(teams: Teams, student: str, lesson: str) -> Team:
    if (student, lesson) not in teams:
        raise CourseError(f"the records have no {student} in {lesson}.")
    team = teams[student, lesson]
    return Team(lesson, team.points, team.members)  # afresh, for a decision may have just been made


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def _mark(records: Records, team: Team, mark: ManualMark) -> None:
    points = (team.points or {}).get(mark.cell)
    if points is None:
        raise CourseError(f"the lesson has no cell {mark.cell} to mark.")
    if not team.attempt or team.earned is None:
        raise CourseError("there is no work to mark.")
    if mark.score is not None and not 0 <= mark.score <= points:
        raise CourseError(f"{mark.cell} is worth 0 to {number(points)}, not {mark.score:g}.")
    signature = Signature(mark.cell, mark.score, mark.comment, mark.by, _now(), team.attempt.arrival)
    for member in team.members:
        if member is team.holder or member.entries:
            records.database.mark(member.owner.student, team.lesson, mark.cell, mark.score, mark.comment)
            records.ledger.sign(member.owner.student, team.lesson, signature)


def _decide(records: Records, team: Team, member: Member, request: Request) -> Decision:
    decision = Decision(
        number=records.ledger.next_number(),
        owner=member.owner,
        lesson=team.lesson,
        kind=request.kind,
        when=_now(),
        why=" ".join(request.why.split()),
        by=request.by,
        arrivals=sorted({attempt.arrival for attempt in team.attempts}),
        work=team.attempt.work if team.attempt else "",
    )
    subject = decision
    if request.kind == "undo":
        subject = _last(team, member)
        decision.undoes, decision.owner = subject.number, subject.owner
        member = next(each for each in team.members if subject in each.log)
    elif request.kind == "use":
        decision.uses = _to_use(team, request.file).digest
    elif request.kind in ("score", "adjust"):
        decision.value = _value(team, request)
    if request.kind in ("accept", "adjust") and team.lesson and team.ruling.score(team.earned) is None:
        raise CourseError(f"there is no mark to {request.kind}. Give one with --score, or use --excuse.")
    decision.doubts = in_sight(team)
    records.ledger.add(decision)
    member.log.append(decision)
    return subject


def _last(team: Team, member: Member) -> Decision:
    live = [*team.ruling.live, *Ruling(member.log, []).live]
    if not live:
        raise CourseError("there is no decision to undo.")
    return max(live, key=lambda decision: decision.number)


def _to_use(team: Team, file: str) -> Attempt:
    attempt = find_attempt(team.attempts, file)
    if not attempt:
        names = ", ".join(each.name for each in team.attempts if each.name) or "none"
        raise CourseError(f"{file} is not one of the attempts, which are: {names}. Grade a new file first.")
    if not attempt.readable:
        raise CourseError(f"it cannot be marked: {', '.join(attempt.doubts)}. Give a mark with --score.")
    if not attempt.marked:
        raise CourseError(f"{attempt.name} has not been marked yet. Choose it with `autograder decide --use`.")
    return attempt


def _value(team: Team, request: Request) -> float:
    value, most = request.value, sum((team.points or {}).values())
    if not team.lesson:
        raise CourseError("a mark needs a lesson.")
    if value is None or not isfinite(value):
        raise CourseError(f"to {request.kind} needs a number.")
    if request.kind == "score" and not 0 <= value <= most:
        raise CourseError(f"a score is from 0 to {number(most)}, not {value:g}. For extra credit, use --adjust.")
    if request.kind == "adjust" and abs(value) > most:
        raise CourseError(f"{value:g} is more than the lesson's {number(most)} points.")
    if request.kind == "adjust" and not request.why.strip():
        raise CourseError("an adjustment needs its reason, which the student will read. Give it with --why.")
    return value
