"""One plain sentence on an error."""

import ast
import re
from collections.abc import Callable
from typing import Any

from cardtable.slips import calls, kinds, names, syntax
from cardtable.slips.phrases import UNKNOWN, at, counted, described, quoted
from cardtable.slips.scene import Scene
from cardtable.slips.trees import around, assignments, called_name, changed_by, names_read, own_nodes


def explain_error(error: BaseException, source: str = "") -> str | None:
    """What went wrong, in terms of the student's code, or None. `source` is the cell, if Python has not kept it."""
    try:
        if isinstance(error, SyntaxError):
            return syntax.explain(error, source)
        scene = Scene.of(error, source)
        return next(filter(None, (rule(scene) for rule in _rules_for(error))), None) if scene else None
    except Exception:  # a student's own objects can raise anything, and no sentence is better than a second error
        return None


def _rules_for(error: BaseException) -> list[Callable[[Scene], str | None]]:
    if error.args == ("endless_loop",):
        return [_endless_loop]
    rules: dict[type, list[Callable[[Scene], str | None]]] = {
        UnboundLocalError: [names.no_value_yet],
        NameError: [names.unknown_name],
        AttributeError: [calls.bad_argument, names.no_such_attribute],
        IndexError: [_no_such_index, _empty_list, calls.bad_argument, calls.stopped_inside],
        KeyError: [calls.bad_argument, _no_such_key, calls.stopped_inside],
        ValueError: [calls.bad_argument, _bad_value, _empty_list, kinds.unpacking],
        TypeError: [calls.wrong_count, calls.bad_argument, kinds.wrong_kind, kinds.unpacking],
        ZeroDivisionError: [_divides_by_zero],
        RecursionError: [_calls_itself],
    }
    return next((found for kind, found in rules.items() if isinstance(error, kind)), [])


def _no_such_index(scene: Scene) -> str | None:
    node = scene.node
    if not isinstance(node, ast.Subscript) or scene.inside:
        return None
    items, index, name = scene.value(node.value), scene.value(node.slice), quoted(node.value)
    if not (isinstance(items, list | tuple | str) and isinstance(index, int)):
        return None
    asks = f"{quoted(node)} asks for index {index}"
    if reason := scene.item_for_index(node.slice, [node.value]):
        return f"{reason}, so {asks}."
    if isinstance(node.slice, ast.Name) and not scene.loop_over(node.slice):
        setters = assignments(scene.scope, node.slice.id)
        is_far_off = index > len(items) + 1  # one that is just past the end may be among the items by chance
        if not setters and is_far_off and isinstance(items, list) and index in items:
            return f"{asks}, but the {index} is one of the items of {name}, and not the index at which it lies."
        if len(setters) == 1 and isinstance(setters[0], ast.Assign):
            asks += f", which comes from {at(setters[0].value)}"
    if not items and isinstance(node.ctx, ast.Store):
        return f"{asks}, but {name} is empty, and assigning to an index cannot make a list longer."
    if not items:
        return f"{asks}, but {name} is empty at this point."
    return f"{asks}, but {name} has {counted(len(items), 'item')} here, so its last index is {len(items) - 1}."


def _empty_list(scene: Scene) -> str | None:
    node = scene.node
    if not isinstance(node, ast.Call):
        return None
    owner = [node.func.value] if isinstance(node.func, ast.Attribute) else []
    for each in [*owner, *node.args]:
        items = scene.value(each)
        if isinstance(items, list) and not items and re.search("empty|range", scene.message):
            return f"{quoted(node)} needs an item from {quoted(each)}, but that list is empty at this point."
        if isinstance(items, list) and each in owner and called_name(node) == "pop" and node.args:
            asks = f"{quoted(node)} asks for an index that a list of {len(items)} does not have"
            if scene.value(node.args[0]) in items:
                return f"The number in the brackets of `pop` is an index, not the item to take: {asks}."
            return f"{asks}: its last index is {len(items) - 1}."
    return None


def _no_such_key(scene: Scene) -> str | None:
    if isinstance(scene.node, ast.Subscript) and not scene.inside:
        return f"The dictionary {quoted(scene.node.value)} has no entry for {described(scene.error.args[0])}."
    return None


