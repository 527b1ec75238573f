"""What a person has decided about a student's lesson, and which of it holds."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from autograder.files.sheets import number
from autograder.lms.people import Owner
from autograder.records.attempts import Attempt, latest

Kind = Literal["accept", "score", "adjust", "excuse", "use", "undo"]


class Decision(msgspec.Struct, kw_only=True):
    """It is never changed. An undo is one more decision."""

    number: int  # in the order in which they were made
    owner: Owner
    lesson: str
    kind: Kind
    when: str
    why: str = ""
    by: str = ""
    value: float = 0  # the score, or the adjustment
    uses: str = ""  # the digest of the attempt that is to count
    undoes: int = 0
    # What its maker could see
    arrivals: list[str] = []
    work: str = ""
    doubts: list[str] = []

    @property
    def words(self) -> str:
        """As in "adjusted by -2 (late)"."""
        done = {
            "accept": "accepted",
            "score": f"given {number(self.value)}",
            "adjust": f"adjusted by {self.value:+g}",
            "excuse": "excused",
            "use": "attempt chosen",
            "undo": "undone",
        }[self.kind]
        return f"{done} ({self.why})" if self.why else done


class Ruling:
    """A log of decisions, set against the attempts that there now are."""

    def __init__(self, log: Sequence[Decision], attempts: Sequence[Attempt]) -> None:
        self._attempts = attempts
        undone = {decision.undoes for decision in log}
        live = [each for each in log if each.kind != "undo" and each.number not in undone]
        self.live = sorted(live, key=lambda decision: decision.number)
        self.in_force: list[Decision] = []
        for decision in self.live:
            self.in_force = [each for each in self.in_force if not _overrules(decision, each)]
            if not self._has_lapsed(decision):
                self.in_force.append(decision)

    def since(self, decision: Decision) -> list[Attempt]:
        """The attempts that its maker knew nothing of."""
        unseen = [attempt for attempt in self._attempts if attempt.arrival not in decision.arrivals]
        return [attempt for attempt in unseen if attempt.work != decision.work]

    def _has_lapsed(self, decision: Decision) -> bool:
        """New work is marked for what it is. A penalty or a bonus stays."""
        return decision.kind != "adjust" and any(each.chosen and each.readable for each in self.since(decision))

    def of(self, kind: Kind) -> list[Decision]:
        return [decision for decision in self.in_force if decision.kind == kind]

    def used(self, attempts: Sequence[Attempt]) -> Attempt | None:
        digests = [decision.uses for decision in self.of("use")]
        return next((attempt for attempt in attempts if attempt.digest in digests), None)

    def counting(self, attempts: Sequence[Attempt]) -> Attempt | None:
        return self.used(attempts) or latest(attempts)

    def score(self, earned: float | None) -> float | None:
        given = self.of("score")
        score = given[-1].value if given else earned
        if score is None or not self.of("adjust"):
            return score
        return max(0, score + sum(decision.value for decision in self.of("adjust")))


def _overrules(new: Decision, old: Decision) -> bool:
    if new.kind == old.kind == "adjust":
        return new.why == old.why  # so that a command that is run twice does no more than once
    if old.kind in (new.kind, "excuse", "accept"):
        return True
    return (new.kind, old.kind) in (("score", "adjust"), ("use", "score"))
