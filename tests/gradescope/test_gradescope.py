"""The Gradescope zip, with its own scripts run on Gradescope's layout under a temporary root."""

import json
import os
import shutil
import sys
import tempfile
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from msgspec import msgpack

from autograder.gradescope.assignment import FILE
from autograder.grading.run import grade
from autograder.records.results import counting
from autograder.sandbox.workers import Workers
from classes import LISTS, QUEEN, blank, grades_of, saved, sheet, solved, with_cell, write, zipped
from courses import copy_course, run
from environments import say
from own_exercise import ANSWER, with_own_exercise

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux.")

FORGETFUL = (
    "def draw(card): return 'discard' if card_value(card) <= 4 else 'draw'\n"
    "def switchCard(place, hand): return card_value(hand) <= 4"
)
TIME_FOR_ONE_CHILD = """
from autograder.gradescope import __main__ as run
def launch(self, folder, start=run.TimedLauncher.__call__):
    self.deadline -= 1000 * hasattr(self, "used")
    self.used = True
    return start(self, folder)
run.TimedLauncher.__call__ = launch
run.main()
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return with_own_exercise(copy_course(tmp_path_factory.mktemp("gradescope"), [LISTS, QUEEN]), QUEEN)


@pytest.fixture(scope="module")
def root(course):
    """As Gradescope builds its image. pytest's own folders are closed to other users."""
    said = run(course, "autograder", "gradescope", QUEEN)
    assert "17 autograder points" in said and "4 points for written-queen" in said
    with tempfile.TemporaryDirectory() as machine:
        os.chmod(machine, 0o755)
        root = Path(machine, "autograder")
        shutil.copy(course.records / "gradescope" / f"{QUEEN}.zip", Path(machine, "autograder.zip"))
        with zipfile.ZipFile(Path(machine, "autograder.zip")) as archive:
            for entry in archive.infolist():
                os.chmod(archive.extract(entry, root / "source"), entry.external_attr >> 16)
        shutil.copy(root / "source" / "run_autograder", root)
        path = os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()])  # which has pip
        say(root / "source" / "setup.sh", cwd="/", PATH=path, UV_PYTHON_DOWNLOADS="never")
        yield root


def submit(root, files, succeeds=True):
    shutil.rmtree(root / "submission", ignore_errors=True)
    write(root / "submission", files).mkdir(exist_ok=True)
    say(root / "run_autograder", cwd=root, succeeds=succeeds, TMPDIR=str(root.parent))
    return json.loads((root / "results" / "results.json").read_text())


@contextmanager
def without(root, *patterns):
    paths = [path for pattern in patterns for path in root.glob(pattern)]
    assert len(paths) == len(patterns)
    for path in paths:
        path.rename(f"{path}-away")
    try:
        yield
    finally:
        for path in paths:
            Path(f"{path}-away").rename(path)


def seen_at_once(results):
    visible = [test for test in results["tests"] if test["visibility"] == "visible"]
    return results["output"], results["leaderboard"], visible


def test_only_what_marking_needs_is_installed_and_no_model_answer_is_there(root):
    installed = {path.name for path in root.glob("venv/lib/*/site-packages/*")}
    assert "msgspec" in installed and installed.isdisjoint({"nbgrader", "jupyterlab", "nbformat"})
    assert not list(root.glob("source/**/*.ipynb"))
    assert b"BEGIN SOLUTION" not in (root / "source" / FILE).read_bytes()


def test_a_damaged_and_misnamed_file_gets_the_marks_and_words_that_grade_gives(course, root, tmp_path):
    notebook = with_cell(solved(QUEEN, FORGETFUL), f'!pip install queen\nname = input("Name? ")\nexit()\n{ANSWER}')
    notebook.cells = [cell for cell in notebook.cells if "cardtable" not in cell.source]
    files = {"work.zip": zipped({"hw/Untitled (1).ipynb.json": notebook}), f"{QUEEN}.ipynb": blank(QUEEN)}
    results = submit(root, files)

    with closing(Workers(1)) as workers:
        grade(course, [write(tmp_path / "class" / "ada", files).parent], None, None, workers)
    assert 0 < results["score"] == float(grades_of(course, QUEEN)["ada"]["score"]) < 17
    marks = [(float(row["score"]), float(row["max_score"])) for row in sheet(course.records / "exercises.csv")]
    tests = [test for test in results["tests"] if test["visibility"] == "after_published"]
    assert [(test["score"], test["max_score"]) for test in tests] == marks
    ((_, attempt),) = counting(course.records, QUEEN)
    kept = attempt.marked.marks
    assert all(test["output"].startswith(mark.message.text) for test, mark in zip(tests, kept, strict=True))
    assert (tests[-1]["name"], tests[-1]["score"]) == ("doubled", 1)
    assert tests[-2]["name"].endswith("(extra credit)") and "written-queen by hand" in results["output"]
    (entry,) = results["leaderboard"]
    assert entry["order"] == "asc" and f"Mean score            {entry['value']:.1f}" in results["output"]


