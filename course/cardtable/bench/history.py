"""Follows a notebook's cells as they run, to know each answer as its cell left it."""

import ast
import builtins
import dis
import linecache
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from types import FunctionType, ModuleType
from typing import Any

from cardtable.bench.attributes import Attributes
from cardtable.bench.code import functions_of, nested_code, source_of
from cardtable.bench.copies import SCALARS, Copier, Namespace
from cardtable.bench.guard import STEP, add_steps
from cardtable.bench.origins import Origin, bound_names, kit_names_in, origin_of
from cardtable.bench.plain import Error

Helpers = Mapping[str, Callable[..., Any]]  # the kit's functions and classes, by the names that students call


@dataclass
class Names:
    """Some of a notebook's names. One whose statement failed has an origin, but may have no value."""

    values: Namespace = field(default_factory=dict)
    origins: dict[str, Origin] = field(default_factory=dict)

    def take(self, name: str, other: "Names") -> None:
        self.origins[name] = other.origins[name]
        if name in other.values:
            self.values[name] = other.values[name]


class History:
    """A notebook's names. For each cell, call `begin`, then `visit` with its code, and `settle` when it has run."""

    def __init__(self, namespace: Namespace) -> None:
        self.namespace = namespace
        self.attributes = Attributes(namespace)
        self.unreadable: dict[str, SyntaxError] = {}  # by function, why Python refused its cell
        self.sources: dict[str, str] = {}  # by a cell's id, its text when it last ran
        self.ran: set[str] = set()  # every text that has run
        self.stopped: tuple[str, Error] | None = None  # the text of the last cell that ended in an error
        self.source = ""  # of the running cell
        self._cell_id: str | None = None  # and its id, if the front end tells
        self._binding: dict[str, Origin] = {}  # the names that it assigns
        self._held: list[str] = []  # and those that it assigned the last time
        self._kit_names: set[str] = set()
        self._left = Names()  # a copy of each name, as the last cell to set it left it
        self._set_by: dict[str | None, Names] = {}  # by a cell's id, in the order in which they ran
        self._cell_of: dict[str, Names] = {}  # by function, what its own cell set
        self._dropped: Namespace = {}  # what Python still knows, although its cell has lost it

    def begin(self, source: str, cell_id: str | None = None) -> None:
        self.settle()
        self.source, self._cell_id, self._held = source, cell_id, []
        self.ran.add(source)
        if cell_id:
            self._held = list(self._set_by.get(cell_id, Names()).origins)
            self.drop(cell_id)
            self.sources[cell_id] = source

    def drop(self, cell_id: str) -> None:
        """The cell has been deleted or changed. A run from the top would not know its names, so no check may."""
        source = self.sources.pop(cell_id, None)
        if self.stopped and self.stopped[0] == source:
            self.stopped = None
        for name in self._set_by.pop(cell_id, Names()).origins:
            self._dropped[name] = self.namespace.get(name)
            other = self._holder_of(name)
            if self._cell_of.pop(name, None) and other:
                self._cell_of[name] = other

    def visit(self, cell: ast.AST) -> ast.AST:
        """The cell, with the guard in its loops. IPython calls an AST transformer by this name."""
        self._kit_names |= kit_names_in(cell)
        self.attributes.visit(cell)
        for statement in ast.iter_child_nodes(cell):
            self._binding.update(dict.fromkeys(bound_names(statement), origin_of(statement, self._kit_names)))
        if "*" in self._binding:  # the import may bring any of them back
            self._dropped.clear()
        return add_steps(cell)

    def settle(self) -> None:
        """The cell has ended."""
        self._remember()
        self.attributes.settle()
        self._binding.clear()

    def refuse(self, source: str, error: SyntaxError) -> None:
        """This code of the running cell could not be read."""
        for name in {*self._held, *re.findall(r"(?:def|class)\s+(\w+)", source)}:
            self.unreadable[name] = error
            self._binding.pop(name, None)

    @property
    def withdrawn(self) -> list[str]:
        """The names that Python still knows, but that no cell holds any more."""
        return [name for name in self._still_dropped() if not self._holder_of(name)]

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
            for variable in read - written - self._cell_of.get(name, Names()).values.keys()
            if variable in self.namespace and not variable.isupper() and not self._is_code(variable)
        )

    def _is_code(self, name: str) -> bool:
        value = self.namespace[name]
        return callable(value) or isinstance(value, ModuleType) or self._hides_builtin(name, value)

    def adopt(self, names: Iterable[str]) -> None:
        """Take on names from cells that ran before the history was there to see them."""
        for name in names:
            self._binding[name] = Origin()
            for function in functions_of(self.namespace[name]):
                if function.__globals__ is self.namespace:
                    _add_steps_late(function)
        self.settle()

    def names_for(self, functions: Iterable[str]) -> Names:
        """The notebook's names as these functions should see them, whatever has been tried out since."""
        self._remember()
        values = {name: self._left.values.get(name, value) for name, value in self.namespace.items()}
        names = Names(values, dict(self._left.origins))
        for name in self._still_dropped():
            values.pop(name, None)
            names.origins.pop(name, None)
            holder = self._holder_of(name)
            if holder:
                names.take(name, holder)
        for function in functions:
            cell = self._cell_of.get(function, Names())
            for name, value in cell.values.items():
                # A later cell may tune a number or improve a function; any other reuse of a name is a slip.
                tuned = type(value) in SCALARS or (callable(value) and callable(values.get(name)))
                if name in values and not tuned:
                    names.take(name, cell)
        names.values = {name: value for name, value in values.items() if not self._hides_builtin(name, value)}
        return names

    def _still_dropped(self) -> list[str]:
        """Not those that have been set since in a way that cannot be seen, as by `%run`."""
        return [name for name, value in self._dropped.items() if self.namespace.get(name) is value]

    def _holder_of(self, name: str) -> Names | None:
        return next((cell for cell in reversed(self._set_by.values()) if name in cell.origins), None)

    def _remember(self) -> None:
        left = Copier(self.namespace, self.namespace, self.namespace).copy_names(self._binding)
        cell = Names({name: left[name] for name in self._binding if name in left}, dict(self._binding))
        self._left.values.update(left)
        self._left.origins.update(cell.origins)
        for name in cell.origins:
            self._set_by.get(None, Names()).origins.pop(name, None)  # that may have been this very cell
            self._set_by.setdefault(self._cell_id, Names()).take(name, cell)
            self._dropped.pop(name, None)
            if callable(cell.values.get(name)):
                self._cell_of[name] = cell
                self.unreadable.pop(name, None)

    def _hides_builtin(self, name: str, value: object) -> bool:
        """After `sum = 0` somewhere in the notebook, a function that calls `sum(...)` still means Python's."""
        if callable(value) or not callable(getattr(builtins, name, None)):
            return False
        functions = [cell.values.get(function) for function, cell in self._cell_of.items()]
        own = [function for function in functions if getattr(function, "__globals__", None) is self.namespace]
        return any(re.search(rf"(?<![\w.]){name}\(", source_of(function)) for function in own)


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
