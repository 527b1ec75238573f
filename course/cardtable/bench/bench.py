"""Runs a student's functions under the guard, and keeps their effects away from the notebook."""

import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import Any

from cardtable.bench.console import REAL_SEED, REAL_SLEEP, Console, do_nothing
from cardtable.bench.copies import Namespace, Program, functions_of
from cardtable.bench.guard import Stop, guard
from cardtable.bench.helpers import HELPERS
from cardtable.bench.history import Workspace
from cardtable.bench.plain import Error, Plain, describe_error
from cardtable.bench.probes import PROBES

STEPS = 200_000  # for one call; a model answer needs at most a few hundred
SECONDS = 3  # of processor time for one call, for an endless loop whose steps are slow
KIT_ANSWERS = tuple(f"cardtable.{part}" for part in ("games", "bench.helpers", "bench.classes", "lessons"))


class Bench:
    """Open it with `with bench.open():`, then `run` probes on it, starting with "load"."""

    program: Program

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.console = Console()
        self.namespace: Namespace = {}
        self.last_result: object = None
        self._lent: set[object] = set()
        self._calls = 0

    @contextmanager
    def open(self) -> Iterator["Bench"]:
        seconds = guard.seconds
        try:
            with self.console.installed():
                yield self
        finally:
            guard.allow(float("inf"), seconds)

    def run(self, probe: str, *args: Plain) -> Plain:
        """The one way in. Only plain data goes in and comes out, so the caller may be another process."""
        return PROBES[probe](self, *args)

    def load(self, functions: Sequence[str], helpers: Sequence[str], keep_own: bool) -> Namespace:
        """Freeze these functions, with the kit's `helpers`. Returns the notebook's values, as they were."""
        own = self.workspace.values_for(functions)
        values = {name: _harmless(value) for name, value in own.items()}
        values |= {"exit": sys.exit, "quit": sys.exit}  # in a notebook, these would shut the kernel down
        for name in helpers:
            if not (keep_own and callable(own.get(name))):
                values[name] = _standing_in(HELPERS[name], own.get(name))
        self._lent = {function.__code__ for name in helpers for function in functions_of(HELPERS[name])}
        self._calls = 0
        self.program = Program(functions, values, self.workspace.namespace)
        return own

    def attempt(
        self, function: str | Callable[..., Any], args: Sequence[Any], typed: Sequence[str] | None = None
    ) -> tuple[Any, Error | None]:
        """Call a function, or the student's of that name. Returns its result, and the error if there was one."""
        self.console.begin(typed)
        self._calls += 1
        watched = self._calls < 100 or self._calls % 64 == 0  # watching every call would be too slow
        result, error = None, None
        guard.allow(STEPS, SECONDS)
        try:
            called = self.namespace[function] if isinstance(function, str) else function
            result = self._watch(called, args) if watched else called(*args)
        except KeyboardInterrupt:
            raise
        except BaseException as raised:
            error = raised
        error = guard.stopped or error  # a stop counts even if a bare `except:` swallowed it
        if error is None:
            return result, None
        cause = error.args[0] if isinstance(error, Stop) else type(error).__name__
        return None, describe_error(cause, error, self.namespace, self.workspace.namespace)

    def _watch(self, function: Callable[..., Any], args: Sequence[Any]) -> Any:
        """Call a function, and stop it if it hands its work to the kit's own rules or bots."""

        def on_event(frame: FrameType, event: str, arg: object) -> None:
            if event == "call" and _module(frame).startswith(KIT_ANSWERS) and frame.f_code not in self._lent:
                caller = frame.f_back
                if caller is here or not _module(caller).startswith("cardtable."):
                    guard.stop("uses_the_kit")

        here, profiler = sys._getframe(), sys.getprofile()
        sys.setprofile(on_event)
        try:
            return function(*args)
        finally:
            sys.setprofile(profiler)


def _module(frame: FrameType | None) -> str:
    return str(frame.f_globals.get("__name__")) if frame else ""


def _harmless(value: object) -> object:
    """`from time import sleep` took the real function before the console could replace it."""
    return do_nothing if value is REAL_SLEEP or value is REAL_SEED else value


def _standing_in(helper: Callable[..., Any], own: object) -> Callable[..., Any]:
    """The kit's helper, answering also to the names that the student gave to its parameters."""
    if own is helper or not inspect.isfunction(own):
        return helper
    names = dict(zip(own.__code__.co_varnames, inspect.signature(helper).parameters, strict=False))
    if list(names) == list(names.values()):
        return helper

    def stand_in(*args: object, **keywords: object) -> object:
        if keywords:
            keywords = {names.get(name, name): value for name, value in keywords.items()}
        return helper(*args, **keywords)

    return stand_in
