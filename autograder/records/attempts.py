"""What a student has handed in for a lesson. An attempt is one file, and is never replaced by another."""

import hashlib
from collections.abc import Sequence

import msgspec

from autograder.lms.people import Owner
from autograder.records.store import FORMAT
from cardtable.handin.marks import Marked
from cardtable.handin.reading import Cell

ManualMarks = dict[str, tuple[float | None, float | None]]  # by cell: the score, and the extra credit


class Attempt(msgspec.Struct, kw_only=True):
    number: int = 0  # from 1, in the order in which they came
    arrival: str = ""  # the same for files that came together
    received: str = ""  # when it was first graded
    digest: str = ""  # of the file
    work: str = ""  # a digest of its cells' text, or else of the file
    name: str = ""
    kept: str = ""  # its name in attempts/
    paths: list[tuple[str, ...]] = []  # each place that it had in a download
    chosen: bool = True  # it was the one to mark, of the files that it came with
    came_with: list[str] = []  # their digests
    order: float = 0  # by the LMS, where its names say
    late: bool = False
    timestamp: str = ""  # nbgrader's
    notes: list[str] = []  # on the files
    doubts: list[str] = []
    earlier_marks: ManualMarks = {}  # those that stood when it came
    readable: bool = False
    stored_cells: msgspec.Raw = msgspec.Raw(b"[]")  # most commands never decode them
    marked: Marked | None = None
    blank: list[str] = []  # the answer cells that have nothing of the student's in them
    fingerprint: str = ""  # of everything that the marks depend on
    given_seed: int | None = None  # if it was not marked on the secret one
    trouble: str = ""  # why the grader failed on it, the last time

    @property
    def cells(self) -> list[Cell]:
        return msgspec.json.decode(self.stored_cells, type=list[Cell])

    def read_as(self, cells: Sequence[Cell]) -> None:
        self.readable, self.stored_cells = True, msgspec.Raw(msgspec.json.encode(cells))
        self.work = digest_of(msgspec.json.encode([cell.source for cell in cells]))

    @property
    def score(self) -> float | None:
        """What the checks gave it."""
        return float(sum(mark.score for mark in self.marked.marks)) if self.marked else None

    @property
    def auto_scores(self) -> dict[str, float]:
        if not self.marked:
            return {}
        return dict.fromkeys(self.blank, 0.0) | {mark.name: mark.score for mark in self.marked.marks}


class Result(msgspec.Struct):
    """A file in results/. Manual marks and decisions are not here, but in the gradebook."""

    owner: Owner
    lesson: str  # "" if nothing says which
    attempts: list[Attempt] = []
    format: int = FORMAT


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def latest(attempts: Sequence[Attempt]) -> Attempt | None:
    """The one that counts unless a person says otherwise. A file that cannot be read displaces none that can."""
    chosen = [attempt for attempt in attempts if attempt.chosen]
    return max(chosen, key=lambda attempt: (attempt.readable, attempt.number), default=None)
