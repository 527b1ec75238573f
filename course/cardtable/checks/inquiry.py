"""Looks further for a failing check's cause, by running the student's code again: watched, and with small changes.

The mark is settled by then. The search is bounded by a count, so that it finds the same on any machine.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from math import inf
from time import monotonic
from typing import Any

from cardtable.bench import probes
from cardtable.bench.bench import Run
from cardtable.bench.experiments import briefly, restart_changed, watch
from cardtable.bench.objects import run_lines
from cardtable.checks.causes import functions_behind, is_settled, sure_slip
from cardtable.checks.exercise import Part
from cardtable.checks.marking import Result
from cardtable.checks.mistake import Fatal, Mistake
from cardtable.checks.trial import Trial
from cardtable.slips.edits import Edit, edits_of

EFFORT = 600_000  # steps of the student's code, and characters of changed code and of what was seen
LONGEST = 600  # characters of a cause, which may come from the student's process
NOTHING_HAPPENED = {"rebinds", "passes", "prints_nothing", "no_refill", "head_stays", "other_unchanged", "no_turn"}
NOTHING_HAPPENED |= {"hand_stays_empty", "misses_the_win", "no_switch", "turn_stays", "loses_the_taken_card"}
NOTHING_HAPPENED |= {"leaves_several"}


class Exhausted(Exception):
    """The search is over. Unlike a Mistake, no check can take this for the student's doing."""


@dataclass
class Search:
    run: Run
    deadline: float
    effort: float

    def ask(self, probe: Callable[..., Any], /, *args: Any, **none: Any) -> Any:
        if self.effort < 0 or monotonic() > self.deadline:
            raise Exhausted
        try:
            seen, steps = self.run(briefly, probe, args)
        except Fatal:  # the child has ended, and what it had loaded is gone
            raise Exhausted from None
        self.effort -= max(steps, 0) + len(repr(seen))
        return seen

    def ask_changed(self, name: str, edit: Edit, probe: Callable[..., Any], /, *args: Any, **none: Any) -> Any:
        if probe is probes.restart:
            return self.ask(restart_changed, *args, name, edit.source)
        return self.ask(probe, *args)


def with_cause(run: Run, result: Result, seed: int, deadline: float = inf) -> Result:
    """The result, with a better cause if a run shows one. Whatever goes wrong in the search, the mark stands."""
    with suppress(Exception):
        return replace(result, clue=cause_of(Search(run, deadline, EFFORT), result, seed)[:LONGEST])
    return result


def cause_of(search: Search, result: Result, seed: int) -> str:
    mistake = result.mistake
    parts = [part for part in result.exercise.parts if part.rule == result.rule]
    if not (mistake and mistake.replay and parts) or is_settled(mistake):
        return result.clue
    if mistake.name == "no_extra_credit" or (isinstance(mistake, Fatal) and not mistake.raised):
        return result.clue
    if sure_slip(Trial(search.ask, result.exercise, result.kept_own), mistake):
        return result.clue
    start = partial(Trial, search.ask, result.exercise, seed=seed, bars=result.bars)
    # The kit's helpers say what they take and give, so they are used wherever they lead to the same result
    needs_own = result.kept_own and (result.exercise.bars or _failure(start(False), parts[0]) != mistake.name)
    trial = start(bool(needs_own))
    before, case = mistake.replay.before, mistake.replay.moment
    if "Then click" in dict(mistake.facts):  # every click so far belongs to the case
        before, case = [], [*before, *case]
    mismatch = search.run(watch, before, case)["mismatch"]
    course = _course_of(search, trial, mistake)
    return str(mismatch or _mending(search, trial, parts[0], result) or result.clue or course)


def _failure(trial: Trial, part: Part) -> str:
    """The name of the part's mistake, or "" if it passes."""
    try:
        trial.restart()
        part.test(trial)
    except Mistake as mistake:
        return mistake.name
    return ""


def _course_of(search: Search, trial: Trial, mistake: Mistake) -> str:
    """What the failing example does, if it is one call that needs nobody to type or click."""
    labels = [label for label, _ in mistake.facts]
    if not mistake.example or trial.exercise.contest or mistake.raised or "Then type" in labels:
        return ""
    setup, _, call = mistake.example.rpartition("\n")
    if call.startswith("cardtable.") or "(" not in call:
        return ""
    trial.restart()
    trial.run(run_lines, setup or "None", ())
    wanted = re.findall(r"Expected (?:\w+\.)?(\w+)", "\n".join(label for label in labels if "result" not in label))
    seen = search.run(watch, [], [(run_lines, (call, ()))], "".join(wanted[:1]))
    return seen["idle"] if mistake.name in NOTHING_HAPPENED else seen["ending"] if "Your result" in labels else ""


def _mending(search: Search, trial: Trial, part: Part, result: Result) -> str:
    """The small change that passes. It may pass by luck, so it is told as a trial and never as the fault."""
    exercise = result.exercise
    is_free = exercise.is_open_ended
    if exercise.bars or exercise.contest or not result.mistake or (is_free and result.mistake.raised):
        return ""  # many a change makes a strategy legal, or steers it round an error, and mends nothing
    mending: list[Edit] = []
    partly, sources = "", set()
    with suppress(Exhausted):
        for name, edit in _changes(trial, result.mistake):
            search.effort -= len(edit.source)
            if search.effort < 0 or (mending and not (mending[0].nudged and edit.nudged)):
                break
            if (is_free and edit.is_blunt) or edit.source in sources:
                continue
            sources.add(edit.source)
            changed = trial.through(partial(search.ask_changed, name, edit))
            if _failure(changed, part):
                continue
            if is_free:  # its other parts may play hundreds of games
                return f"{edit.tried}, this case passes."
            passed = _parts_passed(changed, part)
            if passed == exercise.parts:
                mending.append(edit)
            elif edit.is_telling and part in passed and (edit.nudged or len(passed) > 1):  # one may be luck
                partly = partly or f"{edit.tried}, this case passes."
    return _verdict(mending) if mending else partly


def _parts_passed(trial: Trial, known: Part) -> list[Part]:
    """Up to the first that fails. One is `known` to pass."""
    return list(takewhile(lambda part: part is known or not _failure(trial, part), trial.exercise.parts))


def _verdict(mending: list[Edit]) -> str:
    first, *others = mending
    codes = [edit.nudged.rpartition(" on line")[0].strip("`") for edit in mending]
    for other, code in zip(others, codes[1:], strict=True):
        if code not in codes[0] and codes[0] not in code:
            return f"With a small change to either {first.nudged} or {other.nudged}, every case passes."
    return f"{first.tried}, every case passes."


def _changes(trial: Trial, mistake: Mistake) -> Iterator[tuple[str, Edit]]:
    exercise = trial.exercise
    told = " ".join([*(part.rule for part in exercise.parts), *exercise.words.mistakes.values()])
    words = sorted(set(re.findall(r'"([a-z]+)"', told)))
    others = [name for function in exercise.functions if function.optional for name in function.names]
    others += [name for name in trial.names if name.startswith("test_")]  # a test is not mended by passing
    for name, function in functions_behind(trial, mistake).items():
        for edit in [] if name in others else edits_of(function, words):
            yield name, edit
