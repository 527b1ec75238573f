"""Watches a student's code run, for what its text alone cannot show."""

import ast
import linecache
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from types import FrameType
from typing import Any

from cardtable.slips.calls import misfit
from cardtable.slips.phrases import UNKNOWN, at, described, is_what, quoted
from cardtable.slips.trees import always_leaves, around, own_nodes, parsed, value_of

MOST_LINES = 3000  # that are watched
MOST_LOOKS = 30  # at the values of one line
RESULTS = {str: "text", int: "a number", bool: "`True` or `False`"}


class Watch:
    def __init__(self) -> None:
        self.runs: Counter[ast.stmt] = Counter()  # by the outermost call's statements
        self.last: tuple[ast.stmt, ast.Module] | None = None  # of those
        self._lines: Counter[ast.stmt] = Counter()
        self._outermost: FrameType | None = None
        self._verdicts: dict[ast.AST, list[str]] = {}  # for a piece of code, what was wrong with it each time
        self._tested: dict[ast.stmt, str] = {}  # for an `if`, the values that it last saw

    @contextmanager
    def on(self) -> Iterator["Watch"]:
        tracer = sys.gettrace()
        sys.settrace(self._enter)
        try:
            yield self
        finally:
            sys.settrace(tracer)
            self._outermost = None

    def _enter(self, frame: FrameType, event: str, arg: object) -> Any:
        if _cell_of(frame).body:
            self._outermost = self._outermost or frame
            return self._step
        statement = frame.f_back and _statements(_cell_of(frame.f_back)).get(frame.f_back.f_lineno)
        if isinstance(statement, ast.Expr) and frame.f_back and _can_refuse(statement.value, frame):
            return partial(self._hear, statement, _given(statement.value, frame))
        return None

    def _hear(self, statement: ast.Expr, given: str, frame: FrameType, event: str, result: object) -> None:
        if event == "return":
            refusal = f"{at(statement)} returned `False`, and nothing looks at that answer{given}."
            self._verdicts.setdefault(statement, []).append(refusal if result is False else "")

    def _step(self, frame: FrameType, event: str, arg: object) -> Any:
        if self._lines.total() >= MOST_LINES:
            self.last = None
            sys.settrace(None)
            return None
        cell = _cell_of(frame)
        statement = _statements(cell).get(frame.f_lineno)
        if event != "line" or not statement or frame.f_code.co_name.startswith("<"):
            return self._step
        self._lines[statement] += 1
        if frame is self._outermost:
            self.runs[statement] += 1
            self.last = statement, cell
        if self._lines[statement] <= MOST_LOOKS:
            for node in _worth_a_look(statement):
                self._verdicts.setdefault(node, []).append(_verdict(node, frame, cell))
            if isinstance(statement, ast.If) and isinstance(statement.test, ast.Compare):
                self._tested[statement] = _values_in(statement.test, frame)
        return self._step

    def mismatch(self, earlier: "Watch") -> str:
        """A comparison, a call or an assignment that could not do its job with its values, any time that it ran."""
        for node, verdicts in self._verdicts.items():
            if all(verdicts + earlier._verdicts.get(node, [])):
                return verdicts[0]
        return ""

    def idle_loop(self) -> str:
        for node in self.runs:
            is_loop = isinstance(node, ast.For | ast.While)
            if is_loop and self.last and not any(self.runs[each] for each in own_nodes(node)):
                return f"In this example, the loop {at(node)} does not run a single round."
            if isinstance(node, ast.While) and self.last and (self.runs[node], self.runs[node.body[0]]) == (2, 1):
                return f"In this example, the loop {at(node)} stops after one round, when its test turns false."
        return ""

    def idle_branch(self, name: str) -> str:
        """The last `if` that was always false and whose lines mention this name, unless all they do is leave."""
        tests = [node for node in self.runs if isinstance(node, ast.If) and not self.runs[node.body[0]]]
        tests = [node for node in tests if not always_leaves(node.body[0]) and not node.orelse]
        tests = [node for node in tests if any(name in ast.unparse(each) for each in node.body)]
        for node in tests[-1:] if self.last else []:
            return f"In this example {at(node)} is false, so its lines are skipped{self._tested.get(node, '')}."
        return ""

    def ending(self) -> str:
        """How the one call that was watched came to its end."""
        if not self.last:
            return ""
        node, cell = self.last
        if not isinstance(node, ast.Return):
            return "In this example your function comes to its end without meeting a `return`."
        for loop in around(node, cell, ast.For | ast.While)[:1]:
            rounds = self.runs[loop.body[0]]
            return f"In this example {at(node)} ends the function, in round {rounds} of the loop."
        return ""


def _cell_of(frame: FrameType) -> ast.Module:
    """It is empty, unless the frame is of the student's code."""
    is_theirs = frame.f_globals.get("__name__") == "__main__"
    return parsed("".join(linecache.getlines(frame.f_code.co_filename)) if is_theirs else "")


def _can_refuse(call: ast.expr, callee: FrameType) -> bool:
    """Is this the frame of that very call, and does its function say that it returns True or False?"""
    function = value_of(call.func, callee.f_back) if isinstance(call, ast.Call) and callee.f_back else None
    return getattr(function, "__code__", None) is callee.f_code and function.__annotations__.get("return") is bool


