"""Runs a student's functions under the guard, and keeps their effects away from the notebook."""

import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from cardtable.bench.chance import REAL_SEED
from cardtable.bench.code import is_the_kits
from cardtable.bench.console import REAL_SLEEP, Console, do_nothing
from cardtable.bench.copies import Namespace, Program
from cardtable.bench.guard import guard
from cardtable.bench.history import Helpers, History, Names
from cardtable.bench.plain import Error, describe_error

STEPS = 200_000  # for one call; a model answer needs at most a few hundred
SECONDS = 3  # of processor time for one call, for an endless loop whose steps are slow

Arguments = ParamSpec("Arguments")
Seen = TypeVar("Seen")


class Run(Protocol):
    """`Bench.run`, or the same on a bench in another process. A probe is a function of the bench."""

    def __call__(
        self,
        probe: Callable[Concatenate["Bench", Arguments], Seen],
        /,
        *args: Arguments.args,
        **none: Arguments.kwargs,
    ) -> Seen: ...


class Bench:
    """Open it with `with bench.open():`, then `run` probes on it, starting with `load`."""

    program: Program

    def __init__(self, history: History) -> None:
        self.history = history
        self.console = Console()
        self.steps = STEPS
        self.namespace: Namespace = {}
        self.memories: dict[int, Namespace] = {}  # of games that are played at once
        self.last_result: object = None
        self.watcher: Callable[[], AbstractContextManager[None]] | None = None  # of each attempt

    @contextmanager
    def open(self) -> Iterator["Bench"]:
        seconds = guard.seconds
        try:
            with self.console.installed():
                yield self
        finally:
            guard.allow(float("inf"), seconds)

    def run(
        self,
        probe: Callable[Concatenate["Bench", Arguments], Seen],
        /,
        *args: Arguments.args,
        **none: Arguments.kwargs,
    ) -> Seen:
        """The one way in. Only plain data comes out, so the caller may be another process."""
        return probe(self, *args, **none)

    def load(self, functions: Sequence[str], helpers: Helpers, keep_own: bool) -> Names:
        """Freeze these functions, with the kit's `helpers`. Returns the notebook's names, as they were."""
        names = self.history.names_for(functions)
        own = names.values
        values = {name: _harmless(value) for name, value in own.items()}
        values |= {"exit": sys.exit, "quit": sys.exit}  # in a notebook, these would shut the kernel down
        for name, helper in helpers.items():
            if not (keep_own and callable(own.get(name))):
                values[name] = _standing_in(helper, own.get(name))
        self.program = Program(functions, values, self.history.namespace)
        return names

    def attempt(
        self, function: str | Callable[..., Any], args: Sequence[Any], typed: Sequence[str] | None = None
    ) -> tuple[Any, Error | None]:
        """Call a function, or the student's of that name. Returns its result, and the error if there was one."""
        self.console.begin(typed)
        result, error = None, None
        guard.allow(self.steps, SECONDS)
        try:
            called = self.namespace[function] if isinstance(function, str) else function
            if self.watcher:
                with self.watcher():
                    result = called(*args)
            else:
                result = called(*args)
        except KeyboardInterrupt:
            raise
        except BaseException as raised:
            error = raised
        error = error or guard.stopped
        if error is None:
            return result, None
        return None, describe_error(error, self.namespace, self.history.namespace)


def _harmless(value: object) -> object:
    """`from time import sleep` took the real function before the console could replace it."""
    return do_nothing if value is REAL_SLEEP or value is REAL_SEED else value


def _standing_in(helper: Callable[..., Any], own: object) -> Callable[..., Any]:
    """The kit's helper, answering also to the names that the student gave to its parameters."""
    if is_the_kits(own) or not inspect.isfunction(own):
        return helper
    names = dict(zip(own.__code__.co_varnames, inspect.signature(helper).parameters, strict=False))
    if list(names) == list(names.values()):
        return helper

    def stand_in(*args: object, **keywords: object) -> object:
        if keywords:
            keywords = {names.get(name, name): value for name, value in keywords.items()}
        return helper(*args, **keywords)

    return stand_in
