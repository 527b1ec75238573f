"""The program that a student's cells amount to, whatever has happened to the notebook.

The lesson's own setup runs first, then the stubs, then any answer that was turned into text, and then the student's
code cells in order. The last definition wins, so a stub never overrides an answer.
"""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardtable.handin.outline import Outline, defined_names
from cardtable.handin.reading import Cell

NEW_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
CANNOT_PARSE = (SyntaxError, ValueError, RecursionError, MemoryError)


class Statement(NamedTuple):
    first: int  # line numbers in its cell, both included
    last: int
    is_stub: bool = False
    defines: bool = False


class Block(NamedTuple):
    """Statements of one cell, to be run one at a time."""

    source: str
    statements: tuple[Statement, ...]
    position: int = -1  # of the cell in the notebook, unless it was moved to the front


def recover(cells: Sequence[Cell], outline: Outline) -> list[Block]:
    tests = {test.shown.strip() for test in outline.tests}
    stubs, from_text, code = [], [], []
    for position, cell in enumerate(cells):
        if cell.kind != "code":
            if is_answer_as_text(cell, outline):
                from_text.append(split(re.sub(r"(?m)^```.*", "", cell.source)))
        elif cell.source.strip() not in tests:
            source, statements, _ = split(cell.source)
            stubs.append(Block(source, tuple(each for each in statements if each.is_stub)))
            code.append(Block(source, tuple(each for each in statements if not each.is_stub), position))
    return [block for block in (*map(split, outline.setup), *stubs, *from_text, *code) if block.statements]


def is_answer_as_text(cell: Cell, outline: Outline) -> bool:
    in_the_lesson = any(cell.source == each.source for each in outline.edition if each.kind != "code")
    return cell.kind != "code" and bool(defined_names(cell.source) & outline.graded_names) and not in_the_lesson


def split(source: str) -> Block:
    """A cell's top-level statements. One that Python cannot read does not take the others with it."""
    if (body := _parse(source)) is None:
        source = _as_python(source)
        body = _parse(source)
    if body is not None:
        return Block(source, tuple(_statements(body)))
    lines = source.split("\n")
    starts = [number for number, line in enumerate(lines) if NEW_STATEMENT.match(line) or not number]
    starts = [number for number in starts if not (number and lines[number - 1].startswith("@"))]
    statements: list[Statement] = []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        body = _parse("\n".join(lines[start:end]))
        statements += [Statement(start + 1, end)] if body is None else _statements(body, start)
    return Block(source, tuple(statements))


def _statements(body: list[ast.stmt], offset: int = 0) -> Iterator[Statement]:
    done = 0
    for node in body:
        first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
        if (last := node.end_lineno or first) > done:  # statements that share a line run together
            is_stub = isinstance(node, ast.FunctionDef) and _is_stub(node)
            yield Statement(
                first + offset, last + offset, is_stub, isinstance(node, ast.FunctionDef | ast.ClassDef)
            )
            done = last


def _is_stub(function: ast.FunctionDef) -> bool:
    """It runs into nbgrader's placeholder. One that is left behind after a `return` does no harm."""
    for node in function.body:
        if isinstance(node, ast.Return | ast.Raise):
            return isinstance(node, ast.Raise) and ast.unparse(node).startswith("raise NotImplementedError")
    return False


def _parse(source: str) -> list[ast.stmt] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source).body
    except CANNOT_PARSE:
        return None


def _as_python(source: str) -> str:
    """Undo what IPython allows: `%%time` above a cell, `!pip` lines, an indented or pasted cell."""
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        return str(TransformerManager().transform_cell(re.sub(r"\A\s*%%(?:time|capture)\b.*", "#", source)))
    except (*CANNOT_PARSE, RuntimeError):
        return source
