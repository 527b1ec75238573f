"""A check's handle on the student's code."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field
from math import inf
from random import Random
from time import monotonic
from typing import Any, Concatenate

from cardtable.bench import probes
from cardtable.bench.bench import Arguments, Bench, Run, Seen
from cardtable.bench.plain import Error, Plain
from cardtable.bench.retracing import Request
from cardtable.checks.call import Call
from cardtable.checks.constructs import DEMANDS, constructs_in, enforce
from cardtable.checks.exercise import Bars, Exercise, Function
from cardtable.checks.mistake import RUNAWAYS, Fatal, Mistake, Replay, error_facts
from cardtable.checks.played import Played

PRACTICE_SEED = 1
MAX_RUNAWAYS = 3  # each takes a moment to stop, so 500 of them would not end in time


@dataclass
class Archive:
    """The games that the grader's checks of one code share, and its way to play many of them at once."""

    in_lockstep: Callable[[Run, Sequence[Callable[[Run], Any]]], list[Any] | None]
    games: dict[object, dict[Any, Played[Any]]] = field(default_factory=dict)  # by series and by deal


class Trial:
    """One exercise, tried on one student's code. An error in that code comes out as a Mistake.

    With `keep_own`, the student's helpers are called where they have written any, and not the kit's.
    """

    def __init__(
        self,
        run: Run,
        exercise: Exercise,
        keep_own: bool,
        seed: int = PRACTICE_SEED,
        bars: Bars | None = None,
        deadline: float = inf,
        archive: Archive | None = None,
    ) -> None:
        self.aside = run  # for what is no part of a replay
        self.requests: list[Request] = []  # since the memory was last fresh
        self.exercise = exercise
        self.keep_own = keep_own
        self.seed = seed
        self.bars = exercise.bars | (bars or {})
        self.deadline = deadline
        self.archive = archive
        self.rng = Random(f"{seed}/{exercise.name}")
        self.games: list[Played[Any]] = []  # that a tiered check counted
        self._runaways = 0
        self._loaded = run(probes.load, exercise.names, exercise.helpers, keep_own)
        self.own_helpers = self._loaded["own_helpers"]
        self.unsteady = self._loaded["unsteady"]
        self.code = self._loaded["code"]
        self.borrowed = self._loaded["borrowed"]
        self.withdrawn = self._loaded["withdrawn"]
        self.names = [self._name_of(function) for function in exercise.functions]

    def run(
        self,
        probe: Callable[Concatenate[Bench, Arguments], Seen],
        /,
        *args: Arguments.args,
        **none: Arguments.kwargs,
    ) -> Seen:
        self.requests.append((probe, args))
        return self.aside(probe, *args, **none)

    def replay(self, count: int = 1, words: str = "") -> Replay:
        """Of the latest requests."""
        return Replay(self.requests[:-count], self.requests[-count:], words)

    def _name_of(self, function: Function) -> str:
        """The student's spelling of a function's name, or "" if it is missing. A stub gives way to an answer."""
        written = [name for name in function.names if name in self._loaded["sources"]]
        return min(written, key=lambda name: name in self._loaded["stubs"], default="")

    @property
    def source(self) -> str:
        """The code as text. It may help to name a mistake, but never decides a mark."""
        return "\n".join(self._loaded["sources"].values())

    def through(self, run: Run) -> "Trial":
        """The trial afresh, with another way to run what it has loaded."""
        trial = copy(self)
        trial.aside, trial.rng, trial.requests, trial._runaways = run, Random(self.seed), [], 0
        return trial

    def require_functions(self) -> None:
        if self._loaded["kit"]:
            raise Fatal("uses_the_kit", facts=[("It uses", self._loaded["kit"])])
        for function, name in zip(self.exercise.functions, self.names, strict=True):
            if function.optional:
                continue
            unreadable = self._loaded["unreadable"].get(name or function.names[0])
            if unreadable and name in ("", *self._loaded["stubs"]):
                raise Fatal("unreadable", facts=error_facts(unreadable), seen=unreadable["seen"])
            if not name:
                raise Fatal("not_defined", facts=[("Missing", f"def {function.names[0]}")])

    def require_constructs(self) -> None:
        """Those that the check's cell asks for or rules out, once the answer has been begun."""
        if self.bars.keys() & DEMANDS and not set(self.names) & set(self._loaded["stubs"]):
            enforce(self.bars, self.run(constructs_in))

    def restart(self, seed: int | None = 0) -> None:
        """Give the code a fresh memory. Never pass a deal's seed: the code could work the cards out from it."""
        self.requests = []
        self.run(probes.restart, seed)

    def call(self, *args: Plain, typed: Sequence[str] | None = None) -> Call:
        """Call the exercise's function."""
        seen = self.run(probes.call, self.names[0], args, typed)
        return self.accept(Call(self.names[0], self.exercise.functions[0].parameters, args, typed or (), seen))

    def accept(self, call: Call) -> Call:
        """The call, if it ended without an error and there is time left."""
        call.requests = self.requests, len(self.requests)
        error = call.seen["error"]
        if error:
            raise self.failure(error, call.mistake(error["name"]))
        self.mind_the_time()
        return call

    def mind_the_time(self) -> None:
        if monotonic() > self.deadline:
            raise Fatal("too_slow")

    def failure(self, error: Error, case: Mistake) -> Mistake:
        """The mistake for an error, which ends the check if trying on would be no use."""
        mistake = mistake_of(error, case)
        self._runaways += mistake.name in RUNAWAYS
        if self._runaways >= MAX_RUNAWAYS:
            return Fatal(**vars(mistake))
        return mistake


def mistake_of(error: Error, case: Mistake) -> Mistake:
    """An error in the student's code, explained. The `case` has the example and the facts of the call."""
    name = _cause_of(error)
    if name == "not_started":
        return Mistake(name, facts=[("Still to write", error["function"])])
    return Mistake(
        name, case.example, case.facts + error_facts(error), replay=case.replay, raised=True, seen=error["seen"]
    )


def _cause_of(error: Error) -> str:
    """A name for an error: its type, unless the message says more."""
    name, message = error["name"], error["message"]
    if name == "NotImplementedError":
        return "placeholder_left" if error["is_left_over"] else "not_started"
    if name == "TypeError" and not error["line"] and "argument" in message:
        return "wrong_parameters"
    if "'NoneType'" in message:
        return "uses_none"
    if error["in_a_helper"] and name in ("TypeError", "KeyError", "AttributeError"):
        return "bad_arguments"
    if name == "TypeError" and "'str'" in message and "'int'" in message:
        return "text_and_number"
    return name
