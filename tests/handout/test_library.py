"""A site or a release holds the checks and helpers of its own lessons, and gives no answer away by accident."""

import json
import sys

import pytest

from autograder.course import Course
from autograder.handout.library import library_for
from cardtable.lessons.catalogue import folders
from classes import LISTS, write
from courses import copy_course, correct
from environments import say
from own_exercise import CHECK, with_own_exercise
from sampling import some
from students import LESSON_NAMES, ROOT, Student, answer_cells, checks_of

START, GAME, QUEEN_GAME = "00-start", "02-racko-game", "04-queen-game"
A_NOTEBOOK = """
import json, os, sys
sys.path.insert(0, os.getcwd())
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
for cell in ["import random, cardtable, ipywidgets as widgets", *json.load(sys.stdin)]:
    shell.run_cell(cell).raise_error()
assert sys.modules["cardtable"].__file__.startswith(os.getcwd())
"""


def shown_with(library, folder, *cells):
    return say(sys.executable, "-c", A_NOTEBOOK, cwd=write(folder, library), typed=json.dumps(cells))


@pytest.mark.parametrize("lesson", some(LESSON_NAMES, 4))
def test_a_lesson_goes_out_with_no_other_lessons_checks_and_works_alone(lesson, tmp_path):
    library = library_for(Course.at(ROOT), [lesson])
    for name, folder in folders().items():
        if name != lesson:
            theirs = {file.rpartition("/")[2] for file in library if f"/lessons/{folder}/" in file}
            assert theirs <= {"__init__.py", "helpers.py"}
    first = next(iter(checks_of(lesson)))
    cells = [f"cardtable.setup({lesson!r})", *answer_cells(lesson), f"cardtable.check({first!r})"]
    assert f"✓ {first}" in shown_with(library, tmp_path, *cells)


def test_only_a_lesson_that_is_given_anothers_helpers_has_them():
    def helpers(lesson):
        return {
            name.split("/")[2] for name in library_for(Course.at(ROOT), [lesson]) if name.endswith("/helpers.py")
        }

    assert helpers(START) == set()
    assert helpers(LISTS) == {"racko_lists"}
    assert helpers(GAME) == {"racko_lists", "racko_game"}


def test_a_strategy_can_be_played_without_the_lesson_that_marks_it(tmp_path):
    strategy = "def pile(discarded): return 'draw'\ndef swap(position, hand): return False"
    cells = [f"cardtable.setup({QUEEN_GAME!r})", strategy, "cardtable.measure('queen', pile, swap)"]
    assert "✗" in shown_with(library_for(Course.at(ROOT), [QUEEN_GAME]), tmp_path, *cells)


def test_an_instructors_exercise_goes_out_with_its_lesson_alone(tmp_path):
    course = with_own_exercise(copy_course(tmp_path, [START, LISTS]), LISTS)
    assert "cardtable/own/doubled.py" in library_for(course, [LISTS])
    assert not [name for name in library_for(course, [START]) if "/own/" in name]


def test_a_file_with_another_lessons_exercise_too_works_and_is_pointed_out(tmp_path, capsys):
    course = with_own_exercise(copy_course(tmp_path, [START]), START)
    for suffix, more in {"py": CHECK.format(lesson=QUEEN_GAME), "toml": '\n[doubled]\nhints = ["Add."]'}.items():
        with (course.exercises / f"doubled.{suffix}").open("a") as file:
            file.write(more.replace("doubled", "twice"))
    library = library_for(course, [START])
    assert "can read the checks of twice" in capsys.readouterr().out
    assert [name for name in library if "queen_game" in name] == ["cardtable/lessons/queen_game/__init__.py"]
    cells = [f"cardtable.setup({START!r})", "def doubled(card): return 2 * card", "cardtable.check('doubled')"]
    assert "✓ doubled" in shown_with(library, tmp_path / "student", *cells)


def test_an_instructors_lesson_brings_the_helpers_that_it_gives(tmp_path):
    course = copy_course(tmp_path, [START])
    lesson = b"from cardtable.authoring import add_lesson\nadd_lesson('mine', given=['table_score'])"
    write(course.exercises, {"a lesson.py": lesson})
    correct(course, START, f'setup(\\"{START}', 'setup(\\"mine')
    library = library_for(course, [START])
    assert "cardtable/lessons/queen_game/checks.py" not in library
    cells = ["cardtable.setup('mine')", "print('sum', table_score(['A', '2', 'Q', 'K']))"]
    assert "sum 16" in shown_with(library, tmp_path / "student", *cells)


@pytest.mark.parametrize("look", ["find_and_replace??", "find_and_replace(1, 2, [2], None)", "check_racko??"])
def test_what_a_lesson_gives_is_not_printed(look):
    student = Student(f"import cardtable; cardtable.setup({GAME!r})")
    student.shell.set_hook("show_in_pager", lambda shell, data, **options: print(data["text/plain"]))
    shown = student.run(look)
    assert "Signature" in shown or "AttributeError" in shown
    assert "return" not in shown and "index" not in shown
    assert student.run("rack = [1, 2]; print(find_and_replace(9, 2, rack, []), rack)") == "True [1, 9]"
