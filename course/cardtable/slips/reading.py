"""Slips that Python accepts, found by reading a function. Each rule yields a sentence for each that it finds."""

import ast
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Any

from cardtable.slips.phrases import at, quoted
from cardtable.slips.trees import (
    CHANGERS,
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
    targets_of,
)

METHODS = {*CHANGERS, "copy", "isdigit", "lower", "strip", "upper"}
MAKE_A_VALUE = {"copy", "int", "len", "list", "lower", "max", "min", "reversed", "sample", "sorted", "str", "sum"}
Function = ast.FunctionDef


def _read_after(function: Function, node: Any) -> set[str]:
    """The names that may be read once this statement has run."""
    loops = [loop for loop in loops_in(function) if node in ast.walk(loop) and loop is not node]
    later = [each for each in ast.walk(function) if isinstance(each, ast.stmt) and each.lineno > node.end_lineno]
    inner = [each for each in own_nodes(function) if isinstance(each, ast.FunctionDef | ast.Lambda)]
    return names_read(*loops, *later, *inner)


def returns_in_the_first_round(function: Function) -> Iterator[str]:
    for loop in loops_in(function):
        goes_on = any(isinstance(node, ast.Continue) for node in own_nodes(loop))
        for node in loop.body:
            if always_leaves(node) and not goes_on:
                exit = (
                    f"both ways through the `if` on line {node.lineno} leave it" if isinstance(node, ast.If) else ""
                )
                exit = exit or f"{at(node)} is inside it, under no `if`"
                yield f"The loop on line {loop.lineno} never gets to a second round, because {exit}."


def never_runs(function: Function) -> Iterator[str]:
    for block in blocks_in(function):
        for node, following in pairwise(block):
            is_idle = all(
                isinstance(each, ast.Raise | ast.Pass | ast.Break) or ast.unparse(each).startswith("print(")
                for each in block[block.index(following) :]
            )
            if isinstance(node, ast.Return | ast.Break) and not is_idle:
                yield f"{at(following)} can never run, because {quoted(node)} comes just before it."
            elif isinstance(node, ast.While) and ast.unparse(node.test) == "True" and not is_idle:
                if not any(isinstance(each, ast.Break) for each in own_nodes(node)):
                    yield f"Line {following.lineno} can never run: the `while True` before it has no `break`."
            elif always_leaves(node) and not is_idle and not isinstance(following, ast.Return):
                yield f"{at(following)} can never run, because both ways through the `if` before it have left."


def cannot_fail(function: Function) -> Iterator[str]:
    for node in ast.walk(function) if function.name.startswith("test_") else []:
        match node:
            case ast.Expr(ast.Compare()):
                yield f"{at(node)} has no `assert` in front of it, so it can never fail."
            case ast.Assert(ast.Tuple()):
                yield f"{at(node)} can never fail, because of the brackets round its comma."


def thrown_away(function: Function) -> Iterator[str]:
    tried = [each for node in ast.walk(function) if isinstance(node, ast.Try) for each in node.body]
    for node in ast.walk(function):
        match node:
            case ast.Expr(ast.Compare(ops=[ast.Eq()])):
                yield f"{at(node)} only compares, and changes nothing. One `=` assigns."
            case ast.Expr(value) if node not in tried and _only_makes_a_value(value):
                yield f"{at(node)} only works out a value, which is then thrown away: nothing stores or returns it."
            case ast.Assign(_, ast.UnaryOp(ast.UAdd())):
                yield f"Line {node.lineno} has `=+`, which replaces the value. Adding to it is `+=`."


def _only_makes_a_value(node: ast.expr) -> bool:
    if isinstance(node, ast.Call):
        return called_name(node) in MAKE_A_VALUE or called_name(node).istitle()
    return isinstance(
        node, ast.BinOp | ast.Subscript | ast.Compare | ast.UnaryOp | ast.Attribute | ast.Name | ast.Tuple
    )


