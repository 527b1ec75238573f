"""A lesson as the grader needs it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

import autograder
import cardtable
from autograder.course import Course, CourseError
from autograder.lessons.masters import catalogue_for, check_in, read_master
from cardtable.handin.outline import Outline, Test, defined_names
from cardtable.handin.reading import Cell, Unreadable, read_cells
from cardtable.lessons.instructor import sources_in


@dataclass(frozen=True)
class Lesson:
    master: NotebookNode
    outline: Outline
    model: list[Cell]  # the master's cells, as if it were handed in
    digest: str  # changes with anything but a student's work that could change a mark

    @property
    def name(self) -> str:
        return self.outline.lesson

    @cached_property
    def markings(self) -> list[dict[str, Any]]:
        """What nbgrader knows of each cell."""
        return [dict(cell.metadata.get("nbgrader", {})) for cell in self.master.cells]

    @cached_property
    def graded(self) -> dict[str, float]:
        """The points of each cell that gets a mark, automatic or manual."""
        return {each["grade_id"]: each["points"] for each in self.markings if each.get("grade") or each.get("task")}

    @property
    def points(self) -> float:
        return float(sum(self.graded.values()))


def load_lesson(course: Course, name: str) -> Lesson:
    master = read_master(course, name)
    released = course.notebooks / name / f"{name}.ipynb"
    try:
        edition = read_cells(released.name, released.read_bytes())
    except (OSError, Unreadable):
        raise CourseError(f"{released} is missing or damaged. Run `autograder build`.") from None
    outline, model = outline_of(course, name, master, edition), cells_of(master)
    return Lesson(master, outline, model, digest(kit_digest(), outline.added, model, outline.tests, edition))


def cells_of(master: NotebookNode) -> list[Cell]:
    return read_cells("master.ipynb", nbformat.writes(master).encode())


def outline_of(course: Course, name: str, master: NotebookNode, edition: Sequence[Cell] = ()) -> Outline:
    shown, catalogue = {cell.grade_id: cell.source for cell in edition}, catalogue_for(course, master)
    setup, tests, names = [], [], set()
    for cell in master.cells:
        marking: Any = cell.metadata.get("nbgrader", {}) if cell.cell_type == "code" else {}
        if marking.get("solution"):
            names |= defined_names(cell.source)
        elif marking.get("grade"):
            check = check_in(cell, catalogue)
            tests.append(
                Test(marking.grade_id, marking.points, check, cell.source, shown.get(marking.grade_id, ""))
            )
        elif marking.get("locked"):
            setup.append(cell.source)
    return Outline(name, tuple(setup), tuple(tests), frozenset(names), tuple(edition), sources_in(course.exercises))


def digest(*things: object) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()


@cache
def kit_digest() -> str:
    files = [path for package in (autograder, cardtable) for path in sorted(Path(package.__path__[0]).rglob("*.*"))]
    return digest(*(path.read_bytes() for path in files if path.suffix in (".py", ".toml", ".html", ".json")))
