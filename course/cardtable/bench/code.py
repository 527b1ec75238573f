"""Looks into a student's functions and classes, without running them."""

import inspect
import linecache
import re
from collections.abc import Iterator
from functools import lru_cache
from tokenize import TokenError
from types import CodeType, FunctionType, ModuleType

ANSWERS = re.compile(r"cardtable\.(games|lessons)\b")


def is_the_kits(value: object) -> bool:
    return str(getattr(value, "__module__", "")).startswith("cardtable.")


def holds_answers(value: object) -> bool:
    """Is it a module, a function or a class of the kit's rules, bots or helpers?"""
    if isinstance(value, ModuleType):
        return bool(ANSWERS.match(value.__name__))
    if isinstance(value, FunctionType):  # whose `__module__` a decorator may have copied from a helper
        return bool(ANSWERS.match(str(value.__globals__.get("__name__"))))
    return callable(value) and bool(ANSWERS.match(str(getattr(value, "__module__", ""))))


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
    members = [value]
    if isinstance(value, type):
        members = [member for kind in value.__mro__ for member in vars(kind).values()]
    getters = [member.fget if isinstance(member, property) else member for member in members]
    return [function for function in getters if isinstance(function, FunctionType)]


def source_of(function: object) -> str:
    if isinstance(function, type):  # a notebook does not keep the source of a class
        return "".join(map(source_of, functions_of(function)))
    try:
        code = inspect.unwrap(function)  # type: ignore[arg-type]
        code = getattr(code, "__code__", code)
        # `inspect.getsource` would first search every loaded module for one that holds the cell.
        return "".join(inspect.getblock(linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]))
    except (AttributeError, SyntaxError, TokenError):
        return ""
