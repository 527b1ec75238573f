"""`cardtable.total()`, after each thing that a student may have done or left undone."""

import os
import re
import time

import nbformat
import pytest

from classes import LEAVES_THE_CARD, LISTS, QUEEN, blank, cell_of, solved, with_cell
from students import LESSON_NAMES, Student, read_lesson

TOTAL = "import cardtable\ncardtable.total()"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)


def run_all(notebook, saved=True, ids=True):
    """As far as the first error. The lesson's tables and charts are left out."""
    if saved:
        nbformat.write(notebook, "my lesson.ipynb")
    student = Student()
    for cell in notebook.cells:
        if cell.cell_type == "code" and not re.search(
            r"cardtable\.(play|watch|measure|compare|review)", cell.source
        ):
            student.run(cell.source, cell.id if ids else None)
            if not student.last.success:
                break
    return student


def row(shown, name):
    (line,) = [line for line in shown.splitlines() if line.split()[1:2] == [name]]
    return " ".join(line.split())


@pytest.mark.parametrize("lesson", LESSON_NAMES)
def test_it_closes_every_lesson_that_has_points(lesson):
    cells = read_lesson(lesson, "notebooks").cells
    has_points = any(cell.metadata.get("nbgrader", {}).get("points") for cell in cells)
    assert cells[-1].source.endswith("cardtable.total()") == has_points


@pytest.mark.parametrize("saved", [True, False])
def test_a_finished_lesson(saved):
    shown = run_all(solved(), saved).run(TOTAL)
    assert shown.startswith("✓ Total: 20 of 20 points")
    assert row(shown, "find_and_replace") == "✓ find_and_replace 4 of 4"
    assert ("hand in the file `my lesson.ipynb`" in shown) == saved
    assert "other deals" not in shown


def test_what_is_wrong_or_not_started():
    notebook = nbformat.reads(blank().decode(), 4)
    cell_of(notebook, "answer-get_top_card").source = LEAVES_THE_CARD
    shown = run_all(notebook).run(TOTAL)
    assert shown.startswith("○ Total: 1 of 20 points")
    assert row(shown, "get_top_card") == "✗ get_top_card 1 of 2 its check says what to look at"
    assert row(shown, "make_deck") == "○ make_deck 0 of 2 not started"


@pytest.mark.parametrize("saved", [True, False])
def test_a_run_that_stopped_half_way_says_where(saved):
    notebook = with_cell(solved(), "rack = [1]\nprint(rack[10])", after="check-shuffle")
    shown = run_all(notebook, saved).run(TOTAL)
    assert shown.startswith("! This is not your total yet")
    assert "A cell stopped at `print(rack[10])` (IndexError)" in shown and "hand in" not in shown
    assert row(shown, "check_racko").endswith("its check has not run")


def test_straight_after_a_restart():
    assert "No check has run" in Student().run(TOTAL)
    nbformat.write(solved(), "work.ipynb")
    assert row(Student().run(TOTAL), "make_deck") == "! make_deck ? of 2 its check has not run"


def test_an_answer_that_has_changed_since_its_check():
    student = run_all(solved())
    answer = cell_of(solved(), "answer-get_top_card")
    student.run(f"# a comment\n{answer.source}", answer.id)
    assert student.run(TOTAL).startswith("✓")
    student.run(LEAVES_THE_CARD, answer.id)
    shown = student.run(TOTAL)
    assert shown.startswith("!") and shown.count("changed since its check") == 1
    assert "changed" in row(shown, "get_top_card")


def test_an_answer_that_was_changed_and_saved_but_not_run():
    student = run_all(solved())
    nbformat.write(solved(LISTS, LEAVES_THE_CARD), "my lesson.ipynb")
    os.utime("my lesson.ipynb", (time.time() + 5,) * 2)
    assert "changed" in row(student.run(TOTAL), "get_top_card")


@pytest.mark.parametrize("ids", [True, False])
def test_a_function_that_is_defined_twice(ids):
    shown = run_all(with_cell(solved(), LEAVES_THE_CARD, after="recap-1"), ids=ids).run(TOTAL)
    assert "20 of 20" in shown and "defined `get_top_card` twice" in shown and not shown.startswith("✓")


def test_a_written_answer_is_still_to_come():
    student = run_all(notebook := solved(QUEEN))
    shown = student.run(TOTAL)
    assert shown.startswith("○ Total: 16 of 16 points, and 4 more to be marked later") and "still empty" in shown
    (written,) = [c for c in notebook.cells if c.cell_type == "markdown" and "nbgrader" in c.metadata]
    written.source = "I measured it."
    nbformat.write(notebook, "my lesson.ipynb")
    assert student.run(TOTAL).startswith("✓") and "a person will mark it" in student.run(TOTAL)


@pytest.mark.parametrize("saved", [True, False])
def test_it_follows_the_instructors_points_and_exercises(saved):
    notebook = solved()
    notebook.cells = [cell for cell in notebook.cells if "print_top_to_bottom" not in cell.source]
    check = cell_of(notebook, "check-make_deck")
    check.source = check.source.replace("points=2", "points=7.5")
    student = run_all(notebook, saved)
    student.run("cardtable.check('make_deck')")
    shown = student.run(TOTAL)
    assert "print_top_to_bottom" not in shown and row(shown, "make_deck") == "✓ make_deck 7.5 of 7.5"


def test_a_check_whose_cell_was_deleted_is_missed():
    notebook = solved()
    notebook.cells.remove(cell_of(notebook, "check-shuffle"))
    assert "cell is missing" in row(run_all(notebook).run(TOTAL), "shuffle")


@pytest.mark.parametrize("content", ["", "[]", '{"cells": [1]}', '{"cells": [{"source": 5}]}'])
def test_a_damaged_file_beside_it_does_no_harm(content):
    student = run_all(solved())
    with open("other.ipynb", "w") as file:
        file.write(content)
    assert student.run(TOTAL).startswith("✓ Total: 20 of 20")


def test_code_that_a_person_marks_is_called_code():
    shown = run_all(nbformat.reads(blank("09-racko-run"), 4)).run(TOTAL)
    assert re.search(r"code of strategy +\? of 3", shown)