def _bad_value(scene: Scene) -> str | None:
    match scene.node:
        case ast.Call(ast.Name("int" | "float" as name), [argument]):
            text = scene.value(argument)
            if text is UNKNOWN:
                text = ast.literal_eval(scene.message.partition(": ")[2])
            return f"`{name}` can only make a number of digits, and here it is given {described(text)}."
        case ast.Call(ast.Attribute(owner, "index" | "remove" as name), [argument]):
            items, item = scene.value(owner), scene.value(argument)
            if item is UNKNOWN or not isinstance(items, list):
                return f"`{name}` stops with an error when what it looks for is not in the list."
            if items and not any(type(each) is type(item) for each in items):
                return f"{scene.about(argument)}, but {quoted(owner)} holds things like {described(items[0])}."
            return (
                f"`{name}` looks for {described(item)} among the items of {quoted(owner)}, and stops with an "
                "error because it is not there; `in` can ask first."
            )
    return None


def _divides_by_zero(scene: Scene) -> str | None:
    if isinstance(scene.node, ast.BinOp):
        return f"{quoted(scene.node)} divides by {quoted(scene.node.right)}, which is 0 here."
    return None


def _calls_itself(scene: Scene) -> str | None:
    for function in scene.functions[:1]:
        for node in own_nodes(function):
            is_own = isinstance(node, ast.Call) and ast.unparse(node.func).removeprefix("self.") == function.name
            if is_own:
                return f"{quoted(node)} on line {node.lineno} calls the very function that it is in, without end."
    return None


def _endless_loop(scene: Scene) -> str | None:
    for loop in around(scene.node, scene.scope, ast.While | ast.For):
        if isinstance(loop, ast.While):
            return _endless_while(scene, loop)
        for node in own_nodes(loop):
            if changed_by(node) == ast.unparse(loop.iter) and called_name(node) in ("append", "insert", "extend"):
                return f"The loop goes through {quoted(loop.iter)} while line {node.lineno} makes that list longer."
    return None


def _endless_while(scene: Scene, loop: ast.While) -> str:
    inside: list[Any] = [node for statement in loop.body for node in ast.walk(statement)]
    heading = f"{quoted(loop)} on line {loop.lineno}"
    if isinstance(loop.test, ast.Constant):
        if any(isinstance(node, ast.Return | ast.Break) for node in inside):
            return f"{heading} went round and round without reaching a `return` or `break` that leaves it."
        return f"{heading} has no `return` or `break` in it, so nothing can end it."
    watched = [name for name in sorted(names_read(loop.test)) if not callable(scene.value(ast.Name(name)))]
    if not any(_may_change(scene, loop, name, inside) for name in watched):
        return f"Nothing inside the loop changes what {heading} tests, so once it is true it stays true."
    for name in watched:
        setters = assignments(loop, name)
        values = [each.value for each in setters if isinstance(each, ast.Assign)]
        if len(values) == len(setters) == 1 and _is_steady(values[0], inside):
            return (
                f"Line {setters[0].lineno} gives `{name}` the same value in every round, so {heading} stays true."
            )
    return f"The test of {heading} stayed true, round after round."


def _is_steady(value: ast.expr, inside: list[Any]) -> bool:
    changed = {
        ast.unparse(node).partition(".")[0] for node in inside if isinstance(getattr(node, "ctx", None), ast.Store)
    }
    changed |= {changed_by(node).partition(".")[0] for node in inside}
    return not (any(map(called_name, ast.walk(value))) or names_read(value) & changed)


def _may_change(scene: Scene, loop: ast.While, name: str, inside: list[Any]) -> bool:
    if assignments(loop, name):
        return True
    if isinstance(scene.value(ast.Name(name)), int | str):
        return name not in scene.frame.f_code.co_varnames and any(map(called_name, inside))
    stores = [node for node in inside if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)]
    changes = [node for node in inside if called_name(node) not in ("", "print", "len", "append", "str")]
    appended = [node for node in inside if called_name(node) == "append" and name in names_read(node.func)]
    return bool(changes or appended or any(not isinstance(node, ast.Name) for node in stores))
