"""What the records remember of each row that was handed out. The row itself carries only the ticket's code."""

import re
import secrets
from collections import defaultdict
from collections.abc import Iterable

import msgspec

from autograder.files.sheets import number
from autograder.marking.rubric import answer_to
from autograder.records.attempts import digest_of
from autograder.records.grades import Grade
from autograder.records.records import Records

TOPIC = "sheets"
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # a spreadsheet takes no word of these for a number or a date

# The headings that are read back
CODE, CODE_AGAIN, STUDENT, MARKER = "Code", "Code again", "Student", "Marker"
ANSWER, COMMENT = "Answer", "Comment"
REASON, DECISION, VALUE, WHY = "Reason", "Decision", "Points or file", "Why"


class Filled(msgspec.Struct):
    """What a marker put in a row."""

    by: str
    points: list[float] = []  # for each row of the rubric
    comment: str = ""  # or the reason for a decision
    decision: str = ""
    value: str = ""

    @property
    def score(self) -> float | None:
        return round(sum(self.points), 4) if self.points else None

    @property
    def words(self) -> str:
        what = f"{self.decision} {self.value}".strip() or number(self.score) or "a comment"
        return f"{what} from {self.by}"

    def says_the_same_as(self, other: "Filled | None") -> bool:
        return other is not None and msgspec.structs.replace(other, by=self.by) == self


class Standing(msgspec.Struct):
    """What the records hold of a row's subject. If it changes while the sheet is out, there may be a conflict."""

    work: str  # a digest of the written answer, or of the attempts
    score: float | None = None
    comment: str = ""
    decisions: list[int] = []


class Ticket(msgspec.Struct, kw_only=True):
    code: str
    sheet: str  # its file, in marking/
    place: int  # among the rows of that
    marker: str
    student: str
    lesson: str
    cell: str = ""  # none in a row to decide
    most: list[float] = []  # for each row of the rubric
    gists: dict[str, str] = {}  # by heading, to tell if a column has been sorted away from the codes
    standing: Standing
    readings: list[Filled] = []  # each state in which it has come back
    was_left_out: bool = False  # the last of those, for a conflict

    @property
    def read(self) -> Filled | None:
        return self.readings[-1] if self.readings else None


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(8))


def gist(text: str) -> str:
    """The same however the text was encoded and its lines were ended."""
    return digest_of(re.sub(r"[^A-Za-z0-9]", "", text).encode())[:12]


def points_headings(most: list[float]) -> list[str]:
    if len(most) == 1:
        return [f"Points (0 to {number(most[0])})"]
    return [f"Part {part} (0 to {number(points)})" for part, points in enumerate(most, start=1)]


def standing_of(records: Records, grade: Grade, cell: str) -> Standing:
    if not cell:
        attempts = [*grade.attempts, *filter(None, [grade.attempt])]
        work = digest_of(" ".join(sorted({attempt.work for attempt in attempts})).encode())
        return Standing(work, decisions=[decision.number for decision in grade.decisions])
    lesson, entry = records.lesson(grade.lesson), grade.entries.get(cell)
    if not (lesson and entry and grade.attempt and cell in lesson.graded):
        return Standing("")
    words = answer_to(cell, grade.attempt, lesson).split()
    return Standing(digest_of(" ".join(words).encode()), entry.manual, entry.comment or "")


def load_tickets(records: Records) -> dict[str, Ticket]:
    """By code."""
    memos = records.ledger.memos(TOPIC).values()
    return {ticket.code: ticket for memo in memos for ticket in msgspec.json.decode(memo, type=list[Ticket])}


def save_tickets(records: Records, tickets: Iterable[Ticket]) -> None:
    """These are all that there are."""
    by_student = defaultdict(list)
    for ticket in tickets:
        by_student[ticket.student, ticket.lesson].append(ticket)
    records.ledger.set_memos(TOPIC, {key: msgspec.json.encode(each).decode() for key, each in by_student.items()})
