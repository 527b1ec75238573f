"""Probes for many games at once, each on a memory of its own, where that gives just what one at a time would."""

import dis
import random
from collections.abc import Sequence
from time import monotonic
from types import CodeType, FunctionType
from typing import Any

from cardtable.bench.bench import Bench
from cardtable.bench.code import is_the_kits, names_used, nested_code
from cardtable.bench.copies import Copier
from cardtable.bench.probes import restart

WAYS_OUT = frozenset({"open", "eval", "exec", "globals", "__import__", "__builtins__"})


class Inspector(Copier):
    """Copies a program only to see whether it could reach anything that two copies would share."""

    reaches_out = False

    def _copy_object(self, value: object) -> object:
        self.reaches_out |= not (value is object or type(value) in (set, frozenset, range) or is_the_kits(value))
        return value

    def _copy_function(self, function: FunctionType) -> FunctionType:
        self.reaches_out |= _imports(function.__code__) or not WAYS_OUT.isdisjoint(names_used(function.__code__))
        return super()._copy_function(function)


def _imports(code: CodeType) -> bool:
    return any(dis.opmap["IMPORT_NAME"] in inner.co_code[::2] for inner in nested_code(code))


def shared_state(bench: Bench) -> int | None:
    """A sign of all that games could share, which is `random`, since a helper may shuffle.

    None unless the loaded code is made only of plain data, its own functions and classes, and the kit's helpers.
    """
    inspector = Inspector(bench.program.reached, bench.history.namespace, {})
    inspector.copy_names(bench.program.reached)
    return None if inspector.reaches_out or bench.history.attributes.left else hash(random.getstate())


def answer_round(bench: Bench, requests: Sequence[Sequence[Any]], seconds: float) -> list[Any] | None:
    """Each request has the number of a memory, a probe and its arguments. None if they take too long."""
    replies: list[Any] = []
    deadline = monotonic() + seconds
    for number, probe, *args in requests:
        if probe is restart:
            bench.memories[number] = bench.program.start()
            replies.append(None)
        else:
            bench.namespace = bench.memories[number]
            replies.append(probe(bench, *args))
        if monotonic() > deadline:
            return None
    return replies
