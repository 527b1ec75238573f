"""The calls that make a notebook a lesson: its setup and its checks."""

from dataclasses import dataclass, replace
from math import inf
from typing import Any

from cardtable.bench.guard import guard
from cardtable.checks.marking import judge
from cardtable.lessons.catalogue import KIT
from cardtable.notebook.kernel import history, open_bench
from cardtable.notebook.lesson import open_lesson
from cardtable.views.report import report


@dataclass(frozen=True)
class Score:
    """The value of a check cell. nbgrader reads its text, and gives full marks for all but a plain number."""

    score: float

    def __repr__(self) -> str:
        return repr(float(self.score))

    def __float__(self) -> float:
        return float(self.score)

    def _repr_html_(self) -> str:
        return '<span class="ct-mark"></span>'  # hidden: people have the report above it


def setup(lesson: str) -> None:
    """Start a lesson: provide the functions that it builds on, and watch its cells for endless loops."""
    given = open_lesson().catalogue(needs_only_the_kit=str(lesson) in KIT.lessons).lesson(lesson).given
    history().provide(given)
    open_lesson().name = lesson
    print(f"Ready. You can use: {', '.join(given)}." if given else "Ready.")


def check(exercise: str, points: float = 1, **bars: Any) -> Score:
    """Try the student's answer to an exercise, show what was found, and return the mark."""
    lesson = open_lesson()
    with open_bench() as bench:
        result = judge(bench.run, lesson.exercise(exercise), points, bars)
    lesson.results[exercise] = replace(result, games=[])
    report(result).display()
    return Score(result.score)


def allow_seconds(seconds: float) -> None:
    """Let the loops of this cell run for longer before they are taken for endless. Checks are not affected."""
    guard.allow(inf, float(seconds))
