"""Those who get one mark for a lesson: a student alone, or partners."""

from dataclasses import dataclass, field

from autograder.lms.people import Owner, Person
from autograder.records.attempts import Attempt, latest
from autograder.records.database import Entry
from autograder.records.decisions import Decision, Ruling
from autograder.records.exchange import Deadline
from autograder.records.ledger import Signature


@dataclass(eq=False)
class Member:
    """All that the records have on one student in one lesson."""

    owner: Owner
    attempts: list[Attempt] = field(default_factory=list)
    log: list[Decision] = field(default_factory=list)
    entries: dict[str, Entry] = field(default_factory=dict)
    signatures: dict[str, Signature] = field(default_factory=dict)
    person: Person | None = None  # their row in the lesson's roster
    name: str = ""
    section: str = ""
    doubts: list[str] = field(default_factory=list)  # about who they are
    group: str = ""
    deadline: Deadline = field(default_factory=Deadline)
    is_team: bool = False  # not a person, but the name under which an LMS handed in a team's work


class Team:
    def __init__(self, lesson: str, points: dict[str, float] | None, members: list[Member]) -> None:
        self.lesson, self.points, self.members = lesson, points, members
        self.attempts = [attempt for member in members for attempt in member.attempts]
        log = [decision for member in members for decision in member.log if decision.kind != "excuse"]
        self.ruling = Ruling(log, self.attempts)
        self.holder = max(members, key=self._claim)
        self.attempt = self.ruling.counting(self.holder.attempts)
        self.entries = self._entries()
        signed = {cell: each for member in (*members, self.holder) for cell, each in member.signatures.items()}
        self.signatures = {
            cell: each for cell, each in signed.items() if self.entries.get(cell, Entry()).manual == each.score
        }

    def member(self, student: str) -> Member:
        return next(member for member in self.members if member.owner.student == student)

    def _claim(self, member: Member) -> tuple[bool, bool, bool, float]:
        """If partners each hand something in, the best counts."""
        attempt = latest(member.attempts)
        score = attempt.score if attempt else None
        return bool(self.ruling.used(member.attempts)), bool(attempt), score is not None, score or 0

    def _entries(self) -> dict[str, Entry]:
        """The checks' marks of the attempt that counts, with what people have entered under any partner's name."""
        auto = self.attempt.auto_scores if self.attempt else {}
        entries = {cell: Entry(auto.get(cell)) for cell in (*(self.points or ()), *auto)}
        for member in (*(each for each in self.members if each is not self.holder), self.holder):
            for cell, (_, manual, extra, comment) in member.entries.items():
                if manual is not None or extra or comment:
                    old = entries.get(cell, Entry())
                    manual = old.manual if manual is None else manual
                    entries[cell] = Entry(old.auto, manual, extra or old.extra, comment or old.comment)
        return entries

    @property
    def earned(self) -> float | None:
        """Before any decision. None if there is nothing that has been marked."""
        if not (self.attempt and self.attempt.marked):
            return None
        total = float(sum((entry.score or 0) + (entry.extra or 0) for entry in self.entries.values()))
        penalty = self.holder.deadline.penalty
        return max(0.0, total - penalty) if penalty else total
