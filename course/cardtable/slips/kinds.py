"""A value of one kind, used as if it were of another."""

import ast
import re
from typing import Any

from cardtable.slips.phrases import UNKNOWN, quoted
from cardtable.slips.scene import Scene, divides
from cardtable.slips.trees import called_name, own_nodes

NEEDS: dict[str, tuple[Any, str]] = {  # by built-in function, the kinds that it can work with
    "len": ((list, tuple, str, dict, range), "a list or some text"),
    "range": (int, "whole numbers"),
    "int": ((int, float, str), "one number, or text made of digits"),
    "max": ((list, tuple, range), "a list, or several numbers"),
    "min": ((list, tuple, range), "a list, or several numbers"),
    "sum": ((list, tuple, range), "a list of numbers"),
    "list": ((list, tuple, range, str), "something to go through"),
    "sorted": ((list, tuple, range, str), "a list"),
    "reversed": ((list, tuple, range, str), "a list"),
    "extend": ((list, tuple, range, str), "a whole list (`append` adds one item)"),
    "insert": (int, "an index first, and then the item"),
    "pop": (int, "an index, or nothing"),
}


def wrong_kind(scene: Scene) -> str | None:
    node = scene.node
    if scene.inside:
        return None
    if "not iterable" in scene.message and "unpack" not in scene.message and (found := _loop_over_one_thing(scene)):
        return found
    match node:
        case ast.Subscript():
            return _indexing(scene, node)
        case ast.Call():
            return _calling(scene, node)
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right) | ast.Compare(left, _, [right]):
            return _combining(scene, node, left, right)
    return None


def _loop_over_one_thing(scene: Scene) -> str | None:
    for loop in own_nodes(scene.scope):
        if isinstance(loop, ast.For | ast.comprehension) and loop.iter.lineno == scene.node.lineno:
            value, about = scene.value(loop.iter), scene.about(loop.iter)
            if isinstance(value, int):
                return f"{about}, and `for` cannot go through one number: `range` counts up to one."
            if about and not hasattr(value, "__iter__"):
                return f"{about}, and `for` cannot go through that.{_offers(value)}"
    return None


def _offers(value: object) -> str:
    if hasattr(value, "children"):
        return " A box keeps its widgets in `.children`."
    return " It is no list: it can only be used through its own attributes." if hasattr(value, "__dict__") else ""


def _indexing(scene: Scene, node: ast.Subscript) -> str | None:
    owner, about = scene.value(node.value), scene.about(node.value)
    if "indices must be" in scene.message:
        parts = [node.slice.lower, node.slice.upper] if isinstance(node.slice, ast.Slice) else [node.slice]
        for part in filter(None, parts):
            if divides(part):
                return f"An index is a whole number, but the `/` in {quoted(part)} gives a decimal: `//` does not."
            if isinstance(part, ast.Name) and (reason := scene.item_for_index(part, [node.value])):
                return f"{reason}: {scene.about(part)}."
            if scene.about(part) and not isinstance(scene.value(part), int):
                return f"An index has to be one whole number, but {scene.about(part)}."
        return None
    if callable(owner) and not isinstance(owner, type):
        return f"{quoted(node.value)} is a function, which square brackets cannot index: a call takes round ones."
    if about and isinstance(owner, str | tuple | range):
        return f"{about}, which cannot be changed in place."
    return about and f"{about}, so it cannot be given an index.{_offers(owner)}"


def _calling(scene: Scene, node: ast.Call) -> str | None:
    function, name = scene.value(node.func), called_name(node)
    if "not callable" in scene.message and function is not UNKNOWN and not callable(function):
        if isinstance(node.func, ast.Name) and callable(scene.frame.f_builtins.get(name)):
            return f"{scene.about(node.func)}: a variable of that name hides Python's own function."
        ending = ": an index takes square ones." if isinstance(function, list) and node.args else "."
        return f"{scene.about(node.func)}, not a function, so it takes no round brackets{ending}"
    if name not in NEEDS:
        return None
    kinds, words = NEEDS[name]
    for argument in node.args[: 3 if name == "range" else 1]:
        value = scene.value(argument)
        if name == "range" and divides(argument):
            return f"`range` needs whole numbers, but the `/` in {quoted(argument)} gives a decimal: `//` does not."
        if scene.about(argument) and not isinstance(value, kinds) and (len(node.args) == 1 or kinds is int):
            return f"`{name}` needs {words}, but {scene.about(argument)}.{_offers(value)}"
        if name in ("sum", "max", "min") and isinstance(value, list) and "'str'" in scene.message:
            return f"`{name}` needs numbers here, but {scene.about(argument)}, which has text in it."
    return None


def _side(scene: Scene, node: ast.expr, place: int) -> str:
    """Where the value is not known, Python's message may still give its type."""
    types = re.search(r"'(\w+)' and '(\w+)'", scene.message)
    kind = {"int": "a number", "str": "text", "list": "a list", "NoneType": "`None`"}.get(
        types[place + 1] if types else ""
    )
    given = [scene.about(each) for each in getattr(node, "args", []) if isinstance(scene.value(each), list)]
    because = f" ({given[0]})" if given and kind == "text" else ""
    return scene.about(node) or (f"{quoted(node)} gives {kind}{because}" if kind else "")


def _combining(scene: Scene, node: Any, left: ast.expr, right: ast.expr) -> str | None:
    values = [scene.value(left), scene.value(right)]
    facts = " and ".join(filter(None, (_side(scene, side, place) for place, side in enumerate((left, right)))))
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
        return scene.about(right) and f"`in` looks through a list, but {scene.about(right)}."
    names = set(re.findall(r"""['"](\w+)['"]|only concatenate (\w+)""", scene.message))
    mixed = {name for pair in names for name in pair if name}
    if {"str", "int"} <= mixed and isinstance(getattr(node, "op", None), ast.Add):
        rule = "`+` cannot join text and a number until one is turned into the other"
    elif {"str", "int"} <= mixed:
        rule = "Text and a number cannot be compared or calculated with until the text is turned into a number"
    elif isinstance(values[0], list) and isinstance(getattr(node, "op", None), ast.Add):
        rule = "`+` joins a list only to another list, while `append` adds one item"
    else:
        rule = f"{quoted(node)} cannot be worked out with these values"
    return f"{rule}: {facts}." if facts else f"{rule}." if "text" in rule.lower() else None


def unpacking(scene: Scene) -> str | None:
    if "unpack" not in scene.message:
        return None
    for node in own_nodes(scene.scope):
        if isinstance(node, ast.Assign | ast.For) and node.lineno == scene.node.lineno:
            target = node.target if isinstance(node, ast.For) else node.targets[0]
            given = f"each item of {quoted(node.iter)}" if isinstance(node, ast.For) else quoted(node.value)
            count = len(getattr(target, "elts", ""))
            return f"This line has {count} names to fill, but {given} is not {count} things." if count else None
    return None
