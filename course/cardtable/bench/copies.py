"""Copies of a student's functions, together with the global lists that they remember things in."""

import builtins
import inspect
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from random import Random
from types import CellType, CodeType, FunctionType, GetSetDescriptorType, MemberDescriptorType
from typing import Any

Namespace = dict[str, Any]

SCALARS = frozenset({int, float, bool, str, type(None)})
CONTAINERS = (list, tuple, dict, set, deque, bytearray, Random)
SLOT_TYPES = (GetSetDescriptorType, MemberDescriptorType)  # members that each class has to make for itself


class Copier:
    """Copies names out of `source`, with everything that the functions among them use.

    `home` is the notebook's namespace, which tells the student's functions from a library's.
    The copied functions look up their globals in `target`.
    """

    def __init__(self, source: Namespace, home: Namespace, target: Namespace) -> None:
        self.source, self.home, self.target = source, home, target
        self.copied: Namespace = {}
        self._seen: dict[int, Any] = {}

    def copy_names(self, names: Iterable[str]) -> Namespace:
        for name in names:
            if name in self.source and name not in self.copied:
                self.copied[name] = self.source[name]  # so that a function may call itself
                with suppress(Exception):  # what cannot be copied is shared
                    self.copied[name] = self._copy(self.source[name])
        return self.copied

    def _copy(self, value: Any) -> Any:
        kind = type(value)
        if kind in SCALARS:
            return value
        if id(value) in self._seen:
            return self._seen[id(value)]
        if kind is list:
            copy = self._seen[id(value)] = []
            copy.extend(map(self._copy, value))
            return copy
        if kind is tuple:
            return tuple(map(self._copy, value))
        if kind is dict:
            return self._seen.setdefault(id(value), {key: self._copy(item) for key, item in value.items()})
        if kind is FunctionType and value.__globals__ is self.home:
            return self._copy_function(value)
        if kind is staticmethod or kind is classmethod:
            return kind(self._copy(value.__func__))
        if kind is property:
            return property(*map(self._copy, (value.fget, value.fset, value.fdel)))
        if kind is type and self._is_own(value):
            return self._copy_class(value)
        if self._is_own(kind):
            self._copy(kind)  # `deepcopy` then gives the object the copy of its class
        return deepcopy(value, self._seen) if isinstance(value, CONTAINERS) or self._is_own(kind) else value

    def _is_own(self, kind: type) -> bool:
        return kind.__module__ == self.home.get("__name__")

    def _copy_class(self, old: type) -> type:
        """Only for another namespace, which its methods have to see. `isinstance` would not know a snapshot."""
        members = {name: value for name, value in vars(old).items() if not isinstance(value, SLOT_TYPES)}
        new = self._seen[id(old)] = old
        if self.target is not self.home:
            new = self._seen[id(old)] = type(old.__name__, self._copy(old.__bases__), members)
        for name, member in members.items():
            copy = self._copy(member)
            if new is not old and copy is not member:
                setattr(new, name, copy)
        return new

    def _copy_function(self, function: FunctionType) -> FunctionType:
        """Memory may also hide in a default argument, an attribute or a closure."""
        old_cells = function.__closure__ or ()
        unseen = [cell for cell in old_cells if id(cell) not in self._seen]
        cells = tuple(self._seen.setdefault(id(cell), CellType()) for cell in old_cells)
        copy = FunctionType(function.__code__, self.target, function.__name__, None, cells)
        self._seen[id(function)] = copy
        for cell in unseen:
            self._seen[id(cell)].cell_contents = self._copy(cell.cell_contents)
        copy.__defaults__ = self._copy(function.__defaults__)
        copy.__kwdefaults__ = self._copy(function.__kwdefaults__)
        copy.__dict__ = self._copy(function.__dict__)
        self.copy_names(names_used(function.__code__))
        return copy


def nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


@lru_cache(maxsize=1024)
def names_used(code: CodeType) -> tuple[str, ...]:
    return tuple(name for inner in nested_code(code) for name in inner.co_names)


def functions_of(value: object) -> list[FunctionType]:
    """A function itself, or the methods of a class."""
    members = (
        [each for kind in value.__mro__ for each in vars(kind).values()] if isinstance(value, type) else [value]
    )
    getters = [member.fget if isinstance(member, property) else member for member in members]
    return [function for function in getters if isinstance(function, FunctionType)]


def source_of(function: Any) -> str:
    if isinstance(function, type):  # a notebook does not keep the source of a class
        return "".join(map(source_of, functions_of(function)))
    try:
        return inspect.getsource(function)
    except (OSError, TypeError, SyntaxError):
        return ""


class Program:
    """Some of a student's functions, frozen: running it never changes the notebook, nor the other way round."""

    def __init__(self, entries: Iterable[str], values: Namespace, home: Namespace) -> None:
        self._home = home
        self.reached = Copier(values, home, home).copy_names(entries)
        self._values = {**values, **self.reached, "__builtins__": builtins}

    def start(self) -> Namespace:
        """A namespace of its own, with the memory as the answer cell left it."""
        namespace = dict(self._values)
        classes_first = sorted(self.reached, key=lambda name: not isinstance(self.reached[name], type))
        namespace.update(Copier(self._values, self._home, namespace).copy_names(classes_first))
        return namespace
