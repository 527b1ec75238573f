"""Made-up submissions and downloads, and what the grader makes of them."""

import csv
import io
import json
import zipfile
from functools import cache

import nbformat

from autograder.course import Course
from autograder.lessons.lesson import load_lesson
from autograder.sandbox.job import Job, Sandbox, mark
from cardtable.handin.reading import read_cells
from students import ROOT, answer_cells, with_answers

LISTS, QUEEN = "01-racko-lists", "05-queen-strategy"
LEAVES_THE_CARD = "def get_top_card(pile):\n    return pile[-1]"  # which costs one point


@cache
def lesson_named(name):
    return load_lesson(Course.at(ROOT), name)


@cache
def _solved(lesson, *answers):
    return json.dumps(with_answers(lesson, *answer_cells(lesson), *answers))


def solved(lesson=LISTS, *answers):
    """The student edition with the model answers in it, except for these."""
    return nbformat.from_dict(json.loads(_solved(lesson, *answers)))


def blank(lesson=LISTS):
    return (ROOT / "notebooks" / lesson / f"{lesson}.ipynb").read_bytes()


def saved(content):
    return content if isinstance(content, bytes) else json.dumps(content, indent=1, ensure_ascii=False).encode()


def index_of(notebook, cell_id):
    return [cell.id for cell in notebook.cells].index(cell_id)


def cell_of(notebook, cell_id):
    return notebook.cells[index_of(notebook, cell_id)]


def with_cell(notebook, source, after="setup"):
    notebook.cells.insert(index_of(notebook, after) + 1, nbformat.v4.new_code_cell(source))
    return notebook


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, saved(content))
    return buffer.getvalue()


def write(path, files):
    """A zip or a folder, as the path's name says."""
    for target, content in (
        {path: zipped(files)} if path.suffix == ".zip" else {path / n: c for n, c in files.items()}
    ).items():
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(saved(content))
    return path


def marked(notebook, lesson=LISTS, name="work.ipynb", confine=True, hidden=()):
    job = Job(read_cells(name, saved(notebook)), lesson_named(lesson).outline, 1, Sandbox(tuple(hidden), confine))
    return mark(job)


def lost(result):
    """The exercises that fell short, each with its mistake."""
    return {each.name: each.mistake for each in result.marks if each.score < each.points}


def sheet(path):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig"))))


def grades_of(course, lesson=LISTS):
    return {row["student"]: row for row in sheet(course.records / "grades.csv") if row["lesson"] == lesson}