def never_called(function: Function, callables: Collection[str]) -> Iterator[str]:
    variables = {
        node.id for node in ast.walk(function) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    variables |= {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
    for node in ast.walk(function):
        used: list[ast.expr | None] = []
        match node:
            case ast.Expr(value) | ast.If(value) | ast.While(value) | ast.UnaryOp(_, value) | ast.Compare(value):
                used = [value]
            case ast.BoolOp(_, values):
                used = [*values]
            case ast.Assign(_, ast.Attribute() as value) | ast.Return(ast.Attribute() | ast.Name() as value):
                used = [value]
            case ast.Call(_, values) if called_name(node) in ("append", "insert", "push", "add", "str"):
                used = [*values]
        for each in used:
            is_method = isinstance(each, ast.Attribute) and each.attr in {*METHODS, *callables}
            if isinstance(each, ast.Name) and each.id == function.name and each.id not in variables:
                yield f"Without quotes, {at(each)} is not a word but the function itself."
            if each and assignments(function, ast.unparse(each)):
                continue
            if is_method or (isinstance(each, ast.Name) and each.id in callables and each.id not in variables):
                yield f"{at(each)} is never called. That takes round brackets after its name."


def always_the_same(function: Function) -> Iterator[str]:
    tests = [node.test for node in ast.walk(function) if isinstance(node, ast.If | ast.While | ast.IfExp)]
    for node in (each for test in tests for each in ast.walk(test)):
        match node:
            case ast.BoolOp(op, [ast.Compare(), *_, ast.Constant(value) as last]) if value:
                word = "or" if isinstance(op, ast.Or) else "and"
                yield (
                    f"In {at(node)}, {quoted(last)} on its own always counts as true: "
                    f"each side of `{word}` needs its own comparison."
                )
            case ast.Compare(one, [_], [ast.BinOp(two, ast.Add() | ast.Sub(), ast.Constant(int()))]) if _same(
                one, two
            ):
                yield f"{at(node)} has {quoted(one)} on both sides, so it comes out the same for every value."
            case ast.Compare(one, [_], [two]) if _same(one, two):
                yield f"{at(node)} has {quoted(one)} on both sides, so it comes out the same for every value."
            case ast.Compare(_, _, [ast.BoolOp(_, [ast.Constant(), *_]) as choice]):
                yield f"{at(choice)} comes to just one of those values, so only that one is compared."
            case ast.BoolOp(
                op, [ast.Compare(one, [sign], [ast.Constant(a)]), ast.Compare(two, [other], [ast.Constant(b)]), *_]
            ):
                same = ast.unparse(one) == ast.unparse(two) and type(sign) is type(other) and a != b
                if same and isinstance(op, ast.Or) and isinstance(sign, ast.NotEq):
                    yield f"{at(node)} is always true, since any value differs from at least one of the two."
                if same and isinstance(op, ast.And) and isinstance(sign, ast.Eq):
                    yield f"{at(node)} is never true, since no value equals both."


def _same(one: ast.expr, other: ast.expr) -> bool:
    """Two calls may give two values."""
    return ast.unparse(one) == ast.unparse(other) and not any(map(called_name, ast.walk(one)))


def misreads(function: Function) -> Iterator[str]:
    """Python groups it in another way than it looks."""
    for node in ast.walk(function):
        match node:
            case ast.BinOp(_, ast.Add(), ast.BinOp(ast.Constant(1), ast.Mod()) as first):
                yield f"In {at(node)}, Python works out {quoted(first)} first. Round brackets change that order."
            case ast.BinOp(ast.List([]), ast.Mult()):
                yield f"{at(node)} repeats nothing, so it is one empty list however large the number is."
            case ast.Subscript(ast.List([ast.Name(name)])):
                yield f"`[{name}]` on line {node.lineno} is a new list, with `{name}` as its only item."
            case ast.BinOp(
                _,
                ast.Add() | ast.Sub(),
                ast.BinOp(
                    ast.Constant(int()), ast.FloorDiv() | ast.Div() | ast.Mod(), ast.Constant(int())
                ) as first,
            ):
                yield f"In {at(node)}, Python works out {quoted(first)} first. Round brackets change that order."
            case ast.Compare(
                _, [ast.In() | ast.NotIn() | ast.Lt() | ast.Gt(), ast.Eq()], [middle, ast.Constant(bool()) as last]
            ):
                second = quoted(ast.Compare(middle, [ast.Eq()], [last]))
                yield f"Python reads {at(node)} as two tests in a row, and the second, {second}, is false."


def takes_zero_for_none(function: Function, choosers: Collection[str]) -> Iterator[str]:
    """`choosers` are the functions that answer with an index or with None."""
    chosen = [
        each for each in own_nodes(function) if isinstance(each, ast.Assign) and called_name(each.value) in choosers
    ]
    for node in own_nodes(function):
        if isinstance(node, ast.If | ast.IfExp):
            test = getattr(node.test, "operand", node.test)
            if called_name(test) in choosers or ast.unparse(test) in [
                ast.unparse(each.targets[0]) for each in chosen
            ]:
                yield f"The test {at(node.test)} treats an index of 0 just as it does `None`."


def hides_an_outer_name(function: Function) -> Iterator[str]:
    for inner in [each for each in own_nodes(function) if isinstance(each, ast.FunctionDef)]:
        shared = {name for node in own_nodes(inner) for name in getattr(node, "names", [])}
        for node in [each for each in own_nodes(inner) if isinstance(each, ast.Assign)]:
            for name in [each.id for each in targets_of(node) if isinstance(each, ast.Name)]:
                is_outer = assignments(function, name) or name in parameters_of(function)
                if is_outer and name not in shared | names_read(inner):
                    yield f"{at(node)} makes a new name inside `{inner.name}`. The outer `{name}` is unchanged."


def only_mentions_itself(function: Function) -> Iterator[str]:
    for inner in [each for each in own_nodes(function) if isinstance(each, ast.FunctionDef)]:
        mentions = [each for each in ast.walk(function) if isinstance(each, ast.Name) and each.id == inner.name]
        if mentions and {*mentions} <= {*ast.walk(inner)}:
            yield f"Line {mentions[0].lineno} is indented into `{inner.name}`, which nothing outside it ever uses."


def stores_none(function: Function) -> Iterator[str]:
    for node in ast.walk(function):
        used: list[ast.expr] = []
        match node:
            case ast.Assign([ast.Name(name)], value) if called_name(value) in IN_PLACE:
                used = [value] if name in _read_after(function, node) else []
            case ast.Assign([ast.Attribute() | ast.Subscript()], value):
                used = [value]
            case ast.Compare(left, _, others):
                used = [left, *others]
            case ast.Return(ast.Tuple(parts) | ast.List(parts)):
                used = parts
        for each in used:
            if called_name(each) in IN_PLACE:
                yield f"{at(each)} changes its list in place and gives `None`, which the line then uses."


def overwrites_a_parameter(function: Function) -> Iterator[str]:
    read: set[str] = set()
    for node in function.body:
        read |= names_read(node)
        for target in targets_of(node) if isinstance(node, ast.Assign) else []:
            if isinstance(target, ast.Name) and target.id in parameters_of(function) and target.id not in read:
                yield f"Line {node.lineno} overwrites `{target.id}`, so the value that was passed in is never used."


def misuses_a_loop(function: Function) -> Iterator[str]:
    for loop in loops_in(function):
        for node in loop.body:
            match node:
                case ast.Assign([ast.Name(name)], ast.Constant(0) | ast.List([])):
                    grows = [each for each in loop.body if changed_by(getattr(each, "value", each)) == name]
                    grows += [each for each in assignments(loop, name) if name in names_read(each)]
                    outside = [each for each in function.body if each.lineno > (loop.end_lineno or 0)]
                    if grows and name in names_read(*outside):
                        yield f"{at(node)} is inside the loop, so `{name}` starts afresh in every round."
        if isinstance(loop, ast.For):
            yield from _misuses_a_for(loop)
            yield from _outlives_its_loop(function, loop)


def _misuses_a_for(loop: ast.For) -> Iterator[str]:
    walked, variable = ast.unparse(loop.iter), ast.unparse(loop.target)
    leaves = any(isinstance(node, ast.Return | ast.Break) for node in own_nodes(loop))
    for node in own_nodes(loop):
        if isinstance(node, ast.Call) and changed_by(node) == walked and not leaves:
            yield f"{at(node)} changes `{walked}` while the `for` loop walks along it, so the loop loses its place."
        if (
            isinstance(node, ast.Assign)
            and variable in map(ast.unparse, node.targets)
            and not called_name(loop.iter)
        ):
            later = [
                each for each in own_nodes(loop) if isinstance(each, ast.Subscript) and each.lineno > node.lineno
            ]
            if variable not in names_read(node.value, *later):
                yield f"{at(node)} only changes the loop's own variable, and not `{walked}`."


def _outlives_its_loop(function: Function, loop: ast.For) -> Iterator[str]:
    variable = ast.unparse(loop.target)
    if len(assignments(function, variable)) > 1 or any(isinstance(node, ast.Break) for node in own_nodes(loop)):
        return
    for node in own_nodes(function) if loop in function.body else []:
        uses = [node.slice] if isinstance(node, ast.Subscript) else []
        uses += [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
        if variable in map(ast.unparse, uses) and node.lineno > (loop.end_lineno or 0):
            yield f"{at(node)} uses `{variable}` after its loop is over, when it only holds its last value."


def forgets_self(function: Function, attributes: Collection[str]) -> Iterator[str]:
    if [each.arg for each in function.args.args[:1]] == ["self"]:
        for name in attributes:
            for node in assignments(function, name):
                if isinstance(node, ast.Assign) and name not in _read_after(function, node):
                    yield f"{at(node)} only sets a local name. The object's own is `self.{name}`."
