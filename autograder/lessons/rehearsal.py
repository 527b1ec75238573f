"""Tries an instructor's own checks before any student meets them."""

from dataclasses import replace

from nbformat import NotebookNode

from autograder.course import Course, CourseError
from autograder.lessons.lesson import cells_of, outline_of
from cardtable.checks.constructs import DEMANDS
from cardtable.checks.marking import BROKEN_CHECK
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.child.process import plain_child
from cardtable.handin.marker import mark_cells
from cardtable.handin.outline import Outline
from cardtable.handin.reading import Cell
from cardtable.lessons.own_rule import has_no_tiers


def rehearse(course: Course, lesson: str, master: NotebookNode) -> None:
    """Each must pass the model answer, and must neither pass nor trip over a function that does nothing."""
    outline = outline_of(course, lesson, master)
    _try_demands(outline, master)
    checked = [(test, outline.exercise_of(test)) for test in outline.tests]
    tried = [(test, exercise) for test, exercise in checked if exercise and exercise.file]
    if not tried:
        return
    for test, exercise in tried:
        has_its_own = test.check and test.check.bars.keys() & exercise.bars
        if exercise.contest and has_no_tiers(exercise.contest) and not has_its_own:
            raise CourseError(
                f"{lesson}: {exercise.name} has no tiers yet. `autograder tiers {lesson}` proposes some."
            )
        function = exercise.functions[0].names[0]
        if function not in outline.graded_names:
            raise CourseError(
                f'{lesson}: {exercise.file} asks for {function}, but no cell of the type "Autograded answer" has '
                f"`def {function}`. In any other cell, students would be handed the answer."
            )
    outline = replace(outline, tests=tuple(test for test, _ in tried))
    nothing = [Cell("code", f"def {exercise.functions[0].names[0]}(*args): pass") for _, exercise in tried]
    models, idlers = (
        mark_cells(cells, outline, PRACTICE_SEED, plain_child).marks for cells in (cells_of(master), nothing)
    )
    for (_, exercise), model, idler in zip(tried, models, idlers, strict=True):
        check = f"{lesson}: the check of {exercise.name} in {exercise.file}"
        if model.mistake == BROKEN_CHECK:
            raise CourseError(f"{check} breaks on the model answer.\n{model.message.text}")
        if not model.passed:
            raise CourseError(f"{check} fails the model answer. Mend one or the other.\n{model.message.text}")
        if idler.mistake == BROKEN_CHECK:
            raise CourseError(
                f"{check} breaks on an answer that returns None. A student's result may be anything, and a part "
                f"judges with `call.expect_result` or `call.require`, not `assert`.\n{idler.message.text}"
            )
        if idler.passed:
            raise CourseError(f"{check} gives full marks to a function that does nothing.")


def _try_demands(outline: Outline, master: NotebookNode) -> None:
    """The model answer must keep to what its check requires and forbids."""
    tests = tuple(test for test in outline.tests if test.check and test.check.bars.keys() & DEMANDS)
    if not tests:
        return
    for mark in mark_cells(cells_of(master), replace(outline, tests=tests), PRACTICE_SEED, plain_child).marks:
        if mark.mistake in ("forbidden", "required"):
            raise CourseError(
                f"{outline.lesson}: the model answer of {mark.name} does not keep to its check's `require` and "
                f"`forbid`. Mend one or the other.\n{mark.message.text}"
            )
