"""The program that a student's cells amount to, whatever has happened to the notebook.

There are two readings. In `recover`, the lesson's own setup runs first, then the stubs, then any answer that was
turned into text, and then the student's code cells in order: the last definition wins, and a stub never overrides
an answer. In `as_it_stands`, the cells run from the top, as they do for the student.
"""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cardtable.bench.stubs import CANNOT_PARSE, is_stub
from cardtable.handin.outline import Outline, defined_names
from cardtable.handin.reading import Cell

NEW_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
MAGIC = re.compile(r"(?m)= *[!%]|\?$|^[ \t]*[!%?,;/]")
EXPERIMENT = "# An experiment, which the grader does not run."  # starts a slow cell that no answer needs
MOST_MENDED = 10_000  # characters in a cell; mending takes time that grows with the square of its length
MOST_MAGICS = 30  # in a cell that IPython has to translate, for the same reason


class Statement(NamedTuple):
    first: int  # line numbers in its cell, both included
    last: int
    is_stub: bool = False
    defines: str = ""  # the name, if it is a def or a class
    unwritten: int = 0  # how many of a class's methods are stubs


class Block(NamedTuple):
    """Statements of one cell, to be run one at a time."""

    source: str
    statements: tuple[Statement, ...]
    position: int = -1  # of the cell in the notebook, unless it was moved to the front

    @property
    def names(self) -> set[str]:
        """What it defines, stubs aside."""
        return {each.defines for each in self.statements if each.defines and not each.is_stub}


def recover(cells: Sequence[Cell], outline: Outline) -> list[Block]:
    from_text = [split(_without_markup(cell.source)) for cell in cells if is_code_as_text(cell, outline)]
    code: list[Block] = []
    for position, source in _code_of(cells, outline):
        if code and code[-1].position == position - 1 and _continues(code[-1], source):
            source = f"{code.pop().source}\n{source}"
        code.append(split(source)._replace(position=position))
    code = _drafts_as_stubs(code, from_text)
    stubs = [Block(block.source, _only(block, stubs=True)) for block in code]
    code = [block._replace(statements=_only(block, stubs=False)) for block in code]
    return [block for block in (*map(split, outline.setup), *stubs, *from_text, *code) if block.statements]


def as_it_stands(cells: Sequence[Cell], outline: Outline) -> list[Block]:
    code = [split(source)._replace(position=position) for position, source in _code_of(cells, outline)]
    return [*map(split, outline.setup), *code]


def _code_of(cells: Sequence[Cell], outline: Outline) -> Iterator[tuple[int, str]]:
    left_out = {test.shown.strip() for test in outline.tests}
    left_out |= {cell.source.strip() for cell in outline.edition if cell.source.startswith(EXPERIMENT)}
    for position, cell in enumerate(cells):
        if cell.kind == "code" and cell.source.strip() not in left_out:
            yield position, cell.source


def answered(cells: Sequence[Cell], outline: Outline) -> set[str]:
    """The graded names that are more than a stub."""
    handed_out = {cell.source for cell in outline.edition}  # a class comes with some methods written
    own = [cell for cell in cells if cell.source not in handed_out]
    answers = [cell for cell in own if defined_names(_without_markup(cell.source)) & outline.graded_names]
    return {name for block in recover(answers, outline) for name in block.names & outline.graded_names}


def is_code_as_text(cell: Cell, outline: Outline) -> bool:
    """Is this a code cell that was turned to Markdown? A key press does it."""
    if cell.kind == "code" or any(cell.source == each.source for each in outline.edition if each.kind != "code"):
        return False
    return bool(re.search(r"(?m)^ {0,3}(def \w+\(|class \w+[(:])", _without_markup(cell.source)))


def _without_markup(source: str) -> str:
    """Without code fences, and without the `#` that makes a heading of the first line."""
    return re.sub(r"(?m)^```.*|\A#+ (?=def |class |import |\w+ = )", "", source)


def _drafts_as_stubs(code: list[Block], more: list[Block]) -> list[Block]:
    """A class is a stub if another of its name has fewer methods left to write."""
    fewest: dict[str, int] = {}
    for block in (*code, *more):
        for each in block.statements:
            fewest[each.defines] = min(each.unwritten, fewest.get(each.defines, each.unwritten))

    def judged(each: Statement) -> Statement:
        return each._replace(is_stub=True) if each.unwritten > fewest[each.defines] else each

    return [block._replace(statements=tuple(map(judged, block.statements))) for block in code]


def _only(block: Block, stubs: bool) -> tuple[Statement, ...]:
    return tuple(statement for statement in block.statements if statement.is_stub == stubs)


def _continues(block: Block, source: str) -> bool:
    """Was a cell split in the middle of a function?"""
    is_a_body = re.match(r"\s*\n[ \t]|[ \t]", source) and not defined_names(source)
    is_short = len(block.source) + len(source) < MOST_MENDED
    return bool(is_a_body and is_short and defined_names(block.source) and _parse(f"{block.source}\n{source}"))


@lru_cache(maxsize=256)  # for both readings, and for the cells that a whole class has in common
def split(source: str) -> Block:
    """A cell's top-level statements. One that Python cannot read does not take the others with it."""
    body = _parse(source)
    if body is None and _parse(_without_magics(source)) is not None:
        return split(_without_magics(source))
    if body is None and len(source) < MOST_MENDED and len(MAGIC.findall(source)) < MOST_MAGICS:
        source = _as_python(source)
        body = _parse(source)
    if body is not None:
        return Block(source, tuple(_statements(body)))
    lines = source.split("\n")
    bare = re.sub(r"""(?s)("{3}|'{3}).*?\1""", lambda text: text[0].replace("\n", "\n "), source).split("\n")
    starts = [number for number, line in enumerate(bare) if NEW_STATEMENT.match(line) or not number]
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
        last = node.end_lineno or first
        if last > done:  # statements that share a line run together
            stub = isinstance(node, ast.FunctionDef) and is_stub(node)
            members = node.body if isinstance(node, ast.ClassDef) else []
            unwritten = sum(isinstance(each, ast.FunctionDef) and is_stub(each) for each in members)
            yield Statement(first + offset, last + offset, stub, getattr(node, "name", ""), unwritten)
            done = last


def _parse(source: str) -> list[ast.stmt] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source).body
    except CANNOT_PARSE:
        return None


def _without_magics(source: str) -> str:
    """The usual ones, a line at a time: `%time` runs its statement, and the others do nothing here."""
    source = re.sub(r"(?m)^([ \t]*)%time[ \t]+", r"\1", source)
    return re.sub(r"(?m)^([ \t]*)(![^=\n]|%[A-Za-z])", r"\1pass  # \2", source)


def _as_python(source: str) -> str:
    """Undo what else IPython allows: `%%time` above a cell, `len?`, an indented or pasted cell."""
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        return str(TransformerManager().transform_cell(re.sub(r"\A\s*%%(?:time|capture)\b.*", "#", source)))
    except (*CANNOT_PARSE, RuntimeError):
        return source
