"""A released course folder, its notebooks and the calls and commands of its manual keep working."""

import inspect
import re
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbgrader.api import Gradebook
from typer.main import get_command

import cardtable
from autograder.cli import app as autograder_app
from cardtable import authoring, demos
from cardtable.cli import app as cardtable_app
from classes import lost, marked
from courses import run, submit
from sampling import some
from students import Student

LESSONS = (
    *("00-start", "01-racko-lists", "02-racko-game", "03-racko-strategy"),
    *("04-queen-game", "05-queen-strategy", "06-racko-classes", "07-your-own-board"),
)
CALLS = {
    cardtable: """
        setup(lesson)
        check(exercise, points, tiers=, bars=)
        predict(exercise)
        hint(exercise)
        show(rack=, deck=)
        show_call(function, 1, 2, typed=)
        show_board(function, 1, 2)
        play(game, 1, 2, against=, opponents=, seed=, memory_aid=, large=)
        watch(game, 1, 2, against=, opponents=, seed=, large=)
        replay(game, marks, large=)
        measure(game, 1, 2, games=, seed=, against=, tiers=, bars=)
        keep(game, name, 1, 2)
        compare(game, old, new, games=, seed=)
        review(game, 1, 2, games=, seed=)
        allow_seconds(seconds)
    """,
    demos: """
        projector(draw_lists=)
        vote(game, cards, discard, choices, deck=, games=)
        histogram(bot, seed=)
        survivors(chance, seed=)
    """,
    authoring: """
        add_lesson(name, given)
        add_exercise(lesson, signature, name)
    """,
}
COMMANDS = {
    autograder_app: {
        "init": "",
        "lab": "--records",
        "build": "--check",
        "release": "",
        "gradescope": "--records --out",
        "grade": "--records --roster --seed --jobs --scheduler",
        "export": "--roster --out --records --lesson --column --scale",
        "report": "--records --out",
        "tournament": "--records --out --names --seed --rounds --jobs --scheduler",
        "sample": "",
    },
    cardtable_app: {"lab": "", "play": "--against --opponents --seed --memory-aid", "check": ""},
}


def master_of(course, lesson):
    return nbformat.read(course.root / "solutions" / lesson / f"{lesson}.ipynb", 4)


def test_every_call_takes_its_arguments_under_their_names():
    for module, calls in CALLS.items():
        for name, arguments in re.findall(r"(\w+)\((.*)\)", calls):
            signature, words = inspect.signature(getattr(module, name)), arguments.split(", ")
            positional = [word for word in words if not word.endswith("=")]
            signature.bind(*positional, **{word[:-1]: None for word in words if word.endswith("=")})
            named = [word for word in positional if not word.isdigit()]
            assert list(signature.parameters)[: len(named)] == named


def test_every_command_has_its_options():
    for app, commands in COMMANDS.items():
        for name, options in commands.items():
            offered = {option for each in get_command(app).commands[name].params for option in each.opts}
            assert set(options.split()) <= offered


def test_the_workspace_is_still_a_command():
    assert "--records" in subprocess.check_output(
        [sys.executable, "-m", "autograder.workspace", "--help"], text=True
    )


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_finished_notebook_of_that_edition_gets_full_marks_in_todays_lesson(course, lesson):
    result = marked(master_of(course, lesson), lesson)
    assert (lost(result), result.doubts) == ({}, [])


@pytest.mark.parametrize("lesson", some(LESSONS, 3))
def test_a_students_notebook_of_that_edition_runs(course, lesson):
    """Its calls of the library, before anything is written."""
    student = Student()
    for cell in nbformat.read(course.root / "notebooks" / lesson / f"{lesson}.ipynb", 4).cells:
        if cell.cell_type == "code" and "cardtable" in cell.source and "slot_of" not in cell.source:
            student.run(cell.source)
            assert not isinstance(student.last.error_in_exec, ImportError | AttributeError), cell.source
            if re.search(r"cardtable\.(setup|check|hint|predict)\(", cell.source):
                student.last.raise_error()


def test_the_course_needs_no_build_and_hands_out_its_own_exercises(course, tmp_path):
    run(course, "autograder", "build", "--check")
    run(course, "autograder", "release", tmp_path / "week.zip", "01", "my-piles")
    with zipfile.ZipFile(tmp_path / "week.zip") as archive:
        archive.extractall(tmp_path / "week")
    (folder,) = (tmp_path / "week").iterdir()
    shutil.copy(course.records / "originals" / "adazoë_1" / "my-piles" / "my-piles.ipynb", folder)
    command = [sys.executable, "-m", "cardtable", "check", "my-piles.ipynb"]
    assert "burn: 2 of 2 points" in subprocess.check_output(command, cwd=folder, env={}, encoding="utf-8")


def test_stock_nbgrader_marks_the_instructors_exercise_with_that_releases_settings(course):
    submit(course, "ann", "my-piles", master_of(course, "my-piles"))
    run(course, "nbgrader", "autograde", "my-piles", "--student", "ann")
    with Gradebook(course.db_url, "cardtable") as gradebook:
        assert gradebook.find_submission("my-piles", "ann").score == 2
        assert gradebook.find_submission("03-racko-strategy", "adazoë_1").score == 19.5
