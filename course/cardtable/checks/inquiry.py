"""Looks further for a failing check's cause, by running the student's code again: watched, and with small changes.

It takes time and cannot alter a mark, so it is for the notebook alone.
"""

import ast
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import monotonic, process_time
from types import CodeType
from typing import Any

from cardtable.bench import probes
from cardtable.bench.bench import Bench
from cardtable.bench.code import functions_of
from cardtable.bench.console import replaced
from cardtable.bench.guard import add_steps
from cardtable.bench.objects import run_lines
from cardtable.checks.causes import functions_behind, is_settled, sure_slip
from cardtable.checks.exercise import Part
from cardtable.checks.marking import Result, mark
from cardtable.checks.mistake import Fatal, Illegal, Mistake
from cardtable.checks.trial import Trial
from cardtable.slips.edits import Edit, edits_of
from cardtable.slips.watching import Watch

SECONDS = 2.5  # of processor time, for trying changes
STEPS = 3000  # for one call: many a change makes a loop endless
NOTHING_HAPPENED = {"rebinds", "passes", "prints_nothing", "no_refill", "head_stays", "other_unchanged", "no_turn"}
NOTHING_HAPPENED |= {
    "hand_stays_empty",
    "misses_the_win",
    "no_switch",
    "turn_stays",
    "loses_the_taken_card",
    "leaves_several",
}


def with_cause(bench: Bench, result: Result) -> Result:
    """The result, with a better cause if a run shows one. Whatever goes wrong in the search, the mark stands."""
    with suppress(Exception):
        return inquire(bench, result, SECONDS)
    return result


def inquire(bench: Bench, result: Result, seconds: float) -> Result:
    mistake = result.mistake
    parts = [part for part in result.exercise.parts if part.rule == result.rule]
    if not (mistake and parts) or is_settled(mistake) or (isinstance(mistake, Fatal) and not mistake.raised):
        return result
    start = partial(Trial, bench.run, result.exercise, bars=result.bars, deadline=monotonic() + 3 * seconds)
    # The kit's helpers say what they take and give, so they are used wherever they lead to the same result
    needs_own = result.kept_own and (result.exercise.bars or mark(start(False), result.points) != result)
    trial = start(bool(needs_own))
    if sure_slip(trial, mistake):
        return result
    with replaced(bench, "steps", STEPS):
        cause = _mismatch(trial, parts[0]) or _mending(bench, trial, parts[0], result, seconds)
        cause = cause or result.clue or _course_of(trial, mistake)
    return replace(result, clue=cause)


def _passes(trial: Trial, part: Part) -> bool:
    try:
        trial.restart()
        part.test(trial)
    except Mistake:
        return False
    return True


def _mismatch(trial: Trial, part: Part) -> str:
    with Watch().on() as watch:
        _passes(trial, part)
    return watch.mismatch()


def _course_of(trial: Trial, mistake: Mistake) -> str:
    """What the failing example does, if it is one call that needs nobody to type or click."""
    labels = [label for label, _ in mistake.facts]
    if not mistake.example or trial.exercise.contest or mistake.raised or "Then type" in labels:
        return ""
    setup, _, call = mistake.example.rpartition("\n")
    if call.startswith("cardtable.") or "(" not in call:
        return ""
    trial.restart()
    trial.run(run_lines, setup or "None", ())
    with Watch().on() as watch:
        error = trial.run(run_lines, call, ())["error"]
    if error:
        return ""
    if mistake.name in NOTHING_HAPPENED:
        return watch.idle_loop() or watch.idle_branch()
    return watch.ending() if "Your result" in labels else ""


def _mending(bench: Bench, trial: Trial, part: Part, result: Result, seconds: float) -> str:
    """The fault that one small change would mend. The change itself is left for the student to find."""
    exercise = result.exercise
    is_free = exercise.contest or exercise.is_open_ended
    if exercise.bars or not result.mistake or (is_free and isinstance(result.mistake, Illegal)):
        return ""
    end = process_time() + seconds
    mending: list[Edit] = []
    partly = ""
    for name, code, edit in _changes(trial, result.mistake):
        if process_time() > end or (mending and not (mending[0].nudged and edit.nudged)):
            break
        changed = trial.through(_with_code(bench, name, code))
        if (is_free and edit.is_blunt) or not _passes(changed, part):
            continue
        if all(_passes(changed, each) for each in exercise.parts):
            mending.append(edit)
        elif edit.nudged.startswith("`range("):  # other changes get past one part by accident too often
            partly = partly or f"{edit.fault} With that put right, this case passes."
    return _verdict(mending) if mending else partly


def _verdict(mending: list[Edit]) -> str:
    first, *others = mending
    codes = [edit.nudged.rpartition(" on line")[0].strip("`") for edit in mending]
    for other, code in zip(others, codes[1:], strict=True):
        if code not in codes[0] and codes[0] not in code:
            return f"{first.nudged} and {other.nudged} are out of step: with either one changed, every case passes."
    return f"{first.fault} With that put right, every case passes."


def _changes(trial: Trial, mistake: Mistake) -> Iterator[tuple[str, CodeType, Edit]]:
    exercise = trial.exercise
    told = " ".join([*(part.rule for part in exercise.parts), *exercise.words.mistakes.values()])
    words = sorted(set(re.findall(r'"([a-z]+)"', told)))
    others = [name for function in exercise.functions if function.optional for name in function.names]
    others += [name for name in trial.names if name.startswith("test_")]  # a test is not mended by passing
    for name, function in functions_behind(trial, mistake).items():
        for edit in [] if name in others else edits_of(function, words):
            with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
                tree: Any = add_steps(ast.parse(edit.source))
                code = next(
                    each for each in compile(tree, "<changed>", "exec").co_consts if isinstance(each, CodeType)
                )
                if not code.co_freevars:
                    yield name, code, edit


def _with_code(bench: Bench, name: str, code: CodeType) -> Callable[..., Any]:
    """A way to run probes, on which each fresh copy of a function has this code. The notebook's is not touched."""

    def run(probe: Callable[..., Any], *args: Any) -> Any:
        seen = bench.run(probe, *args)
        if probe is probes.restart:
            for function in (
                each for known in bench.program.reached for each in functions_of(bench.namespace[known])
            ):
                is_a_copy = function.__globals__ is bench.namespace and not function.__closure__
                if is_a_copy and function.__code__.co_qualname == name:
                    function.__code__ = code
        return seen

    return run
