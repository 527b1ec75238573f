"""`autograder similar`, from graded records to its files."""

import ast
import shutil
import tarfile
from pathlib import Path
from random import Random

import pytest

from autograder.commands.comparing import similar
from autograder.course import CourseError
from autograder.grading.run import grade
from autograder.similar import comparison
from classes import LISTS, QUEEN, cell_of, sheet, solved, with_cell, write
from copies import disguised, written_class
from courses import copy_course
from students import ROOT

STRATEGIES = written_class("held-out", QUEEN)
KEPT = {"draw", "switchCard", "card_value", "worst_ahead"}
MARKUP = "\n# </mark><script>alert(1)</script>"


def handed_in(source):
    cell_of(notebook := solved(QUEEN), "answer-strategy").source = source
    return notebook


def contents(folder, leave_out=()):
    files = [path for path in folder.rglob("*") if path.is_file() and not set(path.parts) & set(leave_out)]
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


@pytest.fixture(scope="module")
def course(tmp_path_factory, workers):
    course = copy_course(folder := tmp_path_factory.mktemp("similar"), [LISTS, QUEEN])
    original = STRATEGIES["student5"]
    files = {
        "ada.ipynb": handed_in(original.replace("return False", f"return False{MARKUP}")),
        "ben.ipynb": with_cell(handed_in(disguised(original, "and padded", Random(0), KEPT)), "!pip install x"),
        "cy.ipynb": solved(QUEEN),
        "di.ipynb": solved(QUEEN),
        "ed.pdf": b"%PDF-1.7",
    }
    grade(course, [write(folder / "class", files)], None, 1, workers)
    return course


@pytest.fixture
def graded(course, monkeypatch):
    monkeypatch.chdir(course.root)
    return course


def test_it_names_the_pair_writes_the_code_and_changes_no_mark(graded, capsys):
    marks = (graded.records / "grades.csv").read_bytes(), contents(graded.records / "results")
    similar("05", py=True)
    assert "Found 1 pair among 4 students" in capsys.readouterr().out
    (row,) = sheet(graded.records / "similar" / f"{QUEEN}.csv")
    assert list(row.items())[:3] == [("student", "ada"), ("other", "ben"), ("other_is_in", "this class")]
    page = (graded.records / "similar" / f"{QUEEN}.html").read_text(encoding="utf-8")
    assert "no proof" in page and "<script" not in page and "&lt;script&gt;alert(1)" in page
    assert ((graded.records / "grades.csv").read_bytes(), contents(graded.records / "results")) == marks

    folder = graded.records / "similar" / QUEEN
    assert sorted(path.name for path in folder.glob("students/*")) == ["ada.py", "ben.py", "cy.py", "di.py"]
    code = (folder / "students" / "ben.py").read_text(encoding="utf-8")
    assert "switchCard" in ast.unparse(ast.parse(code)) and "cardtable.check" not in code
    assert "BEGIN SOLUTION" not in (folder / "given.py").read_text(encoding="utf-8")


def test_other_terms_of_either_format_are_only_read(graded, tmp_path, capsys, monkeypatch):
    first, second = tmp_path / "first release", shutil.copytree(graded.records, tmp_path / "last term?")
    with tarfile.open(ROOT / "tests" / "released" / "format-1.tar.xz") as archive:
        archive.extractall(first, filter="data")
    before = contents(first), contents(second)
    similar(QUEEN, against=[first, second])
    assert (contents(first), contents(second)) == before
    rows = sheet(graded.records / "similar" / f"{QUEEN}.csv")
    assert ("ben", "ada", str(second)) in [(row["student"], row["other"], row["other_is_in"]) for row in rows]
    assert "with 6 answers from another term" in (graded.records / "similar" / f"{QUEEN}.html").read_text("utf-8")

    for folder, words in {
        Path("nowhere"): "is no folder",
        tmp_path: "no graded work",
        graded.root: "this term's",
    }.items():
        with pytest.raises(CourseError, match=words):
            similar(QUEEN, against=[folder])
    with pytest.raises(CourseError, match="01-racko-lists has no graded work"):
        similar("01")
    monkeypatch.setattr(comparison, "MAX_ANSWERS", 3)
    with pytest.raises(CourseError, match="There are 4 answers"):
        similar(QUEEN)
