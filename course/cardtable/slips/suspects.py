"""Code that is often right, but explains a certain failure. Each rule yields a sentence for each that it finds."""

import ast
from collections.abc import Collection, Iterator
from itertools import pairwise

from cardtable.slips.phrases import at, quoted
from cardtable.slips.trees import (
    IN_PLACE,
    always_leaves,
    assignments,
    blocks_in,
    called_name,
    changed_by,
    loops_in,
    names_read,
    own_nodes,
    parameters_of,
)

Function = ast.FunctionDef


def moves_a_label(function: Function, scalars: Collection[str]) -> Iterator[str]:
    """For a list that should have changed. The parameters that are `scalars` hold none."""
    for name in parameters_of(function):
        for node in assignments(function, name) if name not in scalars else []:
            if isinstance(node, ast.Assign):
                yield f"{at(node)} only moves your own name `{name}`. It does not change what was passed in."
    for node in own_nodes(function):
        match node:
            case ast.Assign(
                [ast.Name(copy)],
                ast.Subscript(ast.Name(name), ast.Slice()) | ast.Call(ast.Attribute(ast.Name(name), "copy")),
            ):
                changes = [each for each in own_nodes(function) if changed_by(each) in (copy, name)]
                if name in parameters_of(function) and {*map(changed_by, changes)} == {copy}:
                    yield f"{at(node)} makes a copy, and only that copy is changed."


def overwrites_an_attribute(function: Function, names: Collection[str]) -> Iterator[str]:
    """For attributes that should have kept their objects."""
    for name in names:
        for node in assignments(function, f"self.{name}"):
            yield f"{at(node)} puts something else in the place of `self.{name}`."


def changes_a_parameter(function: Function) -> Iterator[str]:
    """For a list that should have stayed as it was."""
    aliases = {}
    for node in own_nodes(function):
        match node:
            case ast.Assign([ast.Name(alias)], ast.Name(name)) if name in parameters_of(function):
                aliases[alias] = node
        if changed_by(node) in aliases:
            second_name = at(aliases[changed_by(node)])
            yield f"{second_name} makes no copy, only a second name, so line {node.lineno} changes the real list."
        if changed_by(node) in parameters_of(function) and not assignments(function, changed_by(node)):
            yield f"{at(node)} changes the very list that was passed in."


def shares_a_list(function: Function) -> Iterator[str]:
    for node in own_nodes(function):
        match node:
            case ast.BinOp(ast.List([ast.List() | ast.Name()]), ast.Mult()):
                yield f"{at(node)} mentions one and the same list several times."
            case ast.Assign([_, _, *_], ast.List()):
                yield f"{at(node)} makes one list, with two names."
            case ast.Assign([ast.Name()], ast.Name(other)) if assignments(function, other):
                yield f"{at(node)} makes no copy, only a second name."
    for loop in loops_in(function):
        for node in own_nodes(loop):
            if called_name(node) == "append" and [*map(type, node.args)] == [ast.Name]:
                made = assignments(function, node.args[0].id)
                if (
                    made
                    and not assignments(loop, node.args[0].id)
                    and isinstance(getattr(made[0], "value", 0), ast.List)
                ):
                    yield f"{at(node)} adds the same list in every round: line {made[0].lineno} makes it just once."


def takes_twice(function: Function) -> Iterator[str]:
    for block in blocks_in(function):
        simple = [node for node in block if not hasattr(node, "body")]
        takes = [
            each for node in simple for each in own_nodes(node) if called_name(each) in ("pop", "get_top_card")
        ]
        for one, other in pairwise(takes):
            if ast.unparse(one) == ast.unparse(other):
                lines = " and ".join(map(str, sorted({one.lineno, other.lineno})))
                yield f"{quoted(one)} is called twice (line {lines}), and each call takes another card."


def returns_no_value(function: Function) -> Iterator[str]:
    """For a function that should have given an answer."""
    returns = [node for node in own_nodes(function) if isinstance(node, ast.Return) and node.value]
    for node in returns:
        if called_name(node.value or node) in {*IN_PLACE, "print"}:
            yield f"{at(node)} returns `None`, because that is what `{called_name(node.value or node)}` gives."
    if all(ast.unparse(node) == "return None" for node in returns):
        prints = [node for node in own_nodes(function) if called_name(node) == "print"]
        instead = f": {at(prints[-1])} only shows one" if prints else ""
        yield f"`{function.name}` has no `return` with a value, so it always gives `None`{instead}."


def ignores_an_answer(function: Function) -> Iterator[str]:
    for node in ast.walk(function):
        if isinstance(node, ast.Expr) and called_name(node.value) == "input":
            yield f"The `input` on line {node.lineno} takes one of the typed answers, and nothing stores it."


