"""A check calls the kit's helpers, and everything else the student's. This says so wherever that shows."""

from collections.abc import Callable, Iterable
from time import monotonic

from cardtable.bench import probes
from cardtable.bench.bench import Run
from cardtable.checks.exercise import Exercise
from cardtable.checks.marking import Result, judge, mark
from cardtable.checks.trial import Trial
from cardtable.lessons.helpers_at_fault import at_fault
from cardtable.notebook.kernel import name_in_notebook, open_bench
from cardtable.notebook.lesson import open_lesson
from cardtable.views.caveats import fails_together, uses_faulty
from cardtable.views.report import Report

SECONDS = 2  # for each further look, since the check itself has to end in time


def faulty_among(run: Run, helpers: Iterable[str]) -> list[str]:
    def fails(exercise: Exercise) -> bool:
        mistake = judge(run, exercise, 1, {}, seconds=SECONDS).mistake
        return mistake is not None and mistake.name != "too_slow"

    return at_fault(helpers, open_lesson().catalogue(needs_only_the_kit=True), fails)


def mismatch(run: Run, result: Result) -> str:
    """Two answers may each pass with the kit's version of the other, and still not fit together."""
    if result.mistake or result.kept_own or result.games or not result.own_helpers:
        return ""
    trial = Trial(run, result.exercise, keep_own=True, bars=result.bars, deadline=monotonic() + SECONDS)
    with_own = mark(trial, result.points)
    return "" if with_own.mistake and with_own.mistake.name == "too_slow" else fails_together(with_own)


def warn_of_faulty_helpers(functions: Iterable[str | Callable[..., object]]) -> None:
    """Before these functions are run with the student's own helpers."""
    names = [each if isinstance(each, str) else name_in_notebook(each) for each in functions]
    lesson = open_lesson().lesson
    if not (names and lesson):
        return
    with open_bench() as bench:
        used = bench.run(probes.load, names, {**lesson.given, **lesson.stand_ins}, True)["own_helpers"]
        faulty = faulty_among(bench.run, [name for name in used if name not in names])
    if faulty:
        Report("failed", f"✗ Mend {' and '.join(faulty)} first", uses_faulty(faulty)).display()
