"""Slips of the pen that Python accepts, or explains badly. They are read from the text, and never decide a mark."""

import ast
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from textwrap import dedent

METHODS = {"append", "extend", "insert", "isdigit", "lower", "pop", "remove", "reverse", "shuffle", "sort", "strip"}
CONSTANTS = {"true", "false", "none"}
MOST_READ = 20_000  # characters of one function


def clue_in(sources: Iterable[str], functions: Collection[str], borrowed: Collection[str]) -> str:
    """A sentence on the first slip, if any. `borrowed` are variables that only other cells have set."""
    for source in sources:
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            for node in ast.walk(ast.parse(dedent(source[:MOST_READ]))):
                for clue in _clues(node, {*functions, *METHODS}):
                    return clue
    for name in borrowed:
        return f"`{name}` is not a parameter, and comes from another cell. Is it the name you meant?"
    return ""


def _clues(node: ast.AST, callables: Collection[str]) -> Iterator[str]:
    match node:
        case ast.FunctionDef(name) if name.startswith("test_"):
            for each in ast.walk(node):
                if isinstance(each, ast.Expr) and isinstance(each.value, ast.Compare):
                    yield f"`{ast.unparse(each)}` has no `assert` in front of it, so it can never fail."
                elif isinstance(each, ast.Assert) and isinstance(each.test, ast.Tuple):
                    yield f"`{ast.unparse(each)}` can never fail, because of the brackets round its comma."
        case ast.Expr(ast.Compare(ops=[ast.Eq()])):
            yield f"`{ast.unparse(node)}` only compares, and changes nothing. One `=` assigns."
        case (
            ast.Expr(value) | ast.If(value) | ast.While(value) | ast.UnaryOp(ast.Not(), value) | ast.Compare(value)
        ):
            if _last_name(value) in callables:
                yield f"`{ast.unparse(value)}` is never called. That takes round brackets after its name."
        case ast.Subscript(ast.Attribute() as value) if _last_name(value) in callables:
            yield f"`{ast.unparse(node)}` has square brackets. A call takes round ones."
        case ast.Name(name, ast.Load()) if name in CONSTANTS:
            yield f"Python spells it `{name.title()}`, with a capital and no quotes."


def _last_name(node: ast.AST) -> str:
    """Of `pile.pop`, "pop". A variable may well be called `pop` or `reverse`, so a bare one of those has none."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) and node.id not in METHODS else ""
