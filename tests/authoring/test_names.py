"""An instructor's exercise goes on working when the kit comes to have one of the same name."""

import subprocess
import sys

import nbformat
import pytest

from autograder.lessons.lesson import load_lesson
from autograder.sandbox.job import Job, Sandbox, mark
from cardtable.lessons import EXERCISES_VARIABLE
from classes import LISTS, lost, write
from courses import copy_course
from own_exercise import ANSWER, CHECK, with_own_exercise
from students import Student, answer_cells

WORDS = b'[switch]\nhints = ["Multiply."]'


@pytest.fixture
def exercises(tmp_path, monkeypatch):
    """They have a `switch` in lesson 01, and the kit has one in lesson 04."""
    files = {"mine.py": CHECK.format(lesson=LISTS).replace("doubled", "switch").encode(), "mine.toml": WORDS}
    monkeypatch.setenv(EXERCISES_VARIABLE, str(write(tmp_path / "exercises", files)))
    return tmp_path / "exercises"


def test_each_lesson_gets_its_own_exercise_of_that_name(exercises):
    theirs = Student(f"import cardtable; cardtable.setup('{LISTS}')", ANSWER.replace("doubled", "switch"))
    assert "1 of 1" in theirs.run("cardtable.check('switch')") and "Multiply" in theirs.run(
        "cardtable.hint('switch')"
    )
    kits = Student("import cardtable; cardtable.setup('04-queen-game')", *answer_cells("04-queen-game"))
    assert "1 of 1" in kits.run("cardtable.check('switch')") and "Multiply" not in kits.run(
        "cardtable.hint('switch')"
    )


def test_their_lesson_holds_against_one_of_the_kits(exercises):
    write(exercises, {"a.py": b"from cardtable.authoring import *\nadd_lesson('00-start', ['shuffle'])"})
    assert Student("import cardtable").run("cardtable.setup('00-start')") == "Ready. You can use: shuffle."


def test_the_grader_marks_both(tmp_path):
    course = with_own_exercise(copy_course(tmp_path, [LISTS, "04-queen-game"]), LISTS)
    for path in [*course.exercises.iterdir(), course.master(LISTS), course.notebooks / LISTS / f"{LISTS}.ipynb"]:
        path.write_text(path.read_text(encoding="utf-8").replace("doubled", "switch"), encoding="utf-8")
    assert "switch" in nbformat.read(course.master(LISTS), 4).cells[-1].source
    for name in course.lessons():
        lesson = load_lesson(course, name)
        result = mark(Job(lesson.model, lesson.outline, 1, Sandbox(())))
        assert lost(result) == {} and "switch" in [each.name for each in result.marks]


def test_a_students_kernel_needs_no_package_for_them(exercises):
    script = """import sys
before = set(sys.modules)
from cardtable.lessons.instructor import catalogue_with, sources_here
assert catalogue_with(sources_here()).exercise("switch").file
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["cardtable"]
