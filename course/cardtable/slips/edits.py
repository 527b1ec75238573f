"""Every small change to a function. One that mends it shows where its fault is."""

import ast
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any, NamedTuple

from cardtable.slips import rewrites
from cardtable.slips.phrases import at
from cardtable.slips.rewrites import SIGNS, Change, altered
from cardtable.slips.trees import always_leaves

Place = tuple[ast.AST, str, Any, str]  # a node, one of its fields, what that could hold instead, and that in words
Block = list[ast.stmt]


class Edit(NamedTuple):
    source: str
    tried: str  # words that lead up to ", every case passes"
    is_blunt: bool  # it might avoid a mistake just by switching some code off
    nudged: str = ""  # where it changes a sign, or a number by a little, if it does. Two such slips can cancel
    is_telling: bool = False  # it seldom helps by accident, so it counts even if another fault is left


def edits_of(function: ast.FunctionDef, words: Collection[str] = ()) -> Iterator[Edit]:
    """The most telling kinds come first. `words` are the pieces of text that the code could have meant."""
    if any(map(_doubles, ast.walk(function))):
        return
    calls, numbers = _in_expressions(function, rewrites.calls), _in_expressions(function, rewrites.numbers)
    joined, signs = _in_blocks(function, _joined), _in_expressions(function, partial(rewrites.signs, words=words))
    kinds = [
        (calls, False),
        (joined, True),
        (_in_expressions(function, partial(rewrites.arguments, function=function)), True),
        (_in_blocks(function, _left_out), True),
        (_in_blocks(function, _stopped), True),
        (_in_blocks(function, _moved), True),
        (signs, True),
        (numbers, False),
        (_in_expressions(function, rewrites.shifts), False),
        (_in_blocks(function, _rewritten), True),
        (_in_expressions(function, partial(rewrites.names, function=function)), True),
        (_in_blocks(function, _reordered), True),  # last, as another order often makes up for some other slip
    ]
    original = ast.unparse(function)
    for places, is_blunt in kinds:
        for owner, field, changed, tried in places:
            kept, old = getattr(owner, field), ast.unparse(owner)
            setattr(owner, field, changed)
            source, new = ast.unparse(ast.fix_missing_locations(function)), ast.unparse(owner)
            setattr(owner, field, kept)
            if source == original:
                continue
            nudged = at(owner) if places in (signs, numbers) and hasattr(owner, "lineno") else ""
            is_telling = places in (calls, joined) or (places is numbers and nudged.startswith("`range("))
            yield Edit(source, tried, is_blunt, nudged, is_telling)
            if isinstance(owner, ast.Subscript | ast.Call) and original.count(old) > 1:
                everywhere = f"{tried} (and wherever else it stands)"
                with_others = nudged and f"{nudged} (wherever it stands)"
                yield Edit(original.replace(old, new), everywhere, is_blunt, with_others)


def _doubles(node: ast.AST) -> bool:
    """In a loop that a change had made endless, this would fill the memory long before the guard stopped it."""
    match node:
        case ast.AugAssign(_, ast.Mult() | ast.Pow()):
            return True
        case ast.AugAssign(grown, _, added) | ast.Call(ast.Attribute(grown, "extend"), [added]):
            return _copies(grown, added) > 0
        case ast.Assign([grown], value):
            return _copies(grown, value) > 1
    return False


def _copies(grown: ast.expr, value: ast.expr) -> int:
    """How many times over a value holds something, at the least."""
    match value:
        case ast.BinOp(left, sign, right):
            return (_copies(grown, left) + _copies(grown, right)) * (1 + isinstance(sign, ast.Mult | ast.Pow))
        case ast.Subscript(whole, ast.Slice(None, None)):
            return _copies(grown, whole)
    return ast.unparse(grown) == ast.unparse(value)


def _fields(function: ast.FunctionDef) -> list[tuple[ast.AST, str, Any]]:
    idle = {each for node in ast.walk(function) if _is_decoration(node) for each in ast.walk(node)}
    owners = [owner for owner in ast.walk(function) if owner not in idle]
    return [(owner, *field) for owner in owners for field in ast.iter_fields(owner)]


