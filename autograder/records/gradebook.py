"""Keeps nbgrader's gradebook in step with the lessons."""

from collections.abc import Iterable
from typing import Any

from nbformat import NotebookNode

from autograder.course import Course, CourseError
from autograder.lessons.edition import student_edition
from autograder.lessons.masters import read_master

Cells = dict[str, tuple[str, float | None]]  # by grade id: the text that is locked, and the points


class CellsChanged(CourseError):
    def __init__(self, course: Course, lesson: str, cells: list[str]) -> None:
        self.lesson = lesson
        super().__init__(
            f"{lesson} has marks in {course.records}, so its graded cells cannot be added, removed or renamed "
            f"({', '.join(cells)}). Undo that change, or copy the lesson to a new name in solutions/ and change "
            "the copy. For a new term, or after a trial, move that folder away."
        )


def register_lessons(course: Course, lessons: Iterable[str] | None = None) -> None:
    """Record each lesson that is new or has changed. Nothing is recorded if one of them must be refused."""
    from nbgrader.api import Gradebook

    course.prepare()
    with Gradebook(course.db_url, course.folders().CourseDirectory.course_id) as gradebook:
        recorded = {notebook.name: notebook for each in gradebook.assignments for notebook in each.notebooks}
        names = course.lessons() if lessons is None else lessons
        stale = [name for name in names if _is_stale(course, name, recorded.get(name))]
    for lesson in stale:
        student_edition(course, lesson, course.db_url)


def _is_stale(course: Course, lesson: str, recorded: Any) -> bool:
    master = read_master(course, lesson)
    if recorded is None:
        return True
    new, old = _cells_of(master), _recorded_cells(recorded)
    if recorded.submissions and (changed := sorted(new.keys() ^ old.keys())):
        raise CellsChanged(course, lesson, changed)
    return new != old


def _cells_of(master: NotebookNode) -> Cells:
    marked = [(cell, cell.metadata.nbgrader) for cell in master.cells if "nbgrader" in cell.metadata]
    return {
        marking.grade_id: ("" if marking.get("solution") else cell.source, marking.get("points"))
        for cell, marking in marked
        if any(marking.get(kind) for kind in ("grade", "solution", "locked", "task"))
    }


def _recorded_cells(notebook: Any) -> Cells:
    points = {cell.name: cell.max_score for cell in (*notebook.grade_cells, *notebook.task_cells)}
    answers = {cell.name for cell in notebook.solution_cells}
    return {
        cell.name: ("" if cell.name in answers else cell.source, points.get(cell.name))
        for cell in notebook.source_cells
    }
