"""What a lesson asks for, and which lesson a file is."""

import ast
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from cardtable.bench.history import Helpers
from cardtable.bench.stubs import CANNOT_PARSE
from cardtable.checks.exercise import Bars, Exercise
from cardtable.handin.reading import Cell
from cardtable.lessons.catalogue import Catalogue
from cardtable.lessons.instructor import Sources, catalogue_with


@dataclass(frozen=True)
class Check:
    """What a check cell asks for."""

    exercise: str
    points: float
    bars: Bars = field(default_factory=dict)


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
    added: Sources = ()  # the instructor's exercises

    @property
    def set_up(self) -> list[str]:
        """The names that its cells give to `setup`. A copied lesson keeps its original's there."""
        code = [cell.source for cell in self.edition if cell.kind == "code"]
        return sorted(named_in([*self.setup, *code], "setup"))

    @property
    def catalogue(self) -> Catalogue:
        return catalogue_with(self.added, *self.set_up[:1])

    @property
    def given(self) -> Helpers:
        lessons = [*map(self.catalogue.lesson, self.set_up)]
        return {name: helper for lesson in lessons for name, helper in lesson.given.items()}

    def exercise_of(self, test: Test) -> Exercise | None:
        return self.catalogue.exercise(test.check.exercise) if test.check else None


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
    except (*CANNOT_PARSE, KeyError, TypeError):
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
        graded += len(set_up & named_in(outline.setup, "setup"))
        alike = sum(cell.source.strip() in sources for cell in outline.edition)
        named = outline.lesson in path
        return graded, alike, named, len(outline.lesson) * named

    best = max(outlines, key=evidence, default=None)
    return best if best and evidence(best)[0] else None
