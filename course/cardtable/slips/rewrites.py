"""Small changes to an expression. Each comes with words that say what was tried, and claim no more."""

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
                yield altered(node, ops=[other()]), f"With another comparison in {at(node)}"
        case ast.BinOp(left, sign, right):
            for other in SIGNS.get(type(sign), []):
                yield altered(node, op=other()), f"With another operator in {at(node)}"
            yield altered(node, left=right, right=left), f"With the two sides of {at(node)} swapped"
        case ast.BoolOp(sign, _):
            yield altered(node, op=SIGNS[type(sign)][0]()), f"With the other of `and` and `or` in {at(node)}"
        case ast.UnaryOp(ast.Not(), operand):
            yield (
                _code("{} is None", operand),
                f"{at(node)} is true for 0 as well as for `None`. If it tells them apart",
            )
            yield operand, f"With the opposite of {at(node)}"
        case ast.Constant(bool(value)):
            yield ast.Constant(not value), f"With the opposite of the `{value}` in {_within(node, owner)}"
        case ast.Constant(str(text)) if len(text) < 12 and not isinstance(owner, ast.JoinedStr | ast.Expr):
            for word in sorted({*words, text.lower(), text.upper()} - {text}):
                yield ast.Constant(word), f"With another word in place of {at(node)}"
        case ast.Constant(None) if isinstance(owner, ast.Compare) and "none" in words:
            yield (
                ast.Constant("none"),
                f"In {at(owner)}, `None` is not the word that a person types. With that word",
            )
        case ast.Tuple([first, second]):
            yield altered(node, elts=[second, first]), f"With the two parts of {at(node)} swapped"
    if node is getattr(owner, "test", None) and not isinstance(node, ast.Compare | ast.UnaryOp | ast.Constant):
        yield (
            _code("{} is not None", node),
            f"The test {at(node)} takes 0 for false, just as it does `None`. If it tells them apart",
        )
        yield _code("not {}", node), f"With the opposite of the test {at(node)}"


def calls(node: ast.expr, owner: Any) -> Iterator[Change]:
    if isinstance(node, ast.Subscript) and ast.unparse(node.slice) in ("-1", "0") and _is_read(node):
        yield _code("{}.pop()", node.value), f"{at(node)} only looks at a card. If it takes the top one"
    if not isinstance(node, ast.Call):
        return
    for one, two in combinations(range(len(node.args)), 2) if called_name(node) != "print" else []:
        swapped = list(node.args)
        swapped[one], swapped[two] = swapped[two], swapped[one]
        yield altered(node, args=swapped), f"With the arguments of {at(node)} in another order"
    match node.func, node.args:
        case ast.Name(name), _ if name in OPPOSITES:
            yield altered(node, func=_code(OPPOSITES[name])), f"If {at(node)} looks for the opposite"
        case (ast.Attribute(pile, "pop"), []) | (ast.Name("get_top_card"), [pile]):
            yield _code("{}[-1]", pile), f"{at(node)} takes a card off. If it only looks"
        case ast.Attribute(pile, "pop"), [_]:
            yield _code("{}.pop()", pile), f"If {at(node)} always takes the top card, which is the last"
        case ast.Attribute(pile, "peek"), []:
            yield _code("{}.pop()", pile), f"{at(node)} only looks at a card. If it takes it"
        case ast.Attribute(pile, "append"), [card]:
            yield _code("{}.insert(0, {})", pile, card), f"{at(node)} adds at the end. If it adds at another place"
            if ast.unparse(pile) not in ast.unparse(card):  # a list that doubles in a loop fills the memory
                yield (
                    _code("{}.extend({})", pile, card),
                    f"{at(node)} adds all of {quoted(card)} as one item. If it adds each by itself",
                )
        case ast.Attribute(pile, "insert"), [_, card]:
            yield _code("{}.append({})", pile, card), f"If {at(node)} puts it in another place"
        case ast.Attribute(one_thing, name), [ast.Name() | ast.Attribute() as another]:
            tried = f"If the object before the dot and the one in the brackets change places in {at(node)}"
            yield _code(f"{{}}.{name}({{}})", another, one_thing), tried
        case ast.Name("sorted" | "reversed" | "str" | "int" as name), [only]:
            yield only, f"Without the `{name}` in {at(node)}"


