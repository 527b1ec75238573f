"""Reads the lessons in solutions/, and refuses one that could give a wrong mark."""

import re

import nbformat
from nbformat import NotebookNode

from autograder.course import Course, CourseError
from cardtable.checks.marking import validate
from cardtable.handin.outline import Check, named_in, parse_check
from cardtable.lessons.catalogue import Catalogue
from cardtable.lessons.instructor import Fault, catalogue_with, sources_in


def read_master(course: Course, lesson: str) -> NotebookNode:
    path = course.master(lesson)
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except FileNotFoundError:
        raise CourseError(f"{path} is missing. A lesson's notebook has the same name as its folder.") from None
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} cannot be read as a notebook: {error}") from None
    catalogue = catalogue_for(course, notebook)
    ungraded = {name for name, exercise in catalogue.exercises.items() if exercise.file}
    for number, cell in enumerate(notebook.cells, start=1):
        try:
            check = check_in(cell, catalogue)
            _look_up_names(cell, catalogue)
        except ValueError as error:
            raise CourseError(f"{lesson}, cell {number}: {error}") from None
        if check:
            ungraded.discard(check.exercise)
    for number, cell in enumerate(notebook.cells, start=1):
        check = parse_check(cell.source)
        if check and check.points and check.exercise in ungraded:
            raise CourseError(f'{lesson}, cell {number}: its points count only if its type is "Autograded tests".')
    return notebook


def catalogue_for(course: Course, master: NotebookNode) -> Catalogue:
    set_up = named_in([cell.source for cell in master.cells if cell.cell_type == "code"], "setup")
    try:
        return catalogue_with(sources_in(course.exercises), min(set_up, default=""))
    except Fault as error:
        raise CourseError(f"course/{error}") from None


def _look_up_names(cell: NotebookNode, catalogue: Catalogue) -> None:
    """A name that the library does not know would meet the student as a traceback."""
    code = [cell.source] if cell.cell_type == "code" else []
    for name in named_in(code, "hint"):
        catalogue.exercise(name)
    for name in named_in(code, "predict"):
        catalogue.exercise(name).prediction()
    for name in named_in(code, "setup"):
        try:
            catalogue.lesson(name)
        except ValueError as error:
            raise ValueError(
                f"{error} A copied lesson keeps its original's name in `setup`. A new name needs `add_lesson`."
            ) from None


def check_in(cell: NotebookNode, catalogue: Catalogue) -> Check | None:
    """The check that a test cell holds, or None for any other cell, such as an instructor's own asserts."""
    marking = cell.metadata.get("nbgrader", {})
    calls_check = "cardtable" in cell.source and re.search(r"\bcheck\s*\(", cell.source)
    if cell.cell_type != "code" or not marking.get("grade") or not calls_check:
        return None
    check = parse_check(cell.source)
    if not check or ";" in cell.source or "HIDDEN TESTS" in cell.source:  # a semicolon would hide the mark
        raise ValueError(
            'a check cell holds `import cardtable`, then `cardtable.check("name", points=3)` with literal '
            "arguments, and nothing else. Anything after a failing check would turn it into full marks, "
            "so give your own asserts a cell of their own."
        )
    validate(catalogue.exercise(check.exercise), check.points, check.bars)
    if marking.get("solution") or not marking.get("locked"):
        raise ValueError('a check belongs in a locked cell of the type "Autograded tests".')
    if check.points != marking.get("points"):
        raise ValueError(
            f"the check says points={check.points}, but the cell is worth {marking.get('points')}. Make them equal."
        )
    return check
