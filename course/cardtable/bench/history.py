"""Follows a notebook's cells as they run, to know each answer as its cell left it."""

import ast
import builtins
import dis
import linecache
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any

from cardtable.bench.code import functions_of, nested_code, source_of
from cardtable.bench.copies import SCALARS, Copier, Namespace
from cardtable.bench.guard import STEP, add_steps

Helpers = Mapping[str, Callable[..., Any]]  # the kit's functions and classes, by the names that students call


class History:
    """A notebook's names. Show it each cell before it runs (`visit`), and tell it afterwards (`settle`)."""

    def __init__(self, namespace: Namespace) -> None:
        self.namespace = namespace
        self.unreadable: dict[str, SyntaxError] = {}  # by function, why Python refused its cell
        self.withdrawn: set[str] = set()  # functions that Python still knows, but whose cell it now refuses
        self._held_by: dict[str, set[str]] = {}  # by a cell's id, the functions that it last defined
        self._binding: set[str] = set()  # the names that the running cell assigns
        self._left: Namespace = {}  # a copy of each name, as the last cell to set it left it
        self._cell_of: dict[str, Namespace] = {}  # by function, what its own cell set

    def visit(self, cell: ast.AST) -> ast.AST:
        """The cell, with the guard in its loops. IPython calls an AST transformer by this name."""
        self._binding.update(_bound_names(cell))
        return add_steps(cell)

    def settle(self, cell_id: str | None = None) -> None:
        """The cell has ended."""
        self._remember()
        if cell_id:
            self.withdrawn -= self._held_by.get(cell_id, set())
            self._held_by[cell_id] = self._binding & self._cell_of.keys()
        self._binding.clear()

    def refuse(self, source: str, error: SyntaxError, cell_id: str | None = None) -> None:
        """The cell could not be read."""
        self._binding.clear()
        held = self._held_by.get(cell_id or "", set())
        self.withdrawn |= held
        self.unreadable.update(dict.fromkeys([*held, *re.findall(r"(?:def|class)\s+(\w+)", source)], error))

    def provide(self, given: Helpers) -> None:
        """Give the notebook what its lesson builds on, unless it has its own."""
        for name, helper in given.items():
            self.namespace.setdefault(name, helper)

    def borrowed_by(self, name: str) -> list[str]:
        """The variables that a function or a class reads from other cells. Constants are in capitals."""
        codes = [code for each in functions_of(self.namespace[name]) for code in nested_code(each.__code__)]
        steps = [step for code in codes for step in dis.get_instructions(code)]
        read = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
        written = {step.argval for step in steps if step.opname == "STORE_GLOBAL"}
        return sorted(
            variable
            for variable in read - written - self._cell_of.get(name, {}).keys()
            if variable in self.namespace and not variable.isupper() and not self._is_code(variable)
        )

    def _is_code(self, name: str) -> bool:
        value = self.namespace[name]
        return callable(value) or isinstance(value, ModuleType) or self._hides_builtin(name, value)

    def adopt(self, names: Iterable[str]) -> None:
        """Take on names from cells that ran before the history was there to see them."""
        for name in names:
            self._binding.add(name)
            for function in functions_of(self.namespace[name]):
                if function.__globals__ is self.namespace:
                    _add_steps_late(function)
        self.settle()

    def values_for(self, functions: Iterable[str]) -> Namespace:
        """The notebook's names as these functions should see them, whatever has been tried out since."""
        self._remember()
        values = {name: self._left.get(name, value) for name, value in self.namespace.items()}
        for function in functions:
            for name, value in self._cell_of.get(function, {}).items():
                # A later cell may tune a number or improve a function; any other reuse of a name is a slip.
                tuned = type(value) in SCALARS or (callable(value) and callable(values.get(name)))
                if name in values and not tuned:
                    values[name] = value
        return {name: value for name, value in values.items() if not self._hides_builtin(name, value)}

    def _remember(self) -> None:
        left = Copier(self.namespace, self.namespace, self.namespace).copy_names(self._binding)
        self._left.update(left)
        bound = {name: left[name] for name in self._binding & left.keys()}
        for name, value in bound.items():
            if callable(value):
                self._cell_of[name] = bound
                self.unreadable.pop(name, None)
                self.withdrawn.discard(name)

    def _hides_builtin(self, name: str, value: object) -> bool:
        """After `sum = 0` somewhere in the notebook, a function that calls `sum(...)` still means Python's."""
        if callable(value) or not callable(getattr(builtins, name, None)):
            return False
        functions = [cell[function] for function, cell in self._cell_of.items()]
        own = [function for function in functions if getattr(function, "__globals__", None) is self.namespace]
        return any(re.search(rf"(?<![\w.]){name}\(", source_of(function)) for function in own)


def _bound_names(node: ast.AST) -> Iterator[str]:
    """The global names that a cell's own statements assign."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield child.name
        elif isinstance(child, ast.alias):
            yield child.asname or child.name.partition(".")[0]
        elif isinstance(child, ast.Name) and isinstance(child.ctx, ast.Store):
            yield child.id
        elif not isinstance(child, ast.comprehension):
            yield from _bound_names(child)


def _add_steps_late(function: FunctionType) -> None:
    """Compile the function's cell again with the guard, and give the function its new code."""
    old = function.__code__
    if STEP in old.co_names:
        return
    with suppress(SyntaxError, ValueError):
        cell = add_steps(ast.parse("".join(linecache.getlines(old.co_filename))))
        for code in nested_code(compile(cell, old.co_filename, "exec")):  # type: ignore[call-overload]
            if (code.co_qualname, code.co_firstlineno) == (old.co_qualname, old.co_firstlineno):
                function.__code__ = code
