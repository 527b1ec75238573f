"""Turns whatever the student's code made into plain data, which is all that a check ever sees."""

import linecache
import reprlib
import traceback
from itertools import islice
from typing import Any, TypedDict

from cardtable.bench.copies import Namespace

Plain = Any  # what JSON can hold. Any other value becomes {"type": ..., "repr": ...}, and a tuple keeps its "items"

MAX_ITEMS = 300
MAX_DEPTH = 4
MAX_NUMBER = 10**18


class Error(TypedDict):
    """What stopped the student's code, and the last line of their own that it ran."""

    name: str  # the exception's type, or the guard's reason
    message: str
    function: str
    line: int
    source: str
    in_a_helper: bool  # it was raised by one of the kit's functions, which that line called


def plain(value: Any, depth: int = 0) -> Plain:
    kind = type(value)
    if kind is list and len(value) <= MAX_ITEMS:
        try:
            return list(bytearray(value))  # a short cut for Racko's cards: a check sees 35,000 such lists
        except (TypeError, ValueError):
            pass
    if value is None or kind is bool or kind is float or (kind is int and abs(value) < MAX_NUMBER):
        return value
    if kind is str:
        return value[:MAX_ITEMS]
    if isinstance(value, list | tuple) and depth < MAX_DEPTH:
        items = [plain(item, depth + 1) for item in islice(value, MAX_ITEMS >> 2 * depth)]
        return items if isinstance(value, list) else {"type": "tuple", "items": items}
    if kind.__module__ == "numpy" and getattr(value, "shape", None) == ():
        return plain(value.item(), depth)
    return {"type": kind.__name__, "repr": _safely(reprlib.repr, value)}


def copied(value: Plain) -> Plain:
    """A list of cards, or a list of such lists, that the student's code is free to change."""
    if type(value) is not list:
        return value
    return [copied(item) for item in value] if value and type(value[0]) is list else value[:]


def _safely(describe: Any, value: object) -> str:
    try:
        return str(describe(value))[:MAX_ITEMS]
    except Exception:
        return f"<{type(value).__name__}>"


def describe_error(name: str, error: BaseException, *namespaces: Namespace) -> Error:
    found = Error(name=name, message=_safely(str, error), function="", line=0, source="", in_a_helper=False)
    for frame, line in traceback.walk_tb(error.__traceback__):
        found["in_a_helper"] = bool(found["line"]) and str(frame.f_globals.get("__name__")).startswith("cardtable.")
        if any(frame.f_globals is namespace for namespace in namespaces):
            code = frame.f_code
            source = linecache.getline(code.co_filename, line).strip()[:MAX_ITEMS]
            found |= {"function": code.co_qualname.partition(".<")[0], "line": line, "source": source}
    return found
