"""Small changes to an expression. Each comes with what it would say about the code, if it mended it."""

import ast
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import combinations
from typing import Any

from cardtable.slips.phrases import at, quoted
from cardtable.slips.trees import called_name, parameters_of

SIGNS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Div: [ast.FloorDiv],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
Change = tuple[Any, str]


def altered(node: Any, **fields: object) -> Any:
    return type(node)(**dict(ast.iter_fields(node)) | fields)


def _code(template: str, *parts: ast.expr) -> ast.expr:
    return ast.parse(template.format(*(f"({ast.unparse(part)})" for part in parts)), mode="eval").body


def _within(node: ast.expr, owner: Any) -> str:
    if isinstance(owner, ast.Slice):
        return f"the slice on line {node.lineno}"
    return at(owner) if hasattr(owner, "lineno") else f"line {node.lineno}"


def _is_read(node: Any) -> bool:
    return isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


def signs(node: ast.expr, owner: Any, words: Collection[str]) -> Iterator[Change]:
    match node:
        case ast.Compare(_, [sign], _):
            for other in SIGNS[type(sign)]:
                yield altered(node, ops=[other()]), f"{at(node)} has the wrong comparison."
        case ast.BinOp(left, sign, right):
            for other in SIGNS.get(type(sign), []):
                yield altered(node, op=other()), f"{at(node)} has the wrong operator."
            yield altered(node, left=right, right=left), f"The two sides of {at(node)} are the wrong way round."
        case ast.BoolOp(sign, _):
            yield altered(node, op=SIGNS[type(sign)][0]()), f"{at(node)} mixes up `and` and `or`."
        case ast.UnaryOp(ast.Not(), operand):
            yield _code("{} is None", operand), f"{at(node)} is true for 0 as well as for `None`."
            yield operand, f"{at(node)} is the wrong way round."
        case ast.Constant(bool(value)):
            yield ast.Constant(not value), f"The `{value}` in {_within(node, owner)} is the wrong way round."
        case ast.Constant(str(text)) if len(text) < 12 and not isinstance(owner, ast.JoinedStr | ast.Expr):
            for word in sorted({*words, text.lower(), text.upper()} - {text}):
                yield ast.Constant(word), f"{at(node)} is not the right word there."
        case ast.Constant(None) if isinstance(owner, ast.Compare) and "none" in words:
            yield ast.Constant("none"), f"In {at(owner)}, `None` is not the word that a person types."
        case ast.Tuple([first, second]):
            yield altered(node, elts=[second, first]), f"The two parts of {at(node)} are the wrong way round."
    if node is getattr(owner, "test", None) and not isinstance(node, ast.Compare | ast.UnaryOp | ast.Constant):
        yield _code("{} is not None", node), f"The test {at(node)} takes 0 for false, just as it does `None`."
        yield _code("not {}", node), f"The test {at(node)} is the wrong way round."


def calls(node: ast.expr, owner: Any) -> Iterator[Change]:
    if isinstance(node, ast.Subscript) and ast.unparse(node.slice) in ("-1", "0") and _is_read(node):
        yield _code("{}.pop()", node.value), f"{at(node)} only looks at a card, where the top one has to be taken."
    if not isinstance(node, ast.Call):
        return
    for one, two in combinations(range(len(node.args)), 2) if called_name(node) != "print" else []:
        swapped = list(node.args)
        swapped[one], swapped[two] = swapped[two], swapped[one]
        yield altered(node, args=swapped), f"The arguments of {at(node)} are in the wrong order."
    match node.func, node.args:
        case ast.Name(name), _ if name in OPPOSITES:
            yield altered(node, func=_code(OPPOSITES[name])), f"{at(node)} looks for the wrong end."
        case (ast.Attribute(pile, "pop"), []) | (ast.Name("get_top_card"), [pile]):
            yield _code("{}[-1]", pile), f"{at(node)} takes a card off, where it should only look."
        case ast.Attribute(pile, "pop"), [_]:
            yield _code("{}.pop()", pile), f"{at(node)} does not take the top card, which is the last."
        case ast.Attribute(pile, "peek"), []:
            yield _code("{}.pop()", pile), f"{at(node)} only looks at a card, where it has to be taken."
        case ast.Attribute(pile, "append"), [card]:
            yield _code("{}.insert(0, {})", pile, card), f"{at(node)} adds at the end, which is the wrong place."
            if ast.unparse(pile) not in ast.unparse(card):  # a list that doubles in a loop fills the memory
                yield _code("{}.extend({})", pile, card), f"{at(node)} adds all of {quoted(card)} as one item."
        case ast.Attribute(pile, "insert"), [_, card]:
            yield _code("{}.append({})", pile, card), f"{at(node)} puts it in the wrong place."
        case ast.Attribute(one_thing, name), [ast.Name() | ast.Attribute() as another]:
            fault = f"In {at(node)}, the object before the dot and the one in the brackets have changed places."
            yield _code(f"{{}}.{name}({{}})", another, one_thing), fault
        case ast.Name("sorted" | "reversed" | "str" | "int" as name), [only]:
            yield only, f"The `{name}` in {at(node)} should not be there."