def _is_decoration(node: ast.AST) -> bool:
    """A docstring, or a line such as `button.style.font_size = "16px"`. No check can tell what it says."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Assign([ast.Attribute(ast.Attribute(_, "style" | "layout"))]):
            return True
    return False


def _in_expressions(
    function: ast.FunctionDef, kind: Callable[[ast.expr, Any], Iterator[Change]]
) -> Iterator[Place]:
    for owner, field, value in _fields(function):
        nodes = value if isinstance(value, list) else [value]
        for place, node in enumerate(nodes):
            for new, tried in kind(node, owner) if isinstance(node, ast.expr) else []:
                yield owner, field, [*nodes[:place], new, *nodes[place + 1 :]] if nodes is value else new, tried


def _in_blocks(function: ast.FunctionDef, kind: Callable[[Block, Any, Block], Iterator[Change]]) -> Iterator[Place]:
    for owner, field, block in _fields(function):
        for place, node in enumerate(block if field in ("body", "orelse") and isinstance(block, list) else []):
            if not _is_decoration(node):
                for new, tried in kind(block[:place], node, block[place + 1 :]):
                    yield owner, field, new or [ast.Pass()], tried


def _is_block(node: object) -> bool:
    return isinstance(node, ast.If | ast.For | ast.While)


def _left_out(before: Block, node: Any, after: Block) -> Iterator[Change]:
    if isinstance(node, ast.Expr | ast.Assign | ast.AugAssign | ast.Break):
        yield [*before, *after], f"Without {at(node)}"


def _moved(before: Block, node: Any, after: Block) -> Iterator[Change]:
    above: Any = before[-1] if before else None
    for branch in ("body", "orelse") if _is_block(above) else ():
        if getattr(above, branch):
            longer = altered(above, **{branch: [*getattr(above, branch), node]})
            yield [*before[:-1], longer, *after], f"With {at(node)} indented further"
    for inner, rest in _taken_out(node) if _is_block(node) else []:
        yield (
            [*before, rest, inner, *after],
            f"If {at(inner)} is indented less, and comes after the whole of {at(node)}",
        )
        yield [*before, inner, rest, *after], f"If {at(inner)} runs just once, before {at(node)}"
    for branch in ("body", "orelse") if _is_block(node) else ():
        if len(getattr(node, branch)) > 2:
            *kept, first, second = getattr(node, branch)
            tried = f"If {at(first)} and {at(second)} are indented less, and follow {at(node)}"
            yield [*before, altered(node, **{branch: kept}), first, second, *after], tried


def _reordered(before: Block, node: Any, after: Block) -> Iterator[Change]:
    for count, passed in enumerate(after[:3], start=1):
        if not isinstance(passed, ast.Return):
            yield (
                [*before, *after[:count], node, *after[count:]],
                f"If {at(node)} runs later, after {at(passed)}",
            )
    for count in range(2, min(len(before), 3) + 1):
        tried = f"If {at(node)} runs earlier, before {at(before[-count])}"
        yield [*before[:-count], node, *before[-count:], *after], tried


def _taken_out(block: Any) -> Iterator[tuple[ast.stmt, ast.stmt]]:
    """Each simple statement in a block, with the block that is left without it."""
    for branch in ("orelse", "body"):
        nodes = getattr(block, branch)
        for place, node in reversed(list(enumerate(nodes))):
            inside = _taken_out(node) if _is_block(node) else [(node, None)]
            for inner, rest in inside:
                kept = [*nodes[:place], *filter(None, [rest]), *nodes[place + 1 :]]
                yield inner, altered(block, **{branch: kept or [ast.Pass()]})


def _stopped(before: Block, node: Any, after: Block) -> Iterator[Change]:
    if isinstance(node, ast.Expr | ast.Assign | ast.AugAssign) and not after:
        yield [*before, node, ast.Break()], f"The loop carries on after {at(node)}. If it ends there"
        yield [*before, node, ast.Return()], f"If the function ends straight after {at(node)}"


def _rewritten(before: Block, node: Any, after: Block) -> Iterator[Change]:
    for new, tried in _other_statements(node):
        yield [*before, new, *after], tried


def _joined(before: Block, node: Any, after: Block) -> Iterator[Change]:
    """What follows an `if` becomes its `else`."""
    if not (isinstance(node, ast.If) and after) or node.orelse or always_leaves(node.body[-1]):
        return
    if isinstance(after[0], ast.If):
        tried = f"{at(after[0])} is tested even when the `if` before it has just run. If it is not"
        yield [*before, altered(node, orelse=after[:1]), *after[1:]], tried
    elif not before:
        yield (
            [altered(node, orelse=after)],
            f"The lines after {at(node)} are under no `else`. If they run only when it is false",
        )


def _other_statements(node: Any) -> Iterator[Change]:
    match node:
        case ast.Expr(ast.Call(ast.Name("print"), [value])):
            yield ast.Return(value), f"{at(node)} only shows the value. If it is returned"
        case ast.Expr(ast.Call(ast.Attribute(items, "insert"), [index, item])):
            replacing = ast.Assign([ast.Subscript(items, index, ast.Store())], item)
            yield replacing, f"{at(node)} makes the list longer. If it replaces an item"
        case ast.Expr(ast.Call(_, args) as call):
            for each in args:
                yield ast.Assign([each], call), f"What {at(node)} returns is thrown away. If it is stored"
            yield ast.Return(call), f"What {at(node)} gives is not returned. If it is"
        case ast.If(test, body, []):
            yield ast.While(test, body, []), f"{at(node)} does not repeat its lines. If it keeps testing"
            yield (
                altered(node, orelse=[ast.Break()]),
                f"The loop carries on when {at(node)} is false. If it ends then",
            )
        case ast.Continue():
            yield ast.Break(), f"{at(node)} goes on to the next round. If the loop ends there"
        case ast.Break():
            yield ast.Return(), f"{at(node)} leaves only its own loop. If the function ends there"
        case ast.Return():
            yield ast.Break(), f"{at(node)} leaves the whole function. If only the loop ends there"
        case ast.Assign([ast.Name() | ast.Attribute() as target], value) if not isinstance(value, ast.List):
            if ast.unparse(target) not in ast.unparse(value):
                yield (
                    ast.AugAssign(target, ast.Add(), value),
                    f"{at(node)} replaces the value. If it adds to it",
                )
        case ast.AugAssign(_, sign, _):
            for other in SIGNS.get(type(sign), []):
                yield altered(node, op=other()), f"With another operator in {at(node)}"
