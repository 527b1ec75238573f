"""A student's work, carried into a corrected edition."""

import json

import nbformat
import pytest
from typer.testing import CliRunner

from cardtable.cli import app
from cardtable.handin.carrying import carry, has_work, stamped
from classes import LISTS, QUEEN, blank, cell_of, index_of, solved, with_cell, write


def edition(lesson=LISTS, **corrections):
    notebook = nbformat.reads(blank(lesson).decode(), 4)
    for cell_id, source in corrections.items():
        cell_of(notebook, cell_id.replace("__", "-")).source = source
    return nbformat.from_dict(stamped(notebook, lesson))


def worked_in(stamp=True):
    notebook = solved()
    if stamp:
        notebook.metadata = edition().metadata
    return notebook


def sources(notebook):
    return [cell["source"] for cell in notebook["cells"]]


EXAMPLE = next(cell.id for cell in edition().cells if cell.cell_type == "code" and "nbgrader" not in cell.metadata)


@pytest.mark.parametrize("stamp", [True, False], ids=["this release", "the first release"])
def test_answers_and_added_cells_are_the_students_and_the_rest_is_corrected(stamp):
    old = with_cell(worked_in(stamp), "def mine(): pass", after="answer-make_deck")
    del old.cells[index_of(old, "check-shuffle")]
    corrections = {"intro__1": "# Corrected", "setup": "import cardtable  # corrected"}
    carried = carry(old, edition(**corrections))
    nbformat.validate(nbformat.from_dict(carried))
    expected = with_cell(solved(), "def mine(): pass", after="answer-make_deck")
    cell_of(expected, "intro-1").source, cell_of(expected, "setup").source = corrections.values()
    assert sources(carried) == sources(expected)


def test_an_example_is_as_whoever_changed_it_left_it_and_twice_if_both_did():
    mine, place = worked_in(), index_of(edition(), EXAMPLE)
    cell_of(mine, EXAMPLE).source = "mine"
    corrected = edition(**{EXAMPLE: "corrected"})
    assert sources(carry(mine, edition()))[place] == "mine"
    assert sources(carry(worked_in(), corrected))[place] == "corrected"
    assert sources(carry(mine, corrected))[place : place + 2] == ["corrected", "mine"]


def test_a_corrected_stub_replaces_one_that_was_not_touched():
    corrected = edition(answer__make_deck="def make_deck(): ...")
    assert sources(carry(edition(), corrected)) == sources(corrected)


def test_when_an_exercise_is_dropped_its_answer_stays_and_its_words_go():
    corrected = edition()
    corrected.cells = [cell for cell in corrected.cells if not cell.id.endswith("-shuffle")]
    carried = "\n".join(sources(carry(worked_in(), corrected)))
    assert cell_of(solved(), "answer-shuffle").source in carried and 'check("shuffle"' not in carried


def test_two_copies_of_an_answers_cell_both_come_along():
    old = worked_in()
    twin = nbformat.from_dict(cell_of(old, "answer-make_deck") | {"id": "twin", "source": "def make_deck(): 2"})
    old.cells.insert(index_of(old, "answer-make_deck") + 1, twin)
    assert sources(carry(old, edition())) == sources(old)


def test_running_a_lesson_or_saving_it_on_windows_is_not_work():
    notebook = with_cell(edition(), "")
    for cell in notebook.cells:
        cell.source = cell.source.replace("\n", "\r\n") + "\r\n"
    assert not has_work(notebook) and has_work(worked_in())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_command_fills_the_new_file_and_leaves_the_old(encoding, tmp_path):
    old = json.dumps(worked_in(), ensure_ascii=False).encode(encoding)
    write(tmp_path, {"old.ipynb": old, "new.ipynb": edition()})
    done = CliRunner().invoke(app, ["carry", str(tmp_path / "old.ipynb"), str(tmp_path / "new.ipynb")])
    assert done.exit_code == 0 and (tmp_path / "old.ipynb").read_bytes() == old
    assert sources(nbformat.read(tmp_path / "new.ipynb", 4)) == sources(solved())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (edition(), worked_in(), "has been worked in"),
        (worked_in(), edition(QUEEN), "not the same lesson"),
        (b'{"cells": [', edition(), "is damaged"),
        (b'{"cells": [{"source": 3}]}', edition(), "is damaged"),
    ],
)
def test_what_cannot_be_carried_is_refused_and_nothing_changes(old, new, cause, tmp_path):
    write(tmp_path, {"old.ipynb": old, "new.ipynb": new})
    before = (tmp_path / "new.ipynb").read_bytes()
    done = CliRunner().invoke(app, ["carry", str(tmp_path / "old.ipynb"), str(tmp_path / "new.ipynb")])
    assert done.exit_code == 1 and cause in done.output and (tmp_path / "new.ipynb").read_bytes() == before
