"""Records a call of the student's, line by line, as plain data."""

import dis
import inspect
import re
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from types import CodeType, FrameType, ModuleType
from typing import Any, TypedDict

from cardtable.bench.copies import Namespace
from cardtable.bench.objects import Scratch
from cardtable.bench.plain import Plain, name_of, plain

MOST_STEPS = 1500  # that are watched. After them the call runs on unseen
MOST_CALLS, MOST_VARIABLES = 3, 20  # in one step
MOST_CARDS = 13  # a longer list shows its two ends, and any card that a variable points at


class OpenCall(TypedDict):
    """A call that has not ended yet."""

    number: int  # by which it can be known again
    function: str
    line: int
    variables: dict[str, Plain]  # by name, or by a path such as `self.head`


class Step(TypedDict):
    """How things stand before a line runs, or as a call ends."""

    number: int
    event: str  # "call", "line", "return" or "exception"
    value: Plain  # that is returned, or the error's words
    listing: int
    calls: list[OpenCall]  # the innermost first
    printed: int  # characters so far


class Trace(TypedDict):
    steps: list[Step]  # the first and the last, of a long run
    listings: list[tuple[int, list[str]]]  # of each function: the number of its first line, and its lines
    printed: str
    is_whole: bool  # it was watched to its end


class Viewer(Scratch):
    """It knows each list again, so that two names on one list can be told from two equal lists."""

    def __init__(self) -> None:
        super().__init__({})
        self._lists: dict[int, tuple[int, list[Any]]] = {}  # the list itself, so that no other gets its `id`
        self.pointers: dict[int, dict[str, int]] = {}  # by a list's `id`, the variables that index it

    def view(self, value: Any) -> Plain:
        if not isinstance(value, list):
            return super().view(value)
        number, _ = self._lists.setdefault(id(value), (len(self._lists), value))
        pointers, size = self.pointers.get(id(value), {}), len(value)
        shown = range(size) if size <= MOST_CARDS else sorted({0, 1, 2, *pointers.values(), *range(size - 7, size)})
        return {
            "type": "list",
            "number": number,
            "size": size,
            "cards": [[index, plain(value[index])] for index in shown],
            "pointers": pointers,
            "digest": hash(repr(plain(value))),
        }


class Tracer:
    """It keeps the `first` and the `last` so many steps of code that runs in these namespaces."""

    def __init__(self, namespaces: list[Namespace], printed: Callable[[], str], first: int, last: int) -> None:
        self.namespaces, self.printed, self.first = namespaces, printed, first
        self._head: list[Step] = []
        self._tail: deque[Step] = deque(maxlen=last)
        self._latest: Step | None = None
        self._open: list[tuple[FrameType, int]] = []  # each with the number of its first step
        self._listings: dict[CodeType, int] = {}
        self._viewer = Viewer()
        self._count = 0
        self._raised: object = None  # while an error is on its way out

    @contextmanager
    def installed(self) -> Iterator[None]:
        before = sys.gettrace()
        sys.settrace(self._on_event)
        try:
            yield
        finally:
            sys.settrace(before)

    def trace(self) -> Trace:
        return {
            "steps": [*self._head, *self._tail],
            "listings": [_listing(code) for code in self._listings],
            "printed": self.printed(),
            "is_whole": self._count < MOST_STEPS,
        }

    def _on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        if self._count >= MOST_STEPS:
            sys.settrace(None)
            return None
        if event == "call":
            is_theirs = any(frame.f_globals is namespace for namespace in self.namespaces)
            if not is_theirs or frame.f_code.co_name.startswith("<"):  # a comprehension is part of its line
                return None
            self._open.append((frame, self._count))
            self._record(event, None)
        elif event == "line":
            self._raised = None
            if frame.f_lineno != frame.f_code.co_firstlineno:  # there, it is only the guard's step
                self._record(event, None)
        elif event == "exception":
            if arg[1] is not self._raised and arg[0] is not StopIteration:
                self._raised = arg[1]
                self._record(event, [name_of(arg[1]), plain(str(arg[1]))])
        else:
            if self._raised is None:
                self._record(event, plain(arg))
            self._open.pop()
        return self._on_event

    def _record(self, event: str, value: Plain) -> None:
        code = self._open[-1][0].f_code
        step: Step = {
            "number": self._count,
            "event": event,
            "value": value,
            "listing": self._listings.setdefault(code, len(self._listings)),
            "calls": [self._call(frame, number) for frame, number in self._open[: -MOST_CALLS - 1 : -1]],
            "printed": len(self.printed()),
        }
        if self._latest and self._latest | {"number": self._count} == step:  # the guard's step in a `while`
            return
        self._latest = step
        self._count += 1
        (self._head if len(self._head) < self.first else self._tail).append(step)

    def _call(self, frame: FrameType, number: int) -> OpenCall:
        code = frame.f_code
        names = dict(frame.f_locals)
        names |= {name: frame.f_globals[name] for name in _globals_of(code) if name in frame.f_globals}
        data = {name: value for name, value in names.items() if not (callable(value) or type(value) is ModuleType)}
        self._viewer.pointers = _pointers(code, data)
        variables = self._viewer.survey(dict(_with_inner_lists(data)))
        return {
            "number": number,
            "function": code.co_qualname.rpartition(">.")[2],
            "line": frame.f_lineno,
            "variables": dict(list(variables.items())[:MOST_VARIABLES]),
        }


def _with_inner_lists(variables: Namespace) -> Iterator[tuple[str, Any]]:
    """A list of lists gives each of its own, as `tables[0]` and so on."""
    for name, value in variables.items():
        if type(value) is list and 0 < len(value) <= MOST_CARDS and all(type(item) is list for item in value):
            yield from ((f"{name}[{index}]", item) for index, item in enumerate(value))
        else:
            yield name, value


def _pointers(code: CodeType, variables: Namespace) -> dict[int, dict[str, int]]:
    found: dict[int, dict[str, int]] = {}
    for name, index_name in _subscripts(code):
        cards, index = variables.get(name), variables.get(index_name)
        if isinstance(cards, list) and type(index) is int and 0 <= index < len(cards):
            found.setdefault(id(cards), {})[index_name] = index
    return found


@lru_cache(maxsize=64)
def _subscripts(code: CodeType) -> list[tuple[str, str]]:
    """Each `rack[index]` in a function."""
    return re.findall(r"(?<![\w.])(\w+)\[(\w+)\]", "\n".join(_listing(code)[1]))


@lru_cache(maxsize=64)
def _globals_of(code: CodeType) -> list[str]:
    return [step.argval for step in dis.get_instructions(code) if step.opname in ("LOAD_GLOBAL", "STORE_GLOBAL")]


def _listing(code: CodeType) -> tuple[int, list[str]]:
    with suppress(OSError, TypeError, SyntaxError):
        lines, first = inspect.getsourcelines(code)
        return first, [line.rstrip()[:200] for line in lines[:400]]
    return 1, []
