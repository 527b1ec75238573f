"""How a sentence speaks of a piece of code, and of a value."""

import ast
import json
from collections.abc import Iterable
from types import ModuleType
from typing import Any

UNKNOWN = object()  # the value of code that is not safe to run again
LONGEST = 70
MOST_ITEMS = 10


def quoted(node: ast.AST | str) -> str:
    """The first line of some code, in backticks, and with the lessons' double quotes."""
    text = node if isinstance(node, str) else ast.unparse(node)
    text = text.partition("\n")[0].removesuffix(":")
    if '"' not in text:
        text = text.replace("'", '"')
    return f"`{text if len(text) <= LONGEST else text[:LONGEST] + '...'}`"


def at(node: Any) -> str:
    return f"{quoted(node)} on line {node.lineno}"


def listed(names: Iterable[str]) -> str:
    *others, last = map(quoted, names)
    return f"{', '.join(others)} and {last}" if others else last


def counted(number: int, thing: str) -> str:
    return f"{number or 'no'} {thing}{'' if number == 1 else 's'}"


def described(value: object) -> str:
    """Such as: the text `"47"`."""
    if value is None or isinstance(value, bool):
        return f"`{value}`"
    if isinstance(value, list) and not value:
        return "an empty list"
    kinds = {int: "number", float: "decimal number", str: "text", list: "list", tuple: "tuple"}
    for kind, word in kinds.items():
        if isinstance(value, kind):
            word = word if type(value) is kind else f"`{type(value).__name__}`"
            return f"the {word} {quoted(_written(value))}"
    if isinstance(value, type):
        return f"the class `{value.__name__}` itself"
    if isinstance(value, ModuleType):
        return "a module"
    return "a function" if callable(value) else f"a `{type(value).__name__}`"


def is_what(node: ast.expr, value: object) -> str:
    """Such as: `card` is the number `7`."""
    if isinstance(node, ast.Constant | ast.List | ast.JoinedStr):
        kind = "text" if isinstance(value, str) else "a list" if isinstance(value, list) else "a number"
        return f"{quoted(node)} is {'no value at all' if value is None else kind}"
    return f"{quoted(node)} is {described(value)}"


def _written(value: object, inside: bool = False) -> str:
    if isinstance(value, str):
        return json.dumps(value[:LONGEST], ensure_ascii=False).replace("`", "'")
    if isinstance(value, list | tuple):
        items = ["..."] if inside and value else [_written(item, True) for item in value[:MOST_ITEMS]]
        text = ", ".join(items + ["..."] * (len(value) > MOST_ITEMS and not inside))
        return f"[{text}]" if isinstance(value, list) else f"({text})"
    if value is None or (isinstance(value, int | float) and abs(value) < 10**18):
        return repr(value)
    return "function" if callable(value) else type(value).__name__
