"""From an exercise and a student's code to a mark."""

import sys
from dataclasses import dataclass, field, replace
from math import isfinite
from time import monotonic
from typing import Any

from cardtable.bench.bench import Run
from cardtable.bench.tracing import Trace
from cardtable.checks.causes import cause_in_the_text
from cardtable.checks.constructs import DEMANDS, named_by
from cardtable.checks.exercise import Bars, Exercise
from cardtable.checks.mistake import Fatal, Mistake
from cardtable.checks.played import Played
from cardtable.checks.trial import PRACTICE_SEED, Archive, Trial

BROKEN_CHECK = "broken_check"  # the name of a mistake that is the instructor's
SECONDS = 22  # for a whole check, so that one last call still ends before nbgrader's limit of 30
if sys.platform == "emscripten":  # a browser's Python is slower, and should still give the same mark
    SECONDS = 120


@dataclass(frozen=True)
class Result:
    exercise: Exercise
    points: float
    share: float  # of the points, from 0 to 1
    mistake: Mistake | None = None  # the first one
    rule: str = ""  # what the mistake broke
    measured: tuple[str, ...] = ()
    stood_in: tuple[str, ...] = ()  # the student's helpers, if it made a difference that the kit's replaced them
    games: list[Played[Any]] = field(default_factory=list, compare=False, repr=False)  # what a tiered check counted
    bars: Bars = field(default_factory=dict)
    kept_own: bool = field(default=False, compare=False)  # the mark was earned with the student's own helpers
    clue: str = ""  # the mistake's cause, if the code shows one
    own_helpers: tuple[str, ...] = field(default=(), compare=False)  # the student's, that the answer calls
    unsteady: str = field(default="", compare=False)  # what it reads that no seed can pin down, such as a clock
    trace: Trace | None = field(default=None, compare=False, repr=False)  # of the case that failed

    @property
    def score(self) -> float:
        return self.points if self.share >= 1 else min(round(self.points * self.share, 2), self.points)


def judge(
    run: Run,
    exercise: Exercise,
    points: float,
    bars: Bars,
    seed: int = PRACTICE_SEED,
    seconds: float = SECONDS,
    archive: Archive | None = None,
) -> Result:
    """Mark one exercise. Checks of code that has not changed between them may share an `archive` of games."""
    validate(exercise, points, bars)
    deadline = monotonic() + seconds
    trial = Trial(run, exercise, False, seed, bars, deadline, archive)
    result = mark(trial, points)
    if not (result.mistake and trial.own_helpers):
        return result
    # The answer may rely on something extra that the student's own helper does, and that is no fault.
    with_own = mark(Trial(run, exercise, True, seed, bars, deadline, archive), points)
    if (with_own.share, _played_through(with_own)) > (result.share, _played_through(result)) or with_own == result:
        return with_own
    return replace(result, stood_in=tuple(trial.own_helpers))


def _played_through(result: Result) -> bool:
    """Between equal marks, a forfeit that only the kit's helper causes must not be shown as the student's."""
    return bool(result.games) and not any(played.forfeit for played in result.games)


def validate(exercise: Exercise, points: object, bars: Bars) -> None:
    """Refuse arguments of `check` that could not end in a sound mark."""
    if not (_is_number(points) and isinstance(points, int | float) and points >= 0):
        raise ValueError(f"points must be a number, 0 or more, not {points!r}.")
    for name, value in bars.items():
        if name in DEMANDS:
            named_by(name, value)
            continue
        if name not in exercise.bars:
            takes = ", ".join(["points", *exercise.bars, *DEMANDS])
            raise ValueError(f"{exercise.name} has no {name!r}. It takes: {takes}.")
        validate_bars(name, value, exercise.bars[name] or {5: 0.8})


def validate_bars(name: str, value: Any, default: dict[Any, Any]) -> None:
    if not (isinstance(value, dict) and value and all(map(_is_number, [*value, *value.values()]))):
        raise ValueError(f"{name} must map numbers to numbers, as in {default}, not {value!r}.")
    if name != "bars":
        best = max(value.values())
        reaches_full_marks = best == 1 or (best < 1 and max(default.values()) < 1)
        if min(value.values()) < 0 or not reaches_full_marks:
            raise ValueError(f"{name} give shares of the points, from 0 up to 1 for the best, as in {default}.")
    elif value.keys() != default.keys():
        raise ValueError(f"{name} must have the same keys as {default}, not {value!r}.")


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and isfinite(value)


def mark(trial: Trial, points: float) -> Result:
    """Try each part of the exercise."""
    exercise = trial.exercise
    earned, measured = 0.0, []
    mistakes: list[tuple[Mistake, str]] = []
    for part in exercise.parts:
        try:
            trial.require_functions()
            trial.require_constructs()
            trial.restart()
            measured.append(part.test(trial))
            earned += part.weight
        except Mistake as mistake:
            if mistake.name == BROKEN_CHECK:  # it must not hide behind an earlier mistake
                mistakes = [(mistake, "")]
                break
            mistake.replay = mistake.replay or trial.replay()
            mistakes.append((mistake, part.rule))
            earned += part.weight * mistake.share
            if isinstance(mistake, Fatal) or not earned:
                break
    first, rule = mistakes[0] if mistakes else (None, "")
    share = earned / sum(part.weight for part in exercise.parts)
    return Result(
        exercise,
        points,
        share,
        first,
        rule,
        measured=tuple(filter(None, measured)),
        games=trial.games,
        bars=trial.bars,
        kept_own=trial.keep_own,
        clue=cause_in_the_text(trial, first) if first else "",
        own_helpers=tuple(trial.own_helpers),
        unsteady=trial.unsteady,
    )
