"""Memory that a student keeps on what cannot be copied, such as a module: `math.seen = []`."""

import ast
import sys
from collections.abc import Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any

from cardtable.bench.code import is_the_kits
from cardtable.bench.copies import Namespace, copied

UNSET = object()


class Attributes:
    def __init__(self, namespace: Namespace) -> None:
        self.namespace = namespace
        self.left: dict[tuple[str, str], Any] = {}  # by owner and name, as the cell that sets it left it
        self._setting: set[tuple[str, str]] = set()

    def visit(self, cell: ast.AST) -> None:
        """Those that a module has of itself are none of the student's."""
        for owner, name in _stored_in(cell):
            if (owner, name) in self.left or not hasattr(self._shared(owner), name):
                self._setting.add((owner, name))

    def settle(self) -> None:
        for owner, name in self._setting:
            if self._shared(owner):
                value = getattr(self._shared(owner), name, UNSET)
                self.left[owner, name] = value if value is UNSET else copied(value)
        self._setting.clear()

    def reset(self) -> None:
        for (owner, name), value in self.left.items():
            with suppress(AttributeError):
                if value is UNSET:
                    delattr(self._shared(owner), name)
                else:
                    setattr(self._shared(owner), name, copied(value))

    def _shared(self, name: str) -> object:
        """The module of this name, or the kit's helper. A function may import it for itself."""
        value = self.namespace.get(name, sys.modules.get(name))
        return value if isinstance(value, ModuleType) or (callable(value) and is_the_kits(value)) else None


def _stored_in(cell: ast.AST) -> Iterator[tuple[str, str]]:
    for node in ast.walk(cell):
        match node:
            case ast.Attribute(ast.Name(owner), name, ast.Store()):
                yield owner, name
            case ast.Call(ast.Name("setattr"), [ast.Name(owner), ast.Constant(str(name)), _]):
                yield owner, name
