"""A check cell's `require=` and `forbid=`: the loops and the calls that an answer must have, or must not."""

import ast
import builtins
import dis
import linecache
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import FunctionType
from typing import Any

from cardtable.bench.bench import Bench
from cardtable.bench.code import functions_of, nested_code, source_of
from cardtable.bench.stubs import CANNOT_PARSE
from cardtable.checks.mistake import Fatal

DEMANDS = ("require", "forbid")
LOOPS = {"loop": "a loop", "for": "a for loop", "while": "a while loop"}


def named_by(demand: str, value: object) -> list[str]:
    """As people write them: `sorted()` means sorted, and `list.sort` means sort."""
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise ValueError(f'{demand} takes a list of names in quotes, as in {demand}=["loop"], not {value!r}.')
    for name in names:
        if not re.fullmatch(r"(\w*\.)*[^\W\d]\w*(\(\))?", name.strip()):
            raise ValueError(f'{demand} takes "loop", "for", "while" or the name of one function, not {name!r}.')
    return [name.strip().removesuffix("()").rpartition(".")[2] for name in names]


def enforce(demands: Mapping[str, Any], used: Mapping[str, str]) -> None:
    """`used` is what `constructs_in` found."""
    for name in named_by("forbid", demands.get("forbid", [])):
        if name in used:
            raise Fatal("forbidden", facts=[("Not allowed here", _in_words(name)), ("Your line", used[name])])
    for name in named_by("require", demands.get("require", [])):
        if name not in used:
            raise Fatal("required", facts=[("Needed here", _in_words(name))])


def _in_words(name: str) -> str:
    return LOOPS.get(name, f"a call of {name}")


def constructs_in(bench: Bench) -> dict[str, str]:
    """A probe. The loops and calls in the answer and in the student's functions that it uses, with their lines."""
    values = bench.program.reached
    found: dict[str, str] = {}
    for value in values.values():
        for function in functions_of(value):
            if function.__globals__ is bench.history.namespace:
                for name, line in [*_calls(function, values), *_loops(function)]:
                    found.setdefault(name, linecache.getline(function.__code__.co_filename, line).strip()[:200])
    return found


def _calls(function: FunctionType, values: Mapping[str, Any]) -> Iterator[tuple[str, int]]:
    """A function counts once it is named, as in `key=max`. A student's own variable or function `max` does not."""
    for default in function.__defaults__ or ():
        if callable(default):
            yield getattr(default, "__name__", ""), function.__code__.co_firstlineno
    steps = [step for code in nested_code(function.__code__) for step in dis.get_instructions(code)]
    for step in steps:
        name, line = step.argval, (step.positions and step.positions.lineno) or 0
        if step.opname not in ("LOAD_GLOBAL", "LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM"):
            continue
        if step.opname != "LOAD_GLOBAL" or name not in values:
            yield name, line
        elif callable(values[name]) and not (hasattr(builtins, name) and isinstance(values[name], FunctionType)):
            yield name, line
            yield getattr(values[name], "__name__", name), line  # as after `arrange = sorted`


def _loops(function: FunctionType) -> Iterator[tuple[str, int]]:
    """A comprehension is one, and a loop that holds only `pass` is not."""
    nodes: list[ast.AST] = []
    with suppress(*CANNOT_PARSE):
        source = source_of(function)
        tree = ast.parse(f"if 1:\n{source}" if source[:1].isspace() else f"\n{source}")  # a method is indented
        nodes = list(ast.walk(ast.increment_lineno(tree, function.__code__.co_firstlineno - 2)))
    for node in nodes:
        if isinstance(node, ast.comprehension):
            yield from (("loop", node.iter.lineno), ("for", node.iter.lineno))
        elif isinstance(node, ast.For | ast.While) and not all(isinstance(each, ast.Pass) for each in node.body):
            yield from (("loop", node.lineno), ("for" if isinstance(node, ast.For) else "while", node.lineno))
