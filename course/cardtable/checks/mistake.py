"""A mistake: the one thing that a failing check shows."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from cardtable.bench.plain import Error, Plain
from cardtable.bench.retracing import Request

LONGEST = 400  # characters of a list, in a message
RUNAWAYS = {"endless_loop", "MemoryError"}


@dataclass(frozen=True)
class Replay:
    """How to bring the student's code to a moment again, from a fresh memory."""

    before: Sequence[Request]
    moment: Sequence[Request]
    words: str = ""  # on what it is


@dataclass
class Mistake(Exception):
    """A check's part raises one. Its name picks the advice from the lesson's words."""

    name: str
    example: str = ""  # code that shows it
    facts: list[tuple[str, str]] = field(default_factory=list)
    share: float = 0  # of the part's marks that is earned all the same
    replay: Replay | None = field(default=None, compare=False, repr=False)
    raised: bool = False  # the student's code ended in an error
    seen: str = ""  # that error, in terms of their own code and values


@dataclass
class Fatal(Mistake):
    """A mistake after which there is no point in running any more of the check."""


@dataclass
class Illegal(Mistake):
    """An answer that the referee refused."""


def literal(value: Plain, runnable: bool = False) -> str:
    """A value as a student would type it. A long run of cards is cut short, in a way that runs if it has to."""
    if isinstance(value, dict) and str(value["type"]).endswith(("function", "method")):
        return "a function"
    if isinstance(value, dict):
        return literal(tuple(value["items"])) if "items" in value else str(value["repr"])
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, tuple):
        return "(" + ", ".join(map(literal, value)) + ("," if len(value) == 1 else "") + ")"
    if not isinstance(value, list):
        return repr(value)
    if len(value) > 12 and type(value[0]) is int and value == list(range(value[0], value[0] + len(value))):
        first, last = value[0], value[-1]
        if runnable:
            return f"list(range({first}, {last + 1}))"
        return f"[{first}, {first + 1}, {first + 2}, ..., {last}]"
    text = ", ".join(map(literal, value))
    return f"[{text}]" if runnable or len(text) <= LONGEST else f"[{text[:LONGEST]} ...]"


def error_facts(error: Error) -> list[tuple[str, str]]:
    """Where the student's code stopped, and Python's words for why."""
    facts = []
    if error["line"]:
        facts.append((f"Line {error['line']}, in {error['function']}", error["source"]))
    if error["message"] != error["name"] and error["name"] != "NotImplementedError":
        facts.append(("Python says", f"{error['name']}: {error['message']}".removesuffix(": ")))
    return facts
