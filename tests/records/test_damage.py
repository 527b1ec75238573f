"""Records that are missing, damaged or out of reach."""

import errno
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader.api import Gradebook

from autograder.course import Course, CourseError
from autograder.grading.recovery import recover_records
from autograder.records import database
from autograder.records.gradebook import register_lessons
from autograder.records.publish import publish
from autograder.records.records import Records
from terms import LESSON, cell, work

RESULT, ROSTER = f"results/{LESSON}/ada.json", f"rosters/{LESSON}.json"
WHOLE = {"ada": ("graded", 7), "bo": ("excused", None), "cy": ("missing", None)}


@pytest.fixture
def download(term):
    download = term.download({"ada.ipynb": work(4)})
    term.grade(download, roster=term.table("Username\nada\nbo\ncy\n"))
    term.formgrade("ada", 3)
    term.decide("bo", "excuse")
    return download


def cut_short(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


@pytest.mark.parametrize("harm", [Path.unlink, cut_short, lambda path: path.write_bytes(b"")])
@pytest.mark.parametrize("name", ["gradebook.db", "seed.json", RESULT, ROSTER])
def test_a_lost_record_stops_the_command_and_comes_back_whole(term, download, name, harm):
    seed = (term.records / "seed.json").read_bytes()
    harm(term.records / name)
    for _ in range(2):
        with pytest.raises(CourseError, match=f"{Path(name).name} is .* --recover"):
            term.grade(download)
    recover_records(term.course, term.workers)
    assert term.grade(download).unchanged == 1
    assert term.outcomes() == WHOLE and (term.records / "seed.json").read_bytes() == seed


@pytest.mark.parametrize(
    ("name", "loss", "outcomes"),
    [
        ("gradebook.db", "manual marks", WHOLE | {"ada": ("graded", 4), "bo": ("missing", None)}),
        ("seed.json", "marked again on a new one", WHOLE),
        (RESULT, "download again", WHOLE),
    ],
)
def test_with_no_copy_it_says_what_is_lost_before_it_goes_on(term, download, capsys, name, loss, outcomes):
    (term.records / name).unlink()
    shutil.rmtree(term.records / "backup")
    with pytest.raises(CourseError, match="is missing"):
        term.grade(download)
    recover_records(term.course, term.workers)
    assert loss in capsys.readouterr().out
    term.grade(download)
    assert term.outcomes() == outcomes


def test_a_gradebook_that_another_program_made_in_its_place_is_not_taken_for_it(term, download):
    term.course.gradebook.unlink()
    with pytest.raises(CourseError, match="is missing"):
        register_lessons(term.course)
    Gradebook(term.course.db_url).close()
    with pytest.raises(CourseError, match="an older or an empty one"):
        term.grades()


def test_a_locked_gradebook_is_named(term, download, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0)
    with closing(sqlite3.connect(term.course.gradebook)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(CourseError, match="locked by another program"):
            term.grade(download)


@pytest.mark.parametrize("name", ["a%20b", "what? x"])
def test_the_records_may_have_any_name(term, name):
    term.course = Course.at(term.course.root, term.folder / "elsewhere" / name)
    term.grade({"ada.ipynb": work(4)}, seed=1)
    assert term.outcomes() == {"ada": ("graded", 4)}
    assert [path.name for path in (term.folder / "elsewhere").iterdir()] == [name]


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only")])
def test_a_disk_that_takes_nothing_is_named_and_loses_nothing(term, download, monkeypatch, code, cause):
    def refuse(path, data):
        raise OSError(code, "refused")

    resent = term.download({"ada.ipynb": work(6)})
    with monkeypatch.context() as patched, pytest.raises(CourseError, match=cause):
        patched.setattr(Path, "write_bytes", refuse)
        term.grade(resent)
    assert term.outcomes() == WHOLE


def test_a_lesson_with_marks_may_gain_change_and_lose_cells_that_hold_none(term, download):
    master = nbformat.read(term.course.master(LESSON), 4)
    master.cells.append(cell(new_code_cell, "demo", "print(1)", locked=True))
    master.cells.append(
        cell(new_code_cell, "practice", "### BEGIN SOLUTION\npass\n### END SOLUTION", solution=True)
    )
    nbformat.write(master, term.course.master(LESSON))
    term.grade(download)
    assert term.outcomes() == WHOLE
    with Gradebook(term.course.db_url) as gradebook:
        assert gradebook.find_comment("practice", LESSON, LESSON, "ada").auto_comment == "No response."
        gradebook.find_comment("practice", LESSON, LESSON, "ada").manual_comment = "Try it."
        gradebook.db.commit()

    master.cells[-2:] = [cell(new_markdown_cell, "practice", "Skip this.", locked=True)]
    nbformat.write(master, term.course.master(LESSON))
    with pytest.raises(CourseError, match=r"points or comments .*\(practice\)"):
        term.grade(download)
    with closing(sqlite3.connect(term.course.gradebook)) as db, db:
        db.execute("UPDATE comment SET manual_comment = NULL")
    term.grade(download)
    assert term.outcomes() == WHOLE
    with Gradebook(term.course.db_url) as gradebook:
        assert gradebook.find_source_cell("practice", LESSON, LESSON).source == "Skip this."
        assert gradebook.find_submission(LESSON, "ada").score == 7


def test_results_of_a_lesson_that_the_gradebook_lacks_are_published(term):
    term.grade({"ada.ipynb": work(6)})
    with Gradebook(f"sqlite:///{term.course.gradebook}") as gradebook:
        gradebook.remove_assignment(LESSON)
    shutil.rmtree(term.records / "feedback")
    with Records.opened(term.course) as records:
        assert [grade.score for grade in publish(records)] == [6]