def numbers(node: ast.expr, owner: Any) -> Iterator[Change]:
    where = _within(node, owner)
    match node:
        case ast.Constant(int(number)) if not isinstance(number, bool):
            from_the_end = [-1, -2] if isinstance(owner, ast.Subscript) else []
            for other in (number + 1, number - 1, *from_the_end):
                yield ast.Constant(other), f"With another number for the {number} in {where}"
        case ast.BinOp(left, ast.Add() | ast.Sub(), ast.Constant(int(number))):
            yield left, f"With a value that differs by {number} from {at(node)}"
            if isinstance(left, ast.Subscript):
                inside = altered(left, slice=altered(node, left=left.slice))
                yield inside, f"In {at(node)}, the {number} changes the item. If it changes the index"
            if isinstance(left, ast.BinOp):
                first = altered(left, left=altered(node, left=left.left))
                yield first, f"If {at(node)} does its two steps in the other order"
        case ast.Call(ast.Name("range"), [_] | [_, _] as args):
            start, stop = [ast.Constant(0), *args][-2:]
            yield _code("range(1, {})", stop), f"If {at(node)} starts at another number"
            yield (
                _code("range({}, {}, -1)", start, stop),
                f"{at(node)} has no step, so it cannot count down. If it does count down",
            )
        case ast.Subscript(_, ast.Slice(lower, upper, step)):
            for first_index in (upper, upper and _code("{} - 1", upper)):
                yield (
                    altered(node, slice=ast.Slice(first_index, lower, step)),
                    f"If {at(node)} takes the other side of the list",
                )
    if _may_count(node, owner):
        for sign in "-+":
            yield _code(f"{{}} {sign} 1", node), f"With a value one away from {quoted(node)} in {where}"
    if isinstance(owner, ast.For) and node is owner.iter:
        yield _code("reversed({})", node), f"If the loop {at(owner)} goes in the other direction"


def shifts(node: ast.expr, owner: Any) -> Iterator[Change]:
    match node:
        case ast.Call(ast.Name("range"), [_] | [_, _] as args):
            start, stop = [ast.Constant(0), *args][-2:]
            for sign in "+-":
                shifted = _code(f"range({{}} {sign} 1, {{}} {sign} 1)", start, stop)
                yield shifted, f"If {at(node)} starts and ends one away from where it does"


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
            yield _code(other), f"With another variable for `{node.id}` in {at(owner)}"


@lru_cache(maxsize=1)
def _variables(function: ast.FunctionDef) -> list[str]:
    bound = [each.arg for each in ast.walk(function) if isinstance(each, ast.arg)]
    bound += [each.id for each in ast.walk(function) if isinstance(each, ast.Name) and not _is_read(each)]
    return [name for name in dict.fromkeys(bound) if name != "self"]


def names(node: ast.expr, owner: Any, function: ast.FunctionDef) -> Iterator[Change]:
    variables, where = _variables(function), _within(node, owner)
    if isinstance(node, ast.Attribute) and _is_read(node) and node is not getattr(owner, "func", None):
        yield node.value, f"Without the `.{node.attr}` in {where}"
        for other in variables:
            yield _code(other), f"With one of your variables for {quoted(node)} in {where}"
    if not (isinstance(node, ast.Name) and node.id in variables and _is_read(node)):
        return
    may_double = isinstance(owner, ast.BinOp | ast.AugAssign) or called_name(owner) == "extend"
    for other in [] if may_double else variables:
        yield _code(other), f"With another variable for `{node.id}` in {where}"
    yield _code("int({})", node), f"With `{node.id}` turned into a whole number in {where}"
    yield _code("{}[:]", node), f"With a copy of `{node.id}` in {where}"
    counters = [
        each for each in ast.walk(function) if isinstance(each, ast.For) and called_name(each.iter) == "range"
    ]
    for other in variables if node.id in [ast.unparse(loop.target) for loop in counters] else []:
        yield (
            _code(f"{other}[{{}}]", node),
            f"`{node.id}` in {where} is an index. With an item at that index in its place",
        )