def test_what_is_seen_at_once_does_not_depend_on_the_seed_and_is_plain_text(root):
    tells = "def draw(card): raise ValueError(f'<script>\\0{card}')\ndef switchCard(place, hand): pass"
    files, path = {"<b>.ipynb": solved(QUEEN, tells)}, root / "source" / FILE
    data, outcomes = path.read_bytes(), []
    for seed in (5, 6):
        path.write_bytes(msgpack.encode(msgpack.decode(data) | {"seed": seed}))
        outcomes.append(submit(root, files))
    path.write_bytes(data)
    first, second = outcomes
    assert seen_at_once(first) == seen_at_once(second) and first["tests"] != second["tests"]
    assert first["stdout_visibility"] == "hidden" and first["leaderboard"] == []
    assert "<script>" in first["output"] and "\0" not in first["output"] and "<b>.ipynb" in first["output"]
    assert {each["output_format"] for each in (first, *first["tests"])} == {"text"}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "no file was handed in"),
        ({"work.pdf": b"%PDF-1.7"}, "work.pdf is a PDF"),
        ({f"{QUEEN}.ipynb": saved(solved(QUEEN))[:5000]}, "is cut short"),
        ({f"{QUEEN}.ipynb": solved(LISTS)}, f"is the lesson {LISTS}"),
    ],
)
def test_a_file_that_cannot_be_marked_is_explained_at_once(root, files, cause):
    results = submit(root, files)
    assert results["score"] == 0 and cause in results["output"] and f"submit the file {QUEEN}" in results["output"]


def test_there_is_a_result_even_if_the_grader_fails(root):
    with without(root, f"source/{FILE}"):
        assert "not your mark" in submit(root, {})["output"]
    with without(root, "venv"):
        assert "not your mark" in submit(root, {}, succeeds=False)["output"]


@pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="Only root can become another user.")
def test_without_landlock_or_seccomp_the_seed_and_the_results_are_still_out_of_reach(root):
    (open_to_all := root.parent / "notice").write_text("hello")
    attempts = {
        "control": f"open({str(open_to_all)!r})",
        "packages": "__import__('matplotlib.figure') and __import__('fractions')",
        "seed": f"open('{root}/source/{FILE}', 'rb')",
        "zip": f"open('{root}.zip', 'rb')",
        "results": f"open('{root}/results/results.json', 'a')",
        "script": f"open('{root}/run_autograder', 'a')",
        "grader": "open(f'/proc/{os.getppid()}/mem', 'rb')",
        "root": "os.setuid(0)",
        "fork": "os.fork() or os._exit(0)",
        "memory": "bytearray(600 * 2**20)",
    }
    code = "import os\ndone = []\n" + "".join(
        f"try: {attempt}; done.append({name!r})\nexcept (OSError, MemoryError): pass\n"
        for name, attempt in attempts.items()
    )
    with without(root, "venv/lib/*/site-packages/py_landlock", "venv/lib/*/site-packages/pyseccomp.py"):
        results = submit(
            root, {"work.py": f"{code}def worst_ahead(known, position): raise ValueError(done)".encode()}
        )
    assert "['control', 'packages']" in results["tests"][0]["output"]
    assert "is a script" in results["tests"][-1]["output"]
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}  # or the total is never shown


def test_when_the_time_runs_out_the_marks_so_far_are_kept(root):
    crashes = "import os\ndef draw(card): os._exit(1)\ndef switchCard(place, hand): pass"
    shutil.rmtree(root / "submission", ignore_errors=True)
    (root / "results").mkdir(exist_ok=True)
    write(root / "submission", {"work.ipynb": solved(QUEEN, crashes)})
    say(root / "venv/bin/python", "-c", TIME_FOR_ONE_CHILD, root, cwd=root / "source", TMPDIR=str(root.parent))
    results = json.loads((root / "results" / "results.json").read_text())
    assert results["score"] == 2 and "the time ran out" in results["tests"][-1]["output"]
