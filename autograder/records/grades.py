"""Each student's standing in each lesson, worked out from the attempts, the manual marks and the decisions."""

from dataclasses import dataclass, field

from autograder.lms.people import Owner, Person
from autograder.records.attempts import Attempt
from autograder.records.database import Entry
from autograder.records.decisions import Decision, Ruling
from autograder.records.doubts import doubts_about
from autograder.records.members import teams_of
from autograder.records.records import Records
from autograder.records.teams import Member, Team

NOTHING = "nothing handed in"


@dataclass
class Grade:
    owner: Owner
    lesson: str
    max_score: float | None
    score: float | None = None
    is_missing: bool = False
    unmarked: bool = False  # it has a written answer that is waiting for a person
    doubts: list[str] = field(default_factory=list)  # those that nobody has settled
    notes: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    exercises: list[tuple[str, float, float]] = field(default_factory=list)
    excused: bool = False
    reasons: list[str] = field(default_factory=list)  # why it is on the list of things to do; one partner's only
    name: str = ""
    section: str = ""
    person: Person | None = None
    partners: list[str] = field(default_factory=list)
    is_team: bool = False  # this row is a team's, whose members each have one too
    holder: str = ""  # the student under whom the work lies: this one, or a partner
    attempt: Attempt | None = None  # the one that counts
    attempts: list[Attempt] = field(default_factory=list)  # the student's own
    entries: dict[str, Entry] = field(default_factory=dict)
    markers: dict[str, str] = field(default_factory=dict)  # by cell, who marked it on a sheet
    decisions: list[Decision] = field(default_factory=list)  # those in force
    late_penalty: float = 0  # what `nbgrader autograde` took off

    @property
    def status(self) -> str:
        if self.excused:
            return "review" if self.doubts else "excused"
        if self.score is None:
            return "missing" if self.is_missing else "failed"
        return "review" if self.doubts else "graded"

    @property
    def cause(self) -> str:
        """Why the attempt could not be marked, in words for the student."""
        if not self.attempt or self.attempt.marked:
            return ""
        return "the grader failed on it" if self.attempt.readable else "; ".join(self.attempt.doubts)

    @property
    def is_to_mark(self) -> bool:
        """Partners' written answer is marked once."""
        return self.unmarked and self.holder == self.owner.student

    @property
    def note(self) -> str:
        parts = [*self.doubts, *self.notes, *(decision.words for decision in self.decisions)]
        if self.unmarked:
            parts.append("written answer not marked yet")
        return "; ".join([*parts, *(f"comment on {each}" for each in self.comments)])


def grades_of(records: Records, lesson: str | None = None) -> list[Grade]:
    """In the order of grades.csv. This changes nothing."""
    grades = [grade for team in teams_of(records, lesson) for grade in grades_in(team)]
    return sorted(grades, key=lambda grade: (grade.lesson, grade.owner.student.casefold()))


def grades_in(team: Team) -> list[Grade]:
    grades = [_grade(team, member) for member in team.members]
    grades.sort(key=lambda grade: (grade.excused, grade.holder != grade.owner.student))
    said: set[str] = set()
    for grade in grades:
        reasons = [NOTHING] if grade.status == "missing" else grade.doubts
        grade.reasons = [each for each in reasons if each not in said]
        said.update(grade.doubts)
    if all(grade.excused for grade in grades):
        for grade in grades:
            grade.unmarked = False
    return grades


def _grade(team: Team, member: Member) -> Grade:
    grade = Grade(member.owner, team.lesson, None if team.points is None else float(sum(team.points.values())))
    grade.name, grade.section, grade.person = member.name, member.section, member.person
    grade.partners = [each.owner.student for each in team.members if each is not member]
    grade.is_team = member.is_team
    grade.holder = team.holder.owner.student if team.attempt else member.owner.student
    grade.attempt, grade.attempts, grade.is_missing = team.attempt, member.attempts, team.attempt is None
    grade.entries, grade.markers = team.entries, {cell: each.by for cell, each in team.signatures.items()}

    own = Ruling(member.log, member.attempts)  # an excuse is the one decision that partners do not share
    grade.excused = bool(own.of("excuse"))
    grade.decisions = own.of("excuse") or team.ruling.in_force
    grade.score = None if grade.excused else team.ruling.score(team.earned)
    grade.doubts = doubts_about(team, member, own)
    grade.notes = _notes(team, member)
    if team.earned is not None and team.holder.deadline.penalty and not (grade.excused or team.ruling.of("score")):
        grade.late_penalty = team.holder.deadline.penalty
        grade.notes.append(f"nbgrader's late penalty took off {grade.late_penalty:g}")

    if team.attempt and team.attempt.marked:
        marks, entries = team.attempt.marked.marks, team.entries
        grade.exercises = [(mark.name, entries[mark.name].score or 0, mark.points) for mark in marks]
        if not team.ruling.of("score"):
            grade.unmarked = any(entries[cell].score is None for cell in team.points or ())
        grade.comments = [
            f"{cell}: {' '.join(each.comment.split())}" for cell, each in entries.items() if each.comment
        ]
    return grade


def _notes(team: Team, member: Member) -> list[str]:
    attempt, notes = team.attempt, []
    if not attempt:
        return [NOTHING]
    is_past_due = team.holder.deadline.is_missed_by(attempt.timestamp)
    if attempt.late or is_past_due or (member.person and member.person.late):
        notes.append("late")
    if member is not team.holder:
        notes.append(f"handed in with their partners, as {team.holder.owner.student}")
    notes += attempt.notes
    earlier = [each.score for each in team.holder.attempts[: attempt.number - 1] if each.work != attempt.work]
    if earlier and earlier[-1] is not None and earlier[-1] <= (attempt.score or 0):
        notes.append(f"it replaced a submission whose checks gave {earlier[-1]:g}")
    if attempt.marked:
        notes += attempt.marked.notes
        if any((team.points or {}).values()):
            extras = [mark.name for mark in attempt.marked.marks if mark.passed and not mark.points]
            notes += [f"extra credit earned: {name}" for name in extras]
    return notes
