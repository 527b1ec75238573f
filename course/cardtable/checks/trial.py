"""A check's handle on the student's code."""

from collections.abc import Callable, Sequence
from random import Random
from time import monotonic
from typing import Any, TypeVar, cast

from cardtable.bench.plain import Error, Plain
from cardtable.checks.call import Call
from cardtable.checks.clues import clue_in
from cardtable.checks.exercise import Exercise, Function
from cardtable.checks.mistake import RUNAWAYS, Fatal, Mistake, error_facts

Run = Callable[..., Plain]  # run(probe, *plain_args), as `Bench.run`
Outcome = TypeVar("Outcome")

MAX_RUNAWAYS = 3  # each takes a moment to stop, so 500 of them would not end in time


class Trial:
    """One exercise, tried on one student's code. An error in that code comes out as a Mistake."""

    def __init__(
        self,
        run: Run,
        exercise: Exercise,
        seed: int,
        bars: dict[str, Any],
        deadline: float,
        keep_own: bool,
        played: dict[Any, Any] | None = None,
    ) -> None:
        self.run = run
        self.exercise = exercise
        self.seed = seed
        self.bars = exercise.bars | bars
        self.deadline = deadline
        self.rng = Random(f"{seed}/{exercise.name}")
        self.games: list[Any] = []  # the outcomes that a tiered check counted
        self.played = played
        self._keep_own = keep_own
        self._runaways = 0
        names = [name for function in exercise.functions for name in function.names]
        self._loaded = run("load", names, list(exercise.helpers), keep_own)
        self.own_helpers: list[str] = self._loaded["own_helpers"]
        self.names = [self._name_of(function) for function in exercise.functions]

    def _name_of(self, function: Function) -> str:
        """The student's spelling of a function's name, or "" if it is missing. A stub gives way to an answer."""
        sources = self._loaded["sources"]
        written = [name for name in function.names if name in sources]
        return min(written, key=lambda name: _is_stub(sources[name]), default="")

    @property
    def source(self) -> str:
        """The code as text. It may help to name a mistake, but never decides a mark."""
        return "\n".join(self._loaded["sources"].values())

    @property
    def clue(self) -> str:
        sources = self._loaded["sources"]
        functions = [*self.exercise.helpers, *(name.rpartition(".")[2] for name in sources)]
        return clue_in(sources.values(), functions, self._loaded["borrowed"])

    def require_functions(self) -> None:
        for function, name in zip(self.exercise.functions, self.names, strict=True):
            if function.optional:
                continue
            unreadable = self._loaded["unreadable"].get(name or function.names[0])
            if unreadable and (
                not name or _is_stub(self._loaded["sources"][name]) or name in self._loaded["withdrawn"]
            ):
                raise Fatal("unreadable", facts=error_facts(unreadable))
            if not name:
                raise Fatal("not_defined", facts=[("Missing", f"def {function.names[0]}")])

    def restart(self, seed: int = 0) -> None:
        """Give the code a fresh memory. Never pass a deal's seed: the code could work the cards out from it."""
        self.run("restart", seed)

    def play_once(self, play: Callable[["Trial", Any], Outcome], number: int, deal: object) -> Outcome:
        """Play a game on a fresh memory, unless another check of the same code has played it already."""
        game = (play, number, deal, self._keep_own)
        if self.played is not None and game in self.played:
            return cast(Outcome, self.played[game])
        self.restart(number)
        outcome = play(self, deal)
        if self.played is not None:
            self.played[game] = outcome
        return outcome

    def call(self, *args: Plain, typed: Sequence[str] | None = None) -> Call:
        """Call the exercise's function."""
        seen = self.run("call", self.names[0], args, typed)
        return self.accept(Call(self.names[0], self.exercise.functions[0].parameters, args, typed or (), seen))

    def accept(self, call: Call) -> Call:
        """The call, if it ended without an error and there is time left."""
        if error := call.seen["error"]:
            raise self.failure(error, call.mistake(error["name"]))
        self.mind_the_time()
        return call

    def mind_the_time(self) -> None:
        if monotonic() > self.deadline:
            raise Fatal("too_slow")

    def failure(self, error: Error, mistake: Mistake) -> Mistake:
        name = cause_of(error, self._loaded["sources"].get(error["function"], ""))
        if name == "not_started":
            return Mistake(name, facts=[("Still to write", error["function"])])
        self._runaways += name in RUNAWAYS
        fatal = name == "uses_the_kit" or self._runaways >= MAX_RUNAWAYS
        return (Fatal if fatal else Mistake)(name, mistake.example, mistake.facts + error_facts(error))


def cause_of(error: Error, source: str) -> str:
    """A name for an error: its type, unless the message says more."""
    name, message = error["name"], error["message"]
    if name == "NotImplementedError":
        return "placeholder_left" if _has_code_above_stub(source) else "not_started"
    if name == "TypeError" and not error["line"] and "argument" in message:
        return "wrong_parameters"
    if "'NoneType'" in message:
        return "uses_none"
    if error["in_a_helper"] and name in ("TypeError", "KeyError", "AttributeError"):
        return "bad_arguments"
    if name == "TypeError" and "'str'" in message and "'int'" in message:
        return "text_and_number"
    return name


def _is_stub(source: str) -> bool:
    return "raise NotImplementedError" in source


def _has_code_above_stub(source: str) -> bool:
    """nbgrader's stub is a comment, then a `raise`. Any other line before the `raise` is the student's."""
    above = source.partition("raise NotImplementedError")[0].strip().rpartition("\n")[2].strip()
    return bool(above) and not above.startswith(("#", "def ")) and not above.endswith('"""')
