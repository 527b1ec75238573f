"""Questions about a student's code, as a syntax tree."""

import ast
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import FrameType
from typing import Any

from cardtable.slips.phrases import UNKNOWN

MOST_READ = 12_000  # characters of one cell or function
IN_PLACE = {"append", "clear", "extend", "insert", "remove", "reverse", "shuffle", "sort"}  # these return None
CHANGERS = {*IN_PLACE, "pop"}
HARMLESS_CALLS = {"abs", "count", "index", "int", "isdigit", "len", "lower", "max", "min", "peek", "range", "str"}


@lru_cache(maxsize=32)
def parsed(source: str) -> ast.Module:
    """The tree, which the caller must leave as it is. It is empty if the code is too long or cannot be read."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source if len(source) <= MOST_READ else "")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def own_nodes(owner: ast.AST) -> Iterator[Any]:
    """What is inside a node, in the order of the text, but not what is inside a function in it."""
    for node in ast.iter_child_nodes(owner):
        yield node
        if not isinstance(node, ast.FunctionDef | ast.Lambda | ast.ClassDef):
            yield from own_nodes(node)


def around(node: Any, tree: ast.AST, kind: Any) -> list[Any]:
    """The nodes of this kind that hold `node`, from the inside out."""
    return [each for each in ast.walk(tree) if isinstance(each, kind) and node in ast.walk(each)][::-1]


def blocks_in(function: ast.FunctionDef) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(function):
        for branch in ("body", "orelse"):
            if isinstance(getattr(node, branch, None), list):
                yield getattr(node, branch)


def loops_in(function: ast.FunctionDef) -> list[ast.For | ast.While]:
    return [node for node in ast.walk(function) if isinstance(node, ast.For | ast.While)]


def always_leaves(node: ast.stmt) -> bool:
    if isinstance(node, ast.If):
        return all(any(map(always_leaves, branch)) for branch in (node.body, node.orelse))
    return isinstance(node, ast.Return | ast.Break)


def parameters_of(function: ast.FunctionDef) -> list[str]:
    return [each.arg for each in function.args.args if each.arg != "self"]


def called_name(node: ast.AST) -> str:
    """Of `pile.pop()` and of `pop()`, "pop". Anything but a call has none."""
    match node:
        case ast.Call(ast.Attribute(_, name) | ast.Name(name)):
            return name
    return ""


def names_read(*nodes: ast.AST) -> set[str]:
    found = [each for node in nodes for each in ast.walk(node)]
    added_to = [each.target for each in found if isinstance(each, ast.AugAssign)]
    names = [each for each in found if isinstance(each, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, ast.Load) or name in added_to}


def assignments(owner: ast.AST, name: str) -> list[ast.Assign | ast.AugAssign | ast.For]:
    """The statements that give a name, or an attribute such as `self.head`, a value."""
    statements = [node for node in own_nodes(owner) if isinstance(node, ast.Assign | ast.AugAssign | ast.For)]
    return [node for node in statements if name in map(ast.unparse, targets_of(node))]


def targets_of(node: ast.Assign | ast.AugAssign | ast.For) -> list[ast.expr]:
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    return [each for target in targets for each in getattr(target, "elts", [target])]


def changed_by(node: ast.AST) -> str:
    """The list that a call or an assignment changes in place, if any."""
    match node:
        case ast.Call(ast.Attribute(_, "shuffle") | ast.Name("shuffle" | "get_top_card"), [changed]):
            return ast.unparse(changed)
        case ast.Call(ast.Attribute(changed, method)) if method in CHANGERS:
            return ast.unparse(changed)
        case ast.Subscript(changed, _, ast.Store() | ast.Del()):
            return ast.unparse(changed)
    return ""


def value_of(node: ast.expr, frame: FrameType) -> Any:
    """What some code comes to in a frame, if working that out changes nothing."""
    for each in ast.walk(node):
        is_risky = isinstance(each, ast.Pow | ast.LShift | ast.NamedExpr | ast.comprehension | ast.Await)
        if is_risky or (isinstance(each, ast.Call) and called_name(each) not in HARMLESS_CALLS):
            return UNKNOWN
    try:
        return eval(_compiled(ast.unparse(node)), frame.f_globals, dict(frame.f_locals))
    except KeyboardInterrupt:
        raise
    except BaseException:
        return UNKNOWN


@lru_cache(maxsize=256)
def _compiled(code: str) -> Any:
    with warnings.catch_warnings(action="ignore"):
        return compile(code, "<value>", "eval")
