"""Turns whatever the student's code made into plain data, which is all that a check ever sees."""

import linecache
import re
import reprlib
import traceback
from itertools import islice
from typing import Any, TypedDict

from cardtable.bench.copies import Namespace
from cardtable.bench.guard import Stop, guard
from cardtable.bench.stubs import is_left_over
from cardtable.slips import explain_error

Plain = Any  # what JSON can hold. Any other value becomes {"type": ..., "repr": ...}, and a tuple keeps its "items"

MAX_ITEMS = 300
MAX_DEPTH = 4
MAX_NUMBER = 10**18
WHOLE_NUMBERS = frozenset({int})  # which True and False are not


class Error(TypedDict):
    """What stopped the student's code, and the last line of their own that it ran."""

    name: str  # the exception's type, or the guard's reason
    message: str
    function: str
    line: int
    source: str
    seen: str  # what went wrong, in terms of that line and its values
    in_a_helper: bool  # it was raised by one of the kit's functions, which that line called
    is_left_over: bool  # that line is nbgrader's placeholder, under code that the student has written


def plain(value: Any, inside: tuple[int, ...] = ()) -> Plain:
    kind, depth = type(value), len(inside)
    if isinstance(value, list) and len(value) <= MAX_ITEMS and WHOLE_NUMBERS.issuperset(map(type, value)):
        try:
            return list(bytearray(value))  # a short cut for small numbers: a check sees 35,000 such lists
        except ValueError:
            pass
    if value is None or kind is bool or kind is float or (kind is int and abs(value) < MAX_NUMBER):
        return value
    if kind is str:
        return value[:MAX_ITEMS]
    if isinstance(value, list | tuple):
        if depth == MAX_DEPTH or id(value) in inside:  # as after `deck.append(deck)`
            return {"type": kind.__name__, "repr": "[...]"}
        items = [plain(item, (*inside, id(value))) for item in islice(value, MAX_ITEMS >> 2 * depth)]
        return items if isinstance(value, list) else {"type": "tuple", "items": items}
    if kind.__module__ == "numpy" and getattr(value, "shape", None) == ():
        return plain(value.item(), inside)
    return {"type": kind.__name__, "repr": _safely(reprlib.repr, value)}


def _safely(describe: Any, value: object) -> str:
    try:
        return str(describe(value))[:MAX_ITEMS]
    except Exception:
        return f"<{type(value).__name__}>"


def error_at(name: str, message: str, function: str = "", line: int = 0, source: str = "") -> Error:
    return Error(
        name=name,
        message=message,
        function=function,
        line=line,
        source=source.strip()[:MAX_ITEMS],
        seen="",
        in_a_helper=False,
        is_left_over=False,
    )


def unreadable_at(error: SyntaxError) -> Error:
    found = error_at("SyntaxError", str(error.msg), "your cell", error.lineno or 0, error.text or "")
    found["seen"] = explain_error(error) or ""
    return found


def describe_error(raised: BaseException, *namespaces: Namespace) -> Error:
    """The student's lines are those that run in these namespaces. A stop counts even if `except:` swallowed it."""
    raised = guard.stopped or raised
    name, message = name_of(raised), _safely(str, raised)
    frames = list(traceback.walk_tb(raised.__traceback__))
    theirs = [(frame, line) for frame, line in frames if any(frame.f_globals is each for each in namespaces)]
    if not theirs:
        return error_at(name, message)
    frame, line = theirs[-1]
    file, function = frame.f_code.co_filename, frame.f_code.co_qualname.partition(".<")[0]
    error = error_at(name, message, function, line, linecache.getline(file, line))
    error["seen"] = (explain_error(raised) or "")[: 2 * MAX_ITEMS]
    error["message"] = re.sub(r"^(\w+\.)?_[a-z]\w*\(\)", "the function", message)  # a stand-in's own name
    error["in_a_helper"] = str(frames[-1][0].f_globals.get("__name__")).startswith("cardtable.")
    error["is_left_over"] = name == "NotImplementedError" and is_left_over("".join(linecache.getlines(file)), line)
    return error


def name_of(raised: BaseException) -> str:
    return str(raised.args[0]) if isinstance(raised, Stop) else type(raised).__name__
