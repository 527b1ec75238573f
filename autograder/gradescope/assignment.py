"""All that Gradescope is told of the course. It has no model answer."""

from dataclasses import dataclass

from cardtable.handin.outline import Outline

FILE = "assignment.msgpack"  # JSON would turn the numbers that are keys of a check's bars into text


@dataclass(frozen=True)
class Assignment:
    outline: Outline
    others: tuple[Outline, ...]  # to tell a student which lesson they sent in its place
    by_hand: dict[str, float]  # the points of each written answer
    seed: int

    @property
    def points(self) -> float:
        """Of the automatic checks."""
        return sum(test.points for test in self.outline.tests)
