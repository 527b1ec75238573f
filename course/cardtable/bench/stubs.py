"""Tells a function that is still to be written from one that has been."""

import ast
from contextlib import suppress
from textwrap import dedent

CANNOT_PARSE = (SyntaxError, ValueError, RecursionError, MemoryError)


def is_stub(function: ast.FunctionDef) -> bool:
    """It does nothing, or it or a function inside it runs into nbgrader's placeholder."""
    inner = [node for node in function.body if isinstance(node, ast.FunctionDef)]
    return not _statements(function) or any(map(_meets_the_placeholder, [function, *inner]))


def holds_a_stub(source: str) -> bool:
    """For the source of a function, or of the methods of a class."""
    with suppress(*CANNOT_PARSE):
        return any(isinstance(node, ast.FunctionDef) and is_stub(node) for node in ast.parse(dedent(source)).body)
    return False


def is_left_over(cell: str, line: int) -> bool:
    """Has the student written code above the placeholder on this line? Untouched, it follows a comment."""
    above = "\n".join(cell.split("\n")[: line - 1]).rstrip().rpartition("\n")[2]
    if above.lstrip().startswith("#"):
        return False
    with suppress(*CANNOT_PARSE):
        functions = [node for node in ast.walk(ast.parse(cell)) if isinstance(node, ast.FunctionDef)]
        return all(first.lineno != line for function in functions for first in _statements(function)[:1])
    return False


def _meets_the_placeholder(function: ast.FunctionDef) -> bool:
    """One that is left after a `return` does no harm."""
    for node in function.body:
        if isinstance(node, ast.Raise):
            return ast.unparse(node).startswith("raise NotImplementedError")
        if isinstance(node, ast.Return):
            break
    return False


def _statements(function: ast.FunctionDef) -> list[ast.stmt]:
    """Those that do something, unlike a docstring, `pass` or `...`."""
    return [node for node in function.body if not _is_idle(node)]


def _is_idle(node: ast.stmt) -> bool:
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
