"""What marking a submission comes to."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from cardtable.checks.marking import Result
from cardtable.views.report import Report

if TYPE_CHECKING:  # a notebook imports this file, and may lack the packages that a child needs
    from cardtable.handin.session import Interpretation

# What the instructor is told of a mistake that says little about the answer itself
STOPPED = {
    "endless_loop": "was stopped as an endless loop",
    "MemoryError": "ran out of memory",
    "fills_the_disk": "wrote too much to disk",
}
UNSURE = {  # the grader's machine may be to blame
    "too_slow": "was too slow to finish, and may be right",
    "waits": "kept waiting for something, and may be right",
    "crashed": "crashed Python twice, and may be right",
    "garbled": "interfered with its check",
}
DOUBTFUL = {
    **UNSURE,
    "uses_the_kit": "hands its work to the kit's own code",
    "above_the_points": "gave a mark above its points",
}


@dataclass
class Mark:
    name: str
    score: float
    points: float
    passed: bool
    mistake: str  # its name, or ""
    message: Report
    verdict: list[str] = field(default_factory=list)  # on a strategy, in words


@dataclass
class Marked:
    marks: list[Mark]
    notes: list[str]
    doubts: list[str]  # why a person should look
    provisional: bool = False  # the grader may be to blame for a lost point, so the next run marks it again


class Judged(NamedTuple):
    mark: Mark
    program: Interpretation  # that earned it
    result: Result | None  # of a check

    @property
    def share(self) -> float:
        """Of its points. Extra credit has a share too."""
        return self.result.share if self.result else self.mark.score / (self.mark.points or 1)
