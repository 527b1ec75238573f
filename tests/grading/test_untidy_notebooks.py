"""Untidy notebooks, run from the top in a real kernel and then graded: no point is lost without a word."""

import ast
import re
from contextlib import suppress
from random import Random

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell

from answers import WRONG
from autograder.grading.run import grade
from autograder.records.records import Records
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.lessons.catalogue import KIT
from classes import blank, solved, write
from courses import PATIENCE, copy_course
from sampling import EVERY_CASE, some
from students import LESSON_NAMES, checks_of, defined_in, is_answer

EACH = 10 if EVERY_CASE else 2
SLOW = re.compile(r"cardtable\.(play|watch|replay|measure|compare|review)\(|_extra\"|perf_counter|stopwatch")
STRAYS = [
    "rack = [5, 4, 3]; deck = discard = table = known = pile = []",
    "sum = 0\nfor card in range(4):\n    sum = sum + card",
    "import random\nrandom.seed(4)",
    "from random import *",
    "%pwd",
    "print(undefined_name)",
    "def helper(cards):\n    return cards[::-1]",
]


def answers_in(notebook):
    return [cell for cell in notebook.cells if is_answer(cell)]


def somewhere(notebook, rng, source, below=None):
    first = notebook.cells.index(below) + 1 if below else 3
    notebook.cells.insert(rng.randint(first, len(notebook.cells)), new_code_cell(source))


def drafts_for(lesson):
    quick = [each for each in WRONG if each.mistake not in ("endless_loop", "MemoryError", "too_slow")]
    return [each.source for each in quick if KIT.exercises[each.exercise].lesson == lesson]


def draft_copy(notebook, lesson, rng):
    somewhere(notebook, rng, rng.choice(drafts_for(lesson)))


def right_copy(notebook, lesson, rng):
    somewhere(notebook, rng, rng.choice(answers_in(solved(lesson))).source)


def stub_copy(notebook, lesson, rng):
    somewhere(notebook, rng, rng.choice(answers_in(nbformat.reads(blank(lesson).decode(), 4))).source)


def moved(notebook, lesson, rng):
    cell = rng.choice([cell for cell in notebook.cells if "nbgrader" in cell.metadata and cell.id != "setup"])
    notebook.cells.remove(cell)
    notebook.cells.insert(rng.randint(3, len(notebook.cells)), cell)


def stray(notebook, lesson, rng):
    somewhere(notebook, rng, rng.choice(STRAYS))


def name_reused(notebook, lesson, rng):
    cell = rng.choice(answers_in(notebook))
    somewhere(notebook, rng, f"{rng.choice(sorted(defined_in(cell.source)))} = 0", below=cell)


def helper_in_another_cell(notebook, lesson, rng):
    """The answer hands over to a function in a cell above it, whose name is later used for something else."""
    cell = rng.choice(answers_in(notebook))
    function = rng.choice([node for node in ast.parse(cell.source).body if hasattr(node, "name")])
    if isinstance(function, ast.FunctionDef):
        name, helper = function.name, f"do_{function.name}_{rng.randrange(999)}"
        function.name = helper
        notebook.cells.insert(notebook.cells.index(cell), new_code_cell(ast.unparse(function)))
        cell.source += f"\n\ndef {name}(*args):\n    return {helper}(*args)"
        somewhere(notebook, rng, f"def {helper}(*args):\n    return None", below=cell)


UNTIDINESS = [draft_copy, draft_copy, right_copy, stub_copy, moved, stray, name_reused, helper_in_another_cell]


def untidy(lesson, number):
    rng, notebook = Random(f"{lesson}/{number}"), solved(lesson)
    notebook.cells = [cell for cell in notebook.cells if is_answer(cell) or not SLOW.search(cell.source)]
    if number % 2:  # half finished
        for cell, stub in zip(
            answers_in(notebook), answers_in(nbformat.reads(blank(lesson).decode(), 4)), strict=True
        ):
            cell.source = rng.choice([cell.source, stub.source])
    for _ in range(5):
        rng.choice(UNTIDINESS)(notebook, lesson, rng)
    return notebook


def run_from_the_top(notebook, folder, past_errors):
    """Returns what each check shows. A student may well run the rest by hand after an error."""
    with suppress(CellExecutionError):
        resources = {"metadata": {"path": folder}}
        NotebookClient(notebook, allow_errors=past_errors, resources=resources, **PATIENCE).execute()
    checks = [cell for cell in notebook.cells if cell.id.startswith("check-")]
    results = [(cell.id, each) for cell in checks for each in cell.outputs if each.output_type == "execute_result"]
    return {name.removeprefix("check-"): float(each.data["text/plain"]) for name, each in results}


@pytest.mark.parametrize(
    "lesson", some([name for name in LESSON_NAMES if any(c.points for c in checks_of(name).values())], 1)
)
def test_the_grader_gives_at_least_what_the_screen_shows(lesson, tmp_path, workers):
    course, screens, files = copy_course(tmp_path, [lesson]), {}, {}
    for number in range(EACH):
        notebook, student = untidy(lesson, number), f"student{number}"
        screens[student] = run_from_the_top(notebook, tmp_path, past_errors=number % 4 != 2)
        for cell in notebook.cells:  # or the saved marks alone would send every shortfall to a person
            cell.pop("outputs", None)
        files[f"{student}/{lesson}.ipynb"] = notebook
    grade(course, [write(tmp_path / "class", files)], None, PRACTICE_SEED, workers)
    assert any(any(screen.values()) for screen in screens.values())
    with Records.opened(course, to_read=True) as records:
        for student, screen in screens.items():
            marks = records.result(student, lesson).attempts[-1].auto_scores
            assert {name: (shown, marks[name]) for name, shown in screen.items() if marks[name] < shown} == {}, (
                student
            )