def item_against_index(function: Function) -> Iterator[str]:
    for node in ast.walk(function):
        match node:
            case ast.Compare(ast.Subscript(_, ast.Name(index)) as item, _, [ast.Name(other)]) if index == other:
                yield f"{at(node)} compares {quoted(item)}, which is an item, with the index at which it lies."


def sets_only_a_local(function: Function, attribute: str) -> Iterator[str]:
    """For an attribute that should have changed."""
    if not assignments(function, f"self.{attribute}"):
        for node in assignments(function, attribute):
            yield f"{at(node)} only sets a local name. The object's own is `self.{attribute}`."


def never_used(function: Function) -> Iterator[str]:
    read = names_read(function)
    shared = {name for node in ast.walk(function) for name in getattr(node, "names", [])}
    for node in ast.walk(function):
        match node:
            case ast.Assign([ast.Name(name)]) if name not in read | shared:
                yield f"Line {node.lineno} stores a value in `{name}`, and nothing ever uses it."


def ignores_a_parameter(function: Function) -> Iterator[str]:
    for name in parameters_of(function):
        if name not in names_read(function):
            yield f"`{function.name}` never uses its parameter `{name}`."


def ignores_a_result(function: Function, answering: Collection[str]) -> Iterator[str]:
    """`answering` are the functions that are called for what they return."""
    text = ast.unparse(function)
    for node in ast.walk(function):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            has_looked = any(
                f"{ast.unparse(each)}[-1]" in text for each in node.value.args if changed_by(node.value)
            )
            if (called_name(node.value) in answering and not has_looked) or ast.unparse(node).startswith(
                "super()."
            ):
                yield f"What {at(node)} returns is thrown away: nothing stores or returns it."


def may_not_return(function: Function) -> Iterator[str]:
    """For a function that should have given an answer."""
    last = function.body[-1]
    while isinstance(last, ast.If) and last.orelse and any(map(always_leaves, last.body)):
        last = last.orelse[-1]
    if isinstance(last, ast.If) and not last.orelse:
        yield f"When {at(last)} is false, `{function.name}` comes to its end without a `return`."
    elif isinstance(last, ast.Expr) and called_name(last.value) == "print":
        yield f"`{function.name}` ends with {at(last)}, which shows a value but does not return it."
    elif isinstance(last, ast.Expr):
        yield f"`{function.name}` ends with {at(last)}, and there is no `return` in front of that."


def reads_too_late(function: Function) -> Iterator[str]:
    """For a result that has the new value, where the old one was wanted."""
    for node in own_nodes(function):
        for target in node.targets if isinstance(node, ast.Assign) else []:
            later = [each for each in own_nodes(function) if getattr(each, "lineno", 0) > node.lineno]
            for each in later if isinstance(target, ast.Attribute | ast.Subscript) else []:
                if isinstance(getattr(each, "ctx", None), ast.Load) and ast.unparse(each) == ast.unparse(target):
                    yield f"Line {each.lineno} reads {quoted(target)} after line {node.lineno} has overwritten it."


def finds_the_first(function: Function) -> Iterator[str]:
    for node in own_nodes(function):
        if called_name(node) == "index":
            yield f"{at(node)} always finds the first item that matches."


def searches_a_parameter(function: Function) -> Iterator[str]:
    """For a case in which a list holds an item twice."""
    for node in own_nodes(function):
        match node:
            case ast.Call(ast.Attribute(ast.Name(name), "index" | "remove")) if name in parameters_of(function):
                yield f"{at(node)} always finds the first item that matches, and a list can hold two alike."


def inserts_ahead(function: Function) -> Iterator[str]:
    for node in own_nodes(function):
        if called_name(node) == "insert" and node.args and ast.unparse(node.args[0]) != "0":
            yield f"{at(node)} can only put a card among those that are there already: a list has no empty places."


def tests_once_a_round(function: Function) -> Iterator[str]:
    """For a game that goes on when it should have ended."""
    for outer in loops_in(function):
        for inner in [each for each in outer.body if isinstance(each, ast.For)]:
            tests = [each for each in own_nodes(inner) if isinstance(each, ast.If)]
            breaks = [each for each in own_nodes(inner) if isinstance(each, ast.Break)]
            if isinstance(outer, ast.While) and not tests:
                yield f"{at(outer)} is only tested between whole runs of the loop on line {inner.lineno}."
            if isinstance(outer, ast.For) and breaks and not any(isinstance(each, ast.If) for each in outer.body):
                yield f"{at(breaks[0])} leaves only the inner loop, and the one on line {outer.lineno} goes on."
