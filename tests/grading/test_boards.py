"""Lesson 07's answers get the same marks in the confined child as in a notebook."""

from collections import defaultdict
from dataclasses import replace
from itertools import zip_longest

import nbformat
import pytest

from answers import ANSWERS
from autograder.grading.job import Job, Sandbox, mark
from cardtable.checks import EXERCISES
from cardtable.handin.reading import read_cells
from classes import lesson_named, saved, solved
from courses import run
from students import checks_of

BOARD = "07-your-own-board"


def handfuls():
    """Every answer, with one for each function in a notebook, since a child takes a while to start."""
    by_function = defaultdict(list)
    for answer in ANSWERS:
        if EXERCISES[answer.exercise].lesson == BOARD:
            by_function[EXERCISES[answer.exercise].functions[0]].append(answer)
    return [list(filter(None, handful)) for handful in zip_longest(*by_function.values())]


@pytest.mark.parametrize("answers", handfuls(), ids=lambda answers: str(answers[-1]))
def test_each_answer_gets_its_marks_and_its_mistake(answers):
    notebook = solved(BOARD, *(answer.source for answer in answers))
    cells = [cell for cell in read_cells("work.ipynb", saved(notebook)) if cell.id.startswith("answer")]
    outline, wanted = lesson_named(BOARD).outline, {answer.exercise for answer in answers}
    outline = replace(outline, tests=tuple(test for test in outline.tests if test.name in wanted))
    marks = {each.name: each for each in mark(Job(cells, outline, 1, Sandbox(()))).marks}
    for exercise, mistake, score, _ in answers:
        expected = (mistake, score) if mistake else ("", checks_of(BOARD)[exercise].points)
        assert (marks[exercise].mistake, marks[exercise].score) == expected, marks[exercise].message.text


def test_cardtable_check_gives_full_marks_to_the_model(course, tmp_path):
    nbformat.write(solved(BOARD), tmp_path / "board.ipynb")
    assert "20 of 20" in run(course, "cardtable", "check", tmp_path / "board.ipynb")
