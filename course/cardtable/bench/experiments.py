"""Probes that look for the cause of a mistake, once the mark is settled."""

import ast
import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache
from types import CodeType
from typing import Any, TypedDict

from cardtable.bench.bench import Bench
from cardtable.bench.code import functions_of
from cardtable.bench.console import replaced
from cardtable.bench.guard import add_steps, guard
from cardtable.bench.probes import restart
from cardtable.bench.retracing import Request
from cardtable.slips.watching import Watch

STEPS = 3000  # for one call: many a change makes a loop endless


class Watched(TypedDict):
    """Each is a sentence, or empty."""

    mismatch: str
    idle: str
    ending: str


def watch(bench: Bench, before: Sequence[Request], case: Sequence[Request], unchanged: str = "") -> Watched:
    """Do again what other probes did, and say what the case shows. `unchanged` names what should have changed."""
    earlier, seen = Watch(), Watch()
    for watcher, requests in ((earlier, before), (seen, case)):
        with replaced(bench, "steps", STEPS), watcher.on():
            for probe, args in requests:
                probe(bench, *args)
    idle = seen.idle_loop() or seen.idle_branch(unchanged)
    return {"mismatch": seen.mismatch(earlier), "idle": idle, "ending": seen.ending()}


def briefly(bench: Bench, probe: Callable[..., Any], args: Sequence[Any]) -> tuple[Any, int]:
    """What another probe sees within a few steps, and how many its last call took."""
    with replaced(bench, "steps", STEPS):
        guard.steps = STEPS
        return probe(bench, *args), STEPS - int(guard.steps)


def restart_changed(bench: Bench, seed: int | None, name: str, source: str) -> None:
    """`restart`, with other code in the fresh copy of one function. The notebook's own is not touched."""
    restart(bench, seed)
    for known in bench.program.reached:
        for function in functions_of(bench.namespace[known]):
            is_a_copy = function.__globals__ is bench.namespace and not function.__closure__
            if is_a_copy and function.__code__.co_qualname == name:
                function.__code__ = _compiled(source) or function.__code__


@lru_cache(maxsize=1)
def _compiled(source: str) -> CodeType | None:
    tree: Any
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = add_steps(ast.parse(source))
            module = compile(tree, "<changed>", "exec")
    except SyntaxError:
        return None
    codes = [each for each in module.co_consts if isinstance(each, CodeType)]
    return next(code for code in codes if code.co_name == tree.body[0].name)