def numbers(node: ast.expr, owner: Any) -> Iterator[Change]:
    where = _within(node, owner)
    match node:
        case ast.Constant(int(number)) if not isinstance(number, bool):
            from_the_end = [-1, -2] if isinstance(owner, ast.Subscript) else []
            for other in (number + 1, number - 1, *from_the_end):
                yield ast.Constant(other), f"The {number} in {where} is not the right number."
        case ast.BinOp(left, ast.Add() | ast.Sub(), ast.Constant(int(number))):
            yield left, f"{at(node)} is off by {number}."
            if isinstance(left, ast.Subscript):
                inside = altered(left, slice=altered(node, left=left.slice))
                yield inside, f"In {at(node)}, the {number} changes the item, where it should change the index."
            if isinstance(left, ast.BinOp):
                first = altered(left, left=altered(node, left=left.left))
                yield first, f"{at(node)} does its two steps in the wrong order."
        case ast.Call(ast.Name("range"), [_] | [_, _] as args):
            start, stop = [ast.Constant(0), *args][-2:]
            yield _code("range(1, {})", stop), f"{at(node)} starts at the wrong number."
            yield _code("range({}, {}, -1)", start, stop), f"{at(node)} is empty: counting down takes a step of -1."
        case ast.Subscript(_, ast.Slice(lower, upper, step)):
            for first_index in (upper, upper and _code("{} - 1", upper)):
                yield (
                    altered(node, slice=ast.Slice(first_index, lower, step)),
                    f"{at(node)} is the wrong side of the list.",
                )
    if _may_count(node, owner):
        for sign in "-+":
            yield _code(f"{{}} {sign} 1", node), f"{quoted(node)} is off by one in {where}."
    if isinstance(owner, ast.For) and node is owner.iter:
        yield _code("reversed({})", node), f"The loop {at(owner)} goes in the wrong direction."


def shifts(node: ast.expr, owner: Any) -> Iterator[Change]:
    match node:
        case ast.Call(ast.Name("range"), [_] | [_, _] as args):
            start, stop = [ast.Constant(0), *args][-2:]
            for sign in "+-":
                shifted = _code(f"range({{}} {sign} 1, {{}} {sign} 1)", start, stop)
                yield shifted, f"{at(node)} starts and ends one off."


def _may_count(node: ast.expr, owner: Any) -> bool:
    if not (isinstance(node, ast.Name | ast.BinOp | ast.UnaryOp) or called_name(node) in ("len", "index")):
        return False
    match owner:
        case ast.Subscript(_, part) | ast.BinOp(part, ast.FloorDiv()):
            return node is part
        case ast.Call(_, args):
            return node in args and called_name(owner) not in ("print", "len")
    return isinstance(owner, ast.Slice | ast.Return | ast.Compare)


def arguments(node: ast.expr, owner: Any, function: ast.FunctionDef) -> Iterator[Change]:
    """One parameter, handed on in the place of another."""
    parameters = parameters_of(function)
    if isinstance(node, ast.Name) and node.id in parameters and called_name(owner) not in ("", "extend", "print"):
        for other in parameters:
            yield _code(other), f"`{node.id}` is the wrong variable in {at(owner)}."


@lru_cache(maxsize=1)
def _variables(function: ast.FunctionDef) -> list[str]:
    bound = [each.arg for each in ast.walk(function) if isinstance(each, ast.arg)]
    bound += [each.id for each in ast.walk(function) if isinstance(each, ast.Name) and not _is_read(each)]
    return [name for name in dict.fromkeys(bound) if name != "self"]


def names(node: ast.expr, owner: Any, function: ast.FunctionDef) -> Iterator[Change]:
    variables, where = _variables(function), _within(node, owner)
    if isinstance(node, ast.Attribute) and _is_read(node) and node is not getattr(owner, "func", None):
        yield node.value, f"The `.{node.attr}` in {where} goes one step too far."
        for other in variables:
            yield _code(other), f"{quoted(node)} is the wrong thing to use in {where}."
    if not (isinstance(node, ast.Name) and node.id in variables and _is_read(node)):
        return
    may_double = isinstance(owner, ast.BinOp | ast.AugAssign) or called_name(owner) == "extend"
    for other in [] if may_double else variables:
        yield _code(other), f"`{node.id}` is the wrong variable in {where}."
    yield _code("int({})", node), f"`{node.id}` is text in {where}, where a number is needed."
    yield _code("{}[:]", node), f"{where} uses the list itself, where it needs a copy."
    counters = [
        each for each in ast.walk(function) if isinstance(each, ast.For) and called_name(each.iter) == "range"
    ]
    for other in variables if node.id in [ast.unparse(loop.target) for loop in counters] else []:
        yield (
            _code(f"{other}[{{}}]", node),
            f"`{node.id}` in {where} is an index, where the item at that index is needed.",
        )