def _given(call: Any, callee: FrameType) -> str:
    """Its docstring says when it refuses. A parameter that is named there is shown with what it got."""
    reason = value_of(call.func, callee.f_back or callee).__doc__ or ""
    named = [pair for pair in zip(callee.f_code.co_varnames, call.args, strict=False) if f"`{pair[0]}`" in reason]
    facts = [f"its `{name}` is {quoted(node)}, {described(callee.f_locals[name])}" for name, node in named[:1]]
    return f": {facts[0]}. {reason.rstrip('.')}" if facts else ""


def _values_in(test: ast.Compare, frame: FrameType) -> str:
    sides = [node for node in (test.left, *test.comparators) if not isinstance(node, ast.Constant)]
    facts = [is_what(node, value) for node in sides if (value := value_of(node, frame)) is not UNKNOWN]
    return f": {', '.join(facts)}" if facts else ""


@lru_cache(maxsize=32)
def _statements(cell: ast.Module) -> dict[int, ast.stmt]:
    found = [
        node for node in ast.walk(cell) if isinstance(node, ast.stmt) and not isinstance(node, ast.FunctionDef)
    ]
    return {node.lineno: node for node in reversed(found)}


def _worth_a_look(statement: ast.stmt) -> list[ast.expr]:
    parts = [part for part in ast.iter_child_nodes(statement) if isinstance(part, ast.expr)]
    stored: list[ast.expr] = [part for part in getattr(statement, "targets", []) if isinstance(part, ast.Attribute)]
    return stored + [node for part in parts for node in ast.walk(part) if isinstance(node, ast.Compare | ast.Call)]


def _verdict(node: ast.expr, frame: FrameType, cell: ast.Module) -> str:
    if isinstance(node, ast.Call):
        found = misfit(node, lambda each: value_of(each, frame))
        return found and f"On line {node.lineno}, {found}"
    if isinstance(node, ast.Attribute):
        return _new_attribute(node, frame, cell)
    return _comparison(node, frame) if isinstance(node, ast.Compare) else ""


def _new_attribute(node: ast.Attribute, frame: FrameType, cell: ast.Module) -> str:
    owner = value_of(node.value, frame)
    reads = [each for each in ast.walk(cell) if isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Load)]
    if owner is UNKNOWN or frame.f_code.co_name == "__init__" or ast.unparse(node) in map(ast.unparse, reads):
        return ""
    if hasattr(type(owner), node.attr) or node.attr in _assigned_at_first(owner):
        return ""
    return f"{is_what(node.value, owner)}, which has no `.{node.attr}`, so line {node.lineno} does nothing."


def _assigned_at_first(owner: object) -> tuple[str, ...]:
    """The attributes that its `__init__` mentions."""
    makers = [getattr(kind.__init__, "__code__", None) for kind in type(owner).__mro__]  # type: ignore[misc]
    return tuple(name for code in makers if code for name in code.co_names)


def _stand_in_for(node: ast.expr, frame: FrameType) -> Any:
    """The value, or else one of the kind that a called function says it returns."""
    value = value_of(node, frame)
    if value is UNKNOWN and isinstance(node, ast.Call):
        kind: Any = getattr(value_of(node.func, frame), "__annotations__", {}).get("return")
        return {str: "", int: 0, bool: True}.get(kind, UNKNOWN)
    return value


def _side(node: ast.expr, value: object, frame: FrameType) -> str:
    if value_of(node, frame) is UNKNOWN:
        return f"{quoted(node)} gives {RESULTS[type(value)]}"
    return is_what(node, value)


def _comparison(node: ast.Compare, frame: FrameType) -> str:
    sign, sides = node.ops[0], (node.left, node.comparators[0])
    left, right = (_stand_in_for(side, frame) for side in sides)
    if left is UNKNOWN or right is UNKNOWN:
        return ""
    facts = f"{_side(sides[0], left, frame)} and {_side(sides[1], right, frame)}"
    if isinstance(sign, ast.In | ast.NotIn) and isinstance(right, list | range) and right:
        if all(_never_equal(left, item) for item in right[:60]):
            held = f"{quoted(sides[1])} holds things like {described(right[0])}"
            return f"{at(node)} can never find it: {_side(sides[0], left, frame)}, and {held}."
    elif isinstance(sign, ast.Eq | ast.NotEq) and {_depth(left), _depth(right)} == {1, 2}:
        return f"{at(node)} compares a list of cards with a list of lists, and those are never equal."
    elif isinstance(sign, ast.Eq | ast.NotEq) and _never_equal(left, right):
        return f"The two sides of {at(node)} are never equal: {facts}."
    elif isinstance(sign, ast.Lt | ast.LtE | ast.Gt | ast.GtE) and isinstance(left, str) and isinstance(right, str):
        return f'{at(node)} compares text, which goes by spelling and not by value, so that `"10" < "2"`: {facts}.'
    return ""


def _depth(value: object) -> int:
    return 1 + isinstance(value[0], list) if isinstance(value, list) and value else 0


def _never_equal(one: object, other: object) -> bool:
    """Are they of kinds that no student means to compare? None is not one, as anything may be tested for it."""
    kinds = [_kind(one), _kind(other)]
    return None not in kinds and kinds[0] != kinds[1]


def _kind(value: object) -> type | None:
    if isinstance(value, int | float):
        return int
    return None if value is None else list if isinstance(value, list) else type(value)
