"""A lesson as one notebook, alone in an environment that has never seen the kit."""

import zipfile

import nbformat
import pytest

from autograder.grading.run import grade
from cardtable.handin.reading import read_cells
from classes import LEAVES_THE_CARD, LISTS, cell_of, grades_of, saved, solved, write
from courses import PATIENCE, copy_course, run
from environments import environment, say
from own_exercise import ANSWER, with_own_exercise
from sampling import slow

START = "00-start"
RUN_ALL = f"""
import sys
sys.modules["rfc3987_syntax"] = None
import nbclient, nbformat
notebook = nbformat.read("work.ipynb", 4)
nbformat.write(nbclient.execute(notebook, **{PATIENCE}), "work.ipynb")
"""
OLD = ("ipython==7.34.0", "ipywidgets==7.7.1", "widgetsnbextension<4", "jupyterlab-widgets<2")
THEIR_NEEDS = ("backcall", "decorator", "ipython-genutils", "pickleshare", "setuptools")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return with_own_exercise(copy_course(tmp_path_factory.mktemp("standalone"), [START, LISTS]), START)


@pytest.fixture(scope="module")
def released(course):
    assert "works alone" in run(course, "autograder", "release", "alone.zip", "--standalone")
    with zipfile.ZipFile(course.root / "course" / "alone.zip") as archive:
        return {name.partition("/")[2]: archive.read(name).decode() for name in archive.namelist()}


def worked(released, *more):
    notebook = nbformat.reads(released[f"{LISTS}.ipynb"], 4)
    for answer in solved(LISTS, LEAVES_THE_CARD).cells:
        if answer.id.startswith("answer-"):
            cell_of(notebook, answer.id).source = answer.source
    notebook.cells += map(nbformat.v4.new_code_cell, more)
    return notebook


def run_alone(notebook, scripts, folder, **variables):
    write(folder, {"work.ipynb": notebook})
    say(scripts / "python", "-c", RUN_ALL, cwd=folder, IPYTHONDIR=str(folder.parent / "ipython"), **variables)
    assert [path.name for path in folder.iterdir()] == ["work.ipynb"]
    outputs = [each for cell in nbformat.read(folder / "work.ipynb", 4).cells for each in cell.get("outputs", [])]
    assert not [each for each in outputs if each.get("name") == "stderr"]
    return "\n".join(each.get("text") or each["data"].get("text/plain", "") for each in outputs)


def test_each_lesson_is_one_valid_notebook(released):
    assert released.keys() == {f"{START}.ipynb", f"{LISTS}.ipynb"}
    for text in released.values():
        nbformat.validate(nbformat.reads(text, 4))
        assert len(text) < 600_000


@pytest.mark.parametrize(
    "old", [pytest.param(False, marks=slow), True], ids=["today's", "IPython 7 and ipywidgets 7"]
)
def test_it_installs_what_it_lacks_and_is_graded_as_the_screen_says(old, released, course, workers, tmp_path):
    scripts = environment(tmp_path / "env", ["pip", "ipykernel", "nbclient", "notebook" if old else "ipywidgets"])
    if old:
        say(
            scripts / "python",
            "-m",
            "pip",
            "install",
            "--no-deps",
            "--no-compile",
            *OLD,
            *THEIR_NEEDS,
            cwd=tmp_path,
        )
    lab = ['cardtable.measure("racko", "Plodder")', 'cardtable.review("racko", "Plodder", games=20)']
    versions = "import IPython, ipywidgets; print('majors', IPython.__version__[0], ipywidgets.__version__[0])"
    shown = run_alone(worked(released, *lab, versions), scripts, tmp_path / "student")
    assert "anywidget. This takes a moment" in shown and "A card table." in shown and "pip install" not in shown
    assert "✓ find_and_replace: 4 of 4" in shown and "✗ get_top_card" in shown and "19 of 20" in shown
    assert "Your worst games" in shown and ("majors 7 7" in shown) == old

    student = "old" if old else "new"
    handed_in = write(tmp_path / "handed in", {f"{student}.ipynb": (tmp_path / "student/work.ipynb").read_bytes()})
    grade(course, [handed_in], None, 1, workers)
    row = grades_of(course)[student]
    assert (row["score"], row["status"]) == ("19", "graded")


def test_without_the_internet_it_says_so_and_an_instructors_exercise_is_still_checked(released, tmp_path):
    notebook = nbformat.reads(released[f"{START}.ipynb"], 4)
    notebook.cells[-2].source = ANSWER
    scripts = environment(tmp_path / "env", ["pip", "ipykernel", "nbclient", "jinja2"])
    shown = run_alone(notebook, scripts, tmp_path / "student", PIP_NO_INDEX="1")
    assert "That did not work" in shown and "Your checks work without it" in shown and "✓ doubled: 1 of 1" in shown


def test_the_grader_reads_it_as_the_plain_lesson(released):
    plain = [cell.source for cell in solved(LISTS, LEAVES_THE_CARD).cells]
    assert [cell.source for cell in read_cells("work.ipynb", saved(worked(released)))] == plain
