"""Tells whether a student's code and data are still the same. Comments and line numbers do not count."""

import os
from contextlib import suppress
from hashlib import sha256
from types import CellType, CodeType, FunctionType
from typing import Any

from cardtable.bench.code import functions_of
from cardtable.bench.copies import SCALARS

MAX_DEPTH = 30


def digest_of(value: object) -> str:
    return sha256(ascii(_described(value, MAX_DEPTH, set())).encode()).hexdigest()


def _described(value: object, depth: int, inside: set[int]) -> object:
    """What cannot be looked into equals only itself."""
    if id(value) in inside:
        return "itself"
    with suppress(Exception):
        parts = _parts_of(value)
        if parts is not None and depth:
            inside.add(id(value))
            described = [_described(part, depth - 1, inside) for part in parts]
            inside.remove(id(value))
            return described
        if type(value) is str or (type(value).__module__ == "builtins" and " at 0x" not in repr(value)):
            return repr(value)
    return os.getpid(), id(value)


def _parts_of(value: Any) -> list[object] | None:
    if isinstance(value, CodeType):
        return [value.co_code, value.co_names, value.co_varnames, value.co_argcount, value.co_consts]
    if isinstance(value, FunctionType):
        return [value.__code__, value.__defaults__, value.__kwdefaults__, value.__closure__, vars(value)]
    if isinstance(value, CellType):
        return [value.cell_contents]
    if isinstance(value, type):
        members = [member for name, member in vars(value).items() if not name.startswith("__")]
        return [value.__name__, *functions_of(value), *members]
    if type(value) is dict:
        return [(key, value[key]) for key in sorted(value, key=repr)]
    if type(value) in (list, tuple) and not SCALARS.issuperset(map(type, value)):
        return list(value)
    return [type(value), vars(value)] if type(value).__module__ == "__main__" else None
