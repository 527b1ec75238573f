"""Copies of a student's functions, together with the global lists that they remember things in."""

import builtins
import random
from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache, partial
from types import (
    BuiltinMethodType,
    CellType,
    FunctionType,
    GetSetDescriptorType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any

from cardtable.bench.code import names_used

Namespace = dict[str, Any]

SCALARS = frozenset({int, float, bool, str, type(None)})
SLOT_TYPES = (GetSetDescriptorType, MemberDescriptorType)  # members that each class has to make for itself
LIVE = {"IPython", "anywidget", "comm", "ipykernel", "ipywidgets", "matplotlib", "traitlets"}  # tied to the screen
SHARED_GENERATOR = random.random.__self__  # type: ignore[attr-defined]  # behind `from random import shuffle`
CachedFunction = type(lru_cache(len))


class Copier:
    """Copies names out of `source`, with everything that the functions among them use.

    `home` is the notebook's namespace, which tells the student's functions from a library's.
    The copied functions look up their globals in `target`. What cannot be copied, such as an open file, is shared.
    """

    def __init__(self, source: Namespace, home: Namespace, target: Namespace) -> None:
        self.source, self.home, self.target = source, home, target
        self.copied: Namespace = {}
        self._seen: dict[int, Any] = {}

    def copy_names(self, names: Iterable[str]) -> Namespace:
        for name in names:
            if name in self.source and name not in self.copied:
                self.copied[name] = self.source[name]  # so that a function may call itself
                with suppress(Exception):
                    self.copied[name] = self.copy(self.source[name])
        return self.copied

    def copy(self, value: Any) -> Any:
        kind = type(value)
        if kind in SCALARS:
            return value
        if id(value) in self._seen:
            return self._seen[id(value)]
        if kind is list:
            copy = self._seen[id(value)] = []
            copy.extend(map(self.copy, value))
            return copy
        if kind is tuple:
            return tuple(map(self.copy, value))
        if kind is dict:
            return self._seen.setdefault(id(value), {key: self.copy(item) for key, item in value.items()})
        if kind is FunctionType and value.__globals__ is self.home:
            return self._copy_function(value)
        if kind is staticmethod or kind is classmethod:
            return kind(self.copy(value.__func__))
        if kind is property:
            return property(*map(self.copy, (value.fget, value.fset, value.fdel)))
        if kind is type and self._is_own(value):
            return self._copy_class(value)
        if kind is partial:
            return partial(self.copy(value.func), *self.copy(value.args), **self.copy(value.keywords))
        if kind is CachedFunction and self._is_own(value):
            return lru_cache(**value.cache_parameters())(self.copy(value.__wrapped__))
        if kind is MethodType:
            return MethodType(self.copy(value.__func__), self.copy(value.__self__))
        if kind is BuiltinMethodType and value.__self__ is not None:  # as in `remember = known.append`
            return getattr(self.copy(value.__self__), value.__name__, value)
        return self._copy_object(value)

    def _copy_object(self, value: object) -> object:
        kind = type(value)
        is_live = any(str(base.__module__).partition(".")[0] in LIVE for base in kind.__mro__)
        if is_live or kind in (object, ModuleType) or value is SHARED_GENERATOR:
            return value
        if self._is_own(kind):
            self.copy(kind)  # `deepcopy` then gives the object the copy of its class
        try:
            return deepcopy(value, self._seen)
        except Exception:
            self._seen[id(value)] = value  # not the half of a copy that `deepcopy` has left there
            return value

    def _is_own(self, code: Any) -> bool:
        return bool(code.__module__ == self.home.get("__name__"))

    def _copy_class(self, old: type) -> type:
        """Only for another namespace, which its methods have to see. `isinstance` would not know a snapshot."""
        members = {name: value for name, value in vars(old).items() if not isinstance(value, SLOT_TYPES)}
        new = self._seen[id(old)] = old
        if self.target is not self.home:
            new = self._seen[id(old)] = type(old.__name__, self.copy(old.__bases__), members)
        for name, member in members.items():
            copy = self.copy(member)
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
            self._seen[id(cell)].cell_contents = self.copy(cell.cell_contents)
        copy.__defaults__ = self.copy(function.__defaults__)
        copy.__kwdefaults__ = self.copy(function.__kwdefaults__)
        copy.__dict__ = self.copy(function.__dict__)
        self.copy_names(names_used(function.__code__))
        return copy


def copied(value: Any) -> Any:
    """An argument that the student's code is free to change."""
    if type(value) is list and SCALARS.issuperset(map(type, value)):  # a short cut: a check copies 35,000 racks
        return value[:]
    return value if type(value) in SCALARS else Copier({}, {}, {}).copy(value)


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
