"""Errors about a name or an attribute that is not there."""

import ast
import builtins
import re
from collections.abc import Iterable
from difflib import get_close_matches
from types import ModuleType

from cardtable.slips.phrases import UNKNOWN, listed, quoted
from cardtable.slips.scene import Scene
from cardtable.slips.trees import CHANGERS, around, assignments

MODULES = {"cardtable", "math", "random", "time"}
LIST_METHODS = ["append", "insert", "pop", "remove", "index"]


def unknown_name(scene: Scene) -> str | None:
    node, frame = scene.node, scene.frame
    if not isinstance(node, ast.Name):
        return None
    name = node.id
    if "free variable" in scene.message:
        return f"`{name}` is used here before the line that gives it a value has run."
    if name.title() in ("True", "False", "None"):
        return f"Python spells it `{name.title()}`, with a capital and no quotes."
    if hasattr(frame.f_locals.get("self"), name):
        return f"There is no plain name `{name}` here: the object's own is `self.{name}`."
    if name in MODULES:
        return f"`{name}` has not been imported: that takes the line `import {name}`."
    for owner, module in frame.f_globals.items():
        if isinstance(module, ModuleType) and not owner.startswith("_") and name in vars(module):
            return f"There is no plain name `{name}` here: the one in `{owner}` is written `{owner}.{name}`."
    is_called = _is_called(scene)
    if is_called and name in CHANGERS and hasattr(list, name):
        return f"`{name}` is a list's method, so it comes after the list and a dot, as in `cards.{name}(...)`."
    own = [each for each in frame.f_code.co_varnames + frame.f_code.co_freevars if each.isidentifier()]
    known = {**vars(builtins), **frame.f_globals, **frame.f_locals}
    close = _close_to(name, own) or _close_to(name, [each for each in known if callable(known[each]) == is_called])
    if close:
        return f"Nothing is called `{name}` here. The nearest name that exists is `{close}`."
    if is_called:
        return f"No function called `{name}` has been defined."
    words = " Without quotes, a word is read as a variable's name." if _may_be_a_word(scene) else ""
    names = f" The names in this function are {listed(own[:8])}." if own else ""
    return f"Nothing has given `{name}` a value.{words}{names}"


def _is_called(scene: Scene) -> bool:
    return any(call.func is scene.node for call in around(scene.node, scene.scope, ast.Call))


def _may_be_a_word(scene: Scene) -> bool:
    """It is compared or returned, and no line of the cell uses it in another way."""
    places = [each.comparators[0] for each in ast.walk(scene.cell) if isinstance(each, ast.Compare)]
    places += [each.value for each in ast.walk(scene.cell) if isinstance(each, ast.Return) and each.value]
    uses = [each for each in ast.walk(scene.cell) if isinstance(each, ast.Name) and each.id == scene.node.id]
    return "_" not in scene.node.id and all(each in places for each in uses)


def no_value_yet(scene: Scene) -> str | None:
    found = re.search(r"'(\w+)'", scene.message)
    setters = assignments(scene.scope, found[1]) if found else []
    if not (found and setters):
        return None
    name, first = found[1], setters[0]
    if hasattr(scene.frame.f_locals.get("self"), name):
        return f"`{name}` is only a local name here, and has no value yet: the object's own is `self.{name}`."
    outer = scene.functions[1:]
    is_outside = any(assignments(each, name) or name in [arg.arg for arg in each.args.args] for each in outer)
    is_outside = is_outside or (hasattr(builtins, name) and _is_called(scene))
    if is_outside or assignments(scene.cell, name) or callable(scene.frame.f_globals.get(name)):
        return (
            f"Line {first.lineno} assigns to `{name}`, which makes it a new name of this function's own, "
            f"so the `{name}` from outside cannot be read here."
        )
    if all(isinstance(each, ast.AugAssign) or scene.node in ast.walk(each) for each in setters):
        return f"This line builds on `{name}`, but no line before it gives `{name}` a value to start from."
    lines = " and ".join(str(each.lineno) for each in setters)
    return f"`{name}` has no value yet: it only gets one on line {lines}, and Python came here without that."


def no_such_attribute(scene: Scene) -> str | None:
    node = scene.node
    if isinstance(node, ast.Call):
        node = node.func
    if not isinstance(node, ast.Attribute) or scene.inside:
        return None
    owner, name = scene.value(node.value), node.attr
    if owner is UNKNOWN:
        owner = getattr(scene.error, "obj", UNKNOWN)
    about = scene.about(node.value) or f"{quoted(node.value)} gives a value of the type `{type(owner).__name__}`"
    if owner is None:
        return f"{about.replace('a value of the type `NoneType`', '`None`')}, so it has no `.{name}`."
    if isinstance(node.ctx, ast.Store) and hasattr(owner, name):
        return None
    if name in _slipped_out(scene) and type(owner).__module__ == "__main__":
        return f"`def {name}` is not lined up with the other methods, so it is not a method of this class."
    offered = [each for each in dir(owner) if not each.startswith("_")]
    close = _close_to(name, offered)
    if close:
        return f"{about}, and has no `.{name}`. The nearest name that it has is `.{close}`."
    if isinstance(owner, list):
        usual = "" if name not in ("len", "length", "size") else "`len(...)` gives its length, and "
        methods = f"a list's methods include {listed(LIST_METHODS)}" if type(owner) is list else "it takes an index"
        return f"{about}, and has no `.{name}`: {usual}{methods}."
    if type(owner).__module__ != "builtins" and 0 < len(offered) <= 14:
        return f"{about}, and has no `.{name}`. It has {listed(offered)}."
    return f"{about}, and has no `.{name}`."


def _slipped_out(scene: Scene) -> list[str]:
    """Functions that take `self`, but whose `def` is not directly in a class."""
    classes = [node for node in ast.walk(scene.cell) if isinstance(node, ast.ClassDef)]
    functions = [node for node in ast.walk(scene.cell) if isinstance(node, ast.FunctionDef)]
    loose = [each for each in functions if not any(each in owner.body for owner in classes)]
    return [each.name for each in loose if [arg.arg for arg in each.args.args[:1]] == ["self"]]


def _close_to(name: str, known: Iterable[str]) -> str:
    """A name that a slip of the fingers could have made into this one."""
    spellings = {_letters(each): each for each in known if not each.startswith("_") and each != name}
    close = get_close_matches(_letters(name), spellings, n=1, cutoff=0.87 if len(name) > 6 else 0.8)
    close += [each for each in spellings if len(name) > 3 and sorted(each) == sorted(_letters(name))]
    return spellings[close[0]] if close else ""


def _letters(name: str) -> str:
    return name.lower().replace("_", "")
