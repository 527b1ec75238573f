"""What a lesson asks for, and which lesson a file is."""

import ast
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from cardtable.handin.reading import Cell
from cardtable.lessons.instructor import Files


@dataclass(frozen=True)
class Check:
    """What a check cell asks for."""

    exercise: str
    points: float
    bars: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Test:
    """A cell that gives a mark: a check, or an instructor's own asserts."""

    name: str
    points: float
    check: Check | None
    source: str = ""  # with its hidden tests
    shown: str = ""  # as students have it


@dataclass(frozen=True)
class Outline:
    lesson: str
    setup: tuple[str, ...]  # the locked code cells
    tests: tuple[Test, ...]
    graded_names: frozenset[str]  # what the answer cells define
    edition: tuple[Cell, ...] = ()  # the student edition, where it is known
    own: Files | None = None  # the instructor's exercises, unless they are those of this process


def parse_check(source: str) -> Check | None:
    """The check, if a cell holds exactly `import cardtable` and one check with literal arguments."""
    try:
        first, second = ast.parse(source).body
        match second:
            case ast.Expr(ast.Call(function, [ast.Constant(str(exercise))], keywords)) if (
                ast.unparse(first) == "import cardtable" and ast.unparse(function) == "cardtable.check"
            ):
                bars = {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in keywords}
                return Check(exercise, bars.pop("points"), bars)
    except (SyntaxError, ValueError, KeyError):
        pass
    return None


def defined_names(source: str) -> set[str]:
    """Read from the text, so that it works on code with a syntax error too."""
    return set(re.findall(r"(?m)^[ \t]{0,3}(?:def|class)[ \t]+(\w+)", source))


def named_in(sources: Iterable[str], call: str) -> set[str]:
    """The names that this code gives to one of the library's calls, as in `cardtable.hint("shuffle")`."""
    pattern = rf"""(?m)^[ \t]*cardtable\.{call}\(\s*["']([^"'\n]+)["']"""
    return {name for source in sources for name in re.findall(pattern, source)}


def recognise(cells: Sequence[Cell], outlines: Iterable[Outline], path: str = "") -> Outline | None:
    """The lesson with which these cells have most in common. The file's name only breaks a tie."""
    names = set().union(*(defined_names(cell.source) for cell in cells))
    grade_ids = {cell.grade_id for cell in cells}
    sources = {cell.source.strip() for cell in cells}
    set_up = named_in(sources, "setup")

    def evidence(outline: Outline) -> tuple[int, int, bool, int]:
        graded = len(names & outline.graded_names) + sum(test.name in grade_ids for test in outline.tests)
        graded += len(set_up & named_in(outline.setup, "setup"))  # a copied lesson keeps its original's name there
        alike = sum(cell.source.strip() in sources for cell in outline.edition)
        named = outline.lesson in path
        return graded, alike, named, len(outline.lesson) * named

    best = max(outlines, key=evidence, default=None)
    return best if best and evidence(best)[0] else None
