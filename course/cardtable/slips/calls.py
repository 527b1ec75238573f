"""Calls whose arguments do not fit the function."""

import ast
import inspect
import re
from collections.abc import Callable
from typing import Any

from cardtable.slips.phrases import UNKNOWN, counted, described, is_what, listed, quoted
from cardtable.slips.scene import Scene
from cardtable.slips.trees import called_name

ORDINALS = ["first", "second", "third", "fourth", "fifth"]
NEEDS = {"list": (list, "a list"), "int": (int, "a number"), "str": (str, "text")}
BUILT_IN = {
    "append": "one argument, the item to add",
    "insert": "two arguments, an index and then the item",
    "pop": "nothing, or one index",
    "remove": "one argument, the item to remove",
    "index": "the item to look for",
    "input": "one piece of text; unlike `print`, it does not join several",
    "len": "one argument",
}


def wrong_count(scene: Scene) -> str | None:
    node = scene.node
    if not (isinstance(node, ast.Call) and re.search(r"(takes|missing|expected|got) .*argument", scene.message)):
        return None
    function, name = scene.value(node.func), quoted(node.func)
    given = counted(len(node.args) + len(node.keywords), "argument")
    plain_name = called_name(node)
    if plain_name in BUILT_IN and (inspect.isbuiltin(function) or plain_name == "input"):
        return f"`{plain_name}` takes {BUILT_IN[plain_name]}, and this call gives it {given}."
    if scene.inside and scene.inside.f_code.co_name != "stand_in":
        return None
    if inspect.ismethod(function) and not inspect.signature(function.__func__).parameters:
        return f"The `def` line of {name} has no `self`, which every method is handed first."
    if not (inspect.isfunction(function) or inspect.ismethod(function) or isinstance(function, type)):
        return None
    parameters = list(inspect.signature(function).parameters)
    if isinstance(node.func, ast.Attribute) and isinstance(scene.value(node.func.value), type):
        return (
            f"{quoted(node.func.value)} is the class itself, and a method has to be called on one of its objects."
        )
    if inspect.ismethod(function) and [ast.unparse(each) for each in node.args[:1]] == ["self"]:
        return f"A call of a method never lists `self`: Python passes the object before the dot of {name} itself."
    if node.keywords or "args" in parameters or "kwargs" in parameters:
        return None
    takes = counted(len(parameters), "argument") + (f" ({listed(parameters)})" if parameters else "")
    return f"{name} takes {takes}, and this call gives it {given}."


def bad_argument(scene: Scene) -> str | None:
    """For an error inside one of the kit's functions, whose annotations say what it needs."""
    if not (scene.inside and isinstance(scene.node, ast.Call)):
        return None
    return misfit(scene.node, scene.value, scene.about)


def misfit(call: ast.Call, value: Callable[[ast.expr], Any], about: Callable[[ast.expr], str] | None = None) -> str:
    """A sentence on the first argument that is of another kind than the function's annotation asks for."""
    function = value(call.func)
    if not (inspect.isfunction(function) or inspect.ismethod(function)):
        return ""
    parameters = inspect.signature(function).parameters.values()
    for ordinal, parameter, argument in zip(ORDINALS, parameters, call.args, strict=False):
        annotation = parameter.annotation
        kind, words = NEEDS.get(getattr(annotation, "__name__", ""), (object, ""))
        given = value(argument)
        place = f"its {ordinal} argument" if len(parameters) > 1 else "its argument"
        if called_name(argument) == "input" and not issubclass(str, kind):
            return f"{quoted(call.func)} needs {words} as {place}, but `input` always gives text."
        holds_text = isinstance(given, list) and any(isinstance(item, str) for item in given)
        if annotation == list[int] and holds_text:
            return f"{quoted(call.func)} needs a list of numbers, but {is_what(argument, given)}, with text in it."
        if given is not UNKNOWN and not isinstance(given, kind):
            found = about(argument) if about else is_what(argument, given)
            return f"{quoted(call.func)} needs {words} as {place}, but {found}."
    return ""


def stopped_inside(scene: Scene) -> str | None:
    node = scene.node
    if not (scene.inside and isinstance(node, ast.Call)):
        return None
    given = [(argument, scene.value(argument)) for argument in node.args]
    values = [value for _, value in given]
    if not values or any(value is UNKNOWN for value in values):
        return None
    if isinstance(scene.error, IndexError):
        numbers = [pair for pair in given if type(pair[1]) is int]
        lists = [pair for pair in given if isinstance(pair[1], list)]
        for argument, value in numbers:
            if reason := scene.item_for_index(argument, node.args):
                return f"{reason}, so {quoted(node.func)} is handed {value}."
        if len(lists) == len(numbers) == 1:
            ((argument, items),) = lists
            facts = f"{is_what(*numbers[0])}, but {quoted(argument)} has only {counted(len(items), 'item')}"
            return f"{quoted(node.func)} is sent past the end of a list: {facts}."
    return f"{quoted(node.func)} could not work with what it was given: {', then '.join(map(described, values))}."
