"""The place in a student's code at which an error was raised, and the values that were there."""

import ast
import linecache
from dataclasses import dataclass
from itertools import islice
from types import FrameType, TracebackType
from typing import Any

from cardtable.slips.phrases import UNKNOWN, is_what, quoted
from cardtable.slips.trees import (
    IN_PLACE,
    around,
    assignments,
    called_name,
    changed_by,
    names_read,
    own_nodes,
    parameters_of,
    parsed,
    value_of,
)


@dataclass(frozen=True)
class Scene:
    error: BaseException
    frame: FrameType
    cell: ast.Module
    node: Any  # the smallest piece of code that was being run
    inside: FrameType | None  # of the function that this code called, if that raised the error

    @classmethod
    def of(cls, error: BaseException, source: str = "") -> "Scene | None":
        found, step = None, error.__traceback__
        while step:
            if step.tb_frame.f_globals.get("__name__") == "__main__":
                found = step
            step = step.tb_next
        if not found:
            return None
        cell = parsed("".join(linecache.getlines(found.tb_frame.f_code.co_filename)) or source)
        node = _node_at(found, cell)
        return cls(error, found.tb_frame, cell, node, found.tb_next and found.tb_next.tb_frame) if node else None

    @property
    def message(self) -> str:
        return str(self.error)

    @property
    def functions(self) -> list[ast.FunctionDef]:
        """Those that hold the node, from the inside out."""
        return around(self.node, self.cell, ast.FunctionDef)

    @property
    def scope(self) -> ast.AST:
        return self.functions[0] if self.functions else self.cell

    def value(self, node: ast.expr) -> Any:
        return value_of(node, self.frame)

    def about(self, node: ast.expr) -> str:
        """What some code is here, and why, if the code shows that. It is "" if the value is not known."""
        value = self.value(node)
        if called_name(node) in {*IN_PLACE, "print"} and "NoneType" in self.message:
            return f"{quoted(node)} gives `None`, because `{called_name(node)}` does its work and returns nothing"
        if value is UNKNOWN:
            return ""
        if callable(value) and not isinstance(value, type):
            return f"{quoted(node)} is a function that has not been called, which takes round brackets"
        return is_what(node, value) + self._origin(node, value)

    def _origin(self, node: ast.expr, value: object) -> str:
        earlier = [each for each in assignments(self.scope, ast.unparse(node)) if isinstance(each, ast.Assign)]
        for each in earlier:
            is_last = each.lineno <= self.node.lineno and not any(
                each.lineno < other.lineno < self.node.lineno for other in earlier
            )
            if value is None and called_name(each.value) in {*IN_PLACE, "print", "push", "add_card_to_discard"}:
                name = called_name(each.value)
                return f", since line {each.lineno} stores the result of `{name}`, which returns nothing"
            if is_last and isinstance(value, float) and divides(each.value):
                return f", since line {each.lineno} divides with `/` and not with `//`"
            if is_last and isinstance(value, str) and called_name(each.value) == "input":
                return ", since `input` always gives text"
            if is_last and isinstance(value, str) and (kept := self._kept_in(each.value, value)):
                return kept
            if is_last and self.functions and overwrites(each, self.functions[0]):
                return f" (line {each.lineno} has put that in the place of what was passed in)"
        return ""

    def _kept_in(self, call: ast.expr, value: str) -> str:
        """The list that a call has this text from, and the one line that stores into that list."""
        for argument in getattr(call, "args", []):
            items = self.value(argument)
            stores: list[Any] = [each for each in ast.walk(self.cell) if changed_by(each) == ast.unparse(argument)]
            if isinstance(items, list) and value in items and len(stores) == 1:
                return f" (one of the items that line {stores[0].lineno} puts into {quoted(argument)})"
        return ""

    def loop_over(self, node: ast.expr) -> ast.expr | None:
        """If the node is the variable of a `for` loop, what that loop goes through."""
        loops = [each for each in own_nodes(self.scope) if isinstance(each, ast.For | ast.comprehension)]
        holding = [loop for loop in loops if isinstance(loop, ast.comprehension) or node in ast.walk(loop)]
        return next((loop.iter for loop in holding[::-1] if ast.unparse(loop.target) == ast.unparse(node)), None)

    def item_for_index(self, index: ast.expr, lists: list[ast.expr]) -> str:
        """Why an index is none, if it is made of the variable of a loop that goes through one of these lists."""
        for name in [each for each in ast.walk(index) if isinstance(each, ast.Name)]:
            walked = self.loop_over(name)
            if walked and ast.unparse(walked) in map(ast.unparse, lists) and isinstance(self.value(walked), list):
                return f"`for {name.id} in {ast.unparse(walked)}` gives the items themselves and not their indexes"
        return ""


def overwrites(node: ast.Assign, function: ast.FunctionDef) -> bool:
    """Does it give a parameter a value that owes nothing to the old one?"""
    name = ast.unparse(node.targets[0])
    return name in parameters_of(function) and name not in names_read(node.value)


def divides(node: ast.AST) -> bool:
    return any(isinstance(each, ast.Div) for each in ast.walk(node))


def _node_at(step: TracebackType, cell: ast.Module) -> Any:
    positions = step.tb_frame.f_code.co_positions()
    where = next(islice(positions, step.tb_lasti // 2, None), None)
    placed: list[Any] = [node for node in ast.walk(cell) if isinstance(node, ast.expr | ast.stmt)]
    exact = [
        node for node in placed if (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset) == where
    ]
    on_the_line = [node for node in placed if isinstance(node, ast.stmt) and node.lineno == step.tb_lineno]
    return (exact or on_the_line[:1] or [None])[-1]
