"""The calls that make a notebook a lesson: its setup and its checks."""

from dataclasses import dataclass, replace
from math import inf
from time import monotonic, time
from typing import Any

from cardtable.bench.digest import digest_of
from cardtable.bench.guard import guard
from cardtable.bench.origins import drawn_on
from cardtable.bench.twins import twins_in
from cardtable.checks.exercise import Exercise
from cardtable.checks.inquiry import with_cause
from cardtable.checks.marking import SECONDS, Result, judge
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.handin.failing_case import with_trace
from cardtable.handin.outline import parse_check
from cardtable.lessons.catalogue import KIT
from cardtable.notebook.kernel import history, open_bench
from cardtable.notebook.lesson import Checked, open_lesson
from cardtable.notebook.own_helpers import faulty_among, mismatch
from cardtable.notebook.veiling import veiled
from cardtable.views.caveats import other_deals, rests_on_the_deals, twins_on_screen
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
    history().provide(veiled(given))
    open_lesson().name = lesson
    print(f"Ready. You can use: {', '.join(given)}." if given else "Ready.")


def check(exercise: str, points: float = 1, **bars: Any) -> Score:
    """Try the student's answer to an exercise, show what was found, and return the mark."""
    asked, cells = open_lesson().exercise(exercise), history()
    with open_bench() as bench:
        deadline = monotonic() + SECONDS
        result = judge(bench.run, asked, points, bars, seconds=SECONDS)
        result = with_cause(bench.run, result, PRACTICE_SEED, deadline)
        result = with_trace(bench.run, result, PRACTICE_SEED)
        faulty = faulty_among(bench.run, result.own_helpers)
        caveat = "" if faulty else mismatch(bench.run, result)
    twins = twins_in(cells.sources.values(), asked.names)
    luck = other_deals([asked.name]) if result.mistake and rests_on_the_deals(result) else ""  # a pass has its own
    report(result, faulty).noting(caveat, luck, twins_on_screen(twins)).display()
    _remember(result)
    return Score(result.score)


def _remember(result: Result) -> None:
    checked, name = open_lesson().checked, result.exercise.name
    points = checked[name].points if name in checked else None
    if parse_check(history().source):
        points = result.points
    checked[name] = Checked(replace(result, games=[], trace=None), points, answer_to(result.exercise), time())
    history().stopped = None


def answer_to(exercise: Exercise) -> str:
    """A digest of the answer as it is now, with all that it draws on but the kit's helpers."""
    names = history().names_for(exercise.names)
    needed = drawn_on(exercise.names, names.origins, but_not=exercise.helpers)
    return digest_of([names.values.get(name) for name in needed])


def allow_seconds(seconds: float) -> None:
    """Let the loops of this cell run for longer before they are taken for endless. Checks are not affected."""
    guard.allow(inf, float(seconds))
