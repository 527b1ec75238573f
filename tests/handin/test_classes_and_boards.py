"""The answers to lessons 06 and 07 get the same marks in the confined child as in a notebook."""

from collections import defaultdict
from dataclasses import replace
from itertools import zip_longest

import nbformat
import pytest

from answers import ANSWERS
from autograder.sandbox.job import Job, Sandbox, mark
from cardtable.handin.reading import read_cells
from cardtable.handin.recovery import EXPERIMENT, as_it_stands, recover
from cardtable.lessons.catalogue import KIT
from classes import lesson_named, saved, solved
from courses import run
from sampling import some
from students import checks_of

CLASSES, BOARD = "06-racko-classes", "07-your-own-board"
ALONE = [[answer] for answer in ANSWERS if KIT.exercises[answer.exercise].lesson == CLASSES]


def handfuls():
    """Every board, with one for each function in a notebook, since a child takes a while to start."""
    by_function = defaultdict(list)
    for answer in ANSWERS:
        if KIT.exercises[answer.exercise].lesson == BOARD:
            by_function[KIT.exercises[answer.exercise].functions[0]].append(answer)
    return [list(filter(None, handful)) for handful in zip_longest(*by_function.values())]


@pytest.mark.parametrize("answers", some(ALONE, 15) + some(handfuls(), 2), ids=lambda answers: str(answers[-1]))
def test_each_answer_gets_its_marks_and_its_mistake(answers):
    lesson = KIT.exercises[answers[0].exercise].lesson
    notebook = solved(lesson, *(answer.source for answer in answers))
    cells = [cell for cell in read_cells("work.ipynb", saved(notebook)) if cell.id.startswith("answer")]
    outline, wanted = lesson_named(lesson).outline, {answer.exercise for answer in answers}
    outline = replace(outline, tests=tuple(test for test in outline.tests if test.name in wanted))
    marks = {each.name: each for each in mark(Job(cells, outline, 1, Sandbox(()))).marks}
    for exercise, mistake, score, _ in answers:
        expected = (mistake, score) if mistake else ("", checks_of(lesson)[exercise].points)
        assert (marks[exercise].mistake, marks[exercise].score) == expected, marks[exercise].message.text


@pytest.mark.parametrize(("lesson", "points"), some([(CLASSES, 22), (BOARD, 20)], 1))
def test_cardtable_check_gives_full_marks_to_the_model(course, tmp_path, lesson, points):
    nbformat.write(solved(lesson), tmp_path / "work.ipynb")
    assert f"{points} of {points}" in run(course, "cardtable", "check", tmp_path / "work.ipynb")


def test_the_stopwatch_is_not_run_unless_the_student_has_made_its_cell_their_own():
    lesson = lesson_named("06-racko-classes")
    (stopwatch,) = [cell for cell in lesson.model if cell.source.startswith(EXPERIMENT)]
    own = stopwatch._replace(source=f"{stopwatch.source}\nSIZE = 10")
    for reading in (recover, as_it_stands):
        run = [block.source for block in reading([stopwatch, own], lesson.outline)]
        assert own.source in run and stopwatch.source not in run
