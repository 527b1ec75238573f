"""The students' zip: what is in it, and that it works with nothing of the kit around it."""

import ast
import json
import os
import re
import runpy
import shutil
import sys
import tomllib
import zipfile

import nbformat
import pytest

from autograder.course import CourseError
from autograder.handout.kit import packages_for
from autograder.handout.release import release
from classes import LEAVES_THE_CARD, LISTS, solved
from courses import copy_course, correct, run
from environments import environment, say, serving
from own_exercise import ANSWER, CHECK_CELL, with_own_exercise
from sampling import slow
from students import LESSON_NAMES, ROOT, read_lesson

START, SEED = "00-start", 7_654_321_987_654_321


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = with_own_exercise(copy_course(tmp_path_factory.mktemp("release")), START)
    course.prepare()
    (course.records / "seed.json").write_text(json.dumps({"seed": SEED, "format": 1}))
    (course.notebooks / LISTS / "answers.py").write_text("my own notes")
    return course


@pytest.fixture(scope="module")
def bundle(course):
    assert LISTS in run(course, "autograder", "release", "all.zip")
    return course.root / "course" / "all.zip"


def unpacked(bundle, place):
    with zipfile.ZipFile(bundle) as archive:
        archive.extractall(place)
        (folder,) = {name.partition("/")[0] for name in archive.namelist()}
    return place / folder


def texts_of(bundle):
    """Each file's text. For a notebook that is its cells' text, since JSON would hide a match."""
    with zipfile.ZipFile(bundle) as archive:
        texts = {name.partition("/")[2]: archive.read(name).decode() for name in archive.namelist()}
    for name in [name for name in texts if name.endswith(".ipynb")]:
        texts[name] += "\n".join(cell.source for cell in nbformat.reads(texts[name], 4).cells)
    return texts


def gist(text):
    return " ".join(text.split())


def code_of(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def test_it_holds_the_lessons_and_the_library_with_no_autograder_and_no_seed(bundle):
    texts = texts_of(bundle)
    assert {name for name in texts if not name.startswith("cardtable/")} == {
        *(f"{lesson}.ipynb" for lesson in LESSON_NAMES),
        *("README.md", "start.py", "pyproject.toml", "requirements.lock"),
    }
    assert not [name for name in texts if name.endswith(".pyc")]
    for secret in (str(SEED), "BEGIN SOLUTION", "import autograder", "from autograder", "my own notes"):
        assert not [name for name, text in texts.items() if secret in text]


@pytest.mark.parametrize("lesson", LESSON_NAMES)
def test_it_holds_no_answer(bundle, lesson):
    everything = gist("\n".join(texts_of(bundle).values()))
    answers = [cell for cell in read_lesson(lesson).cells if cell.metadata.get("nbgrader", {}).get("solution")]
    assert answers
    for cell in answers:
        blocks = re.findall(r"(?s)### BEGIN SOLUTION(.*?)### END SOLUTION", cell.source)
        # A block as short as `return pile.pop()` is ordinary Python, so it is sought with what stands above it.
        sought = [block for block in blocks if len(block.strip().splitlines()) > 2]
        sought += [re.sub("### (BEGIN|END) SOLUTION", "", cell.source)]
        sought += cell.source.split("\n\n") if cell.cell_type == "markdown" else []
        assert not [text for text in sought if gist(text) in everything]


def test_the_students_packages_are_all_that_the_library_imports(bundle):
    imported = set()
    for text in (text for name, text in texts_of(bundle).items() if name.endswith(".py")):
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported |= {(getattr(node, "module", None) or each.name).partition(".")[0] for each in node.names}
    come_with_them = {"IPython", "traitlets", "markupsafe"}
    assert imported - sys.stdlib_module_names - come_with_them - {"cardtable"} <= set(packages_for("student"))


@pytest.mark.parametrize("group", ["student", "gradescope"])
def test_every_package_that_is_handed_out_is_locked(group):
    locked = {line.partition("==")[0] for line in (ROOT / "requirements.lock").read_text().splitlines()}
    assert set(packages_for(group)) <= locked


@slow
def test_one_environment_serves_the_term_and_unpacking_costs_no_work(tmp_path):
    course = with_own_exercise(copy_course(tmp_path, [START, LISTS]), START)
    downloads, home = tmp_path / "José's Downloads (2)", tmp_path / "home"
    release(course, tmp_path / "week1.zip", [START, LISTS])
    folder = unpacked(tmp_path / "week1.zip", downloads)
    wanted = tomllib.loads((folder / "pyproject.toml").read_text())["project"]["dependencies"]
    scripts = environment(home / "env", ["pip", *wanted])
    (folder / "secrets.py").write_text("raise SystemExit('a beginner may call a file anything')")

    def started(folder):
        for old in tmp_path.glob("JUPYTER_RUNTIME_DIR/*"):
            old.unlink()
        return serving(sys.executable, "start.py", cwd=folder, home=tmp_path, CARDTABLE_HOME=str(home))

    alone = "from importlib.util import find_spec as f; f('autograder'), f('nbgrader'), cardtable.__file__"
    commands = [f"!cardtable check {LISTS}.ipynb", "!echo quit | cardtable play racko"]
    with started(folder) as lab:
        assert lab.ask("").url.partition("?")[0].endswith(f"/lab/tree/{START}.ipynb")
        work = lab.ask(f"api/contents/{LISTS}.ipynb").json()["content"] | {"cells": solved().cells}
        lab.ask(f"api/contents/{LISTS}.ipynb", {"type": "notebook", "content": work}, "PUT")
        cells = [*code_of(solved(LISTS, LEAVES_THE_CARD)), ANSWER, CHECK_CELL, alone, *commands]
        *shown, found, checked, played = lab.run(f"{LISTS}.ipynb", cells)
    assert " ".join(found.split()) == f'(None, None, "{folder}/cardtable/__init__.py")'
    shown = "\n".join(shown)
    assert "✓ find_and_replace: 4 of 4" in shown and "✗ get_top_card" in shown and "A card table." in shown
    assert "✓ doubled: 1 of 1" in shown
    assert "20 of 20 points" in checked and "slot" in played.lower()
    assert not list(scripts.parent.rglob("*cardtable*.pth")) and not (folder / ".venv").exists()

    saved = (folder / f"{LISTS}.ipynb").read_bytes()
    unpacked(tmp_path / "week1.zip", downloads)
    assert (folder / f"{LISTS}.ipynb").read_bytes() != saved
    with started(folder):
        assert (folder / f"{LISTS}.ipynb").read_bytes() == saved

    correct(course, LISTS, "How much Python", "Just how much Python")
    release(course, tmp_path / "week2.zip", [LISTS])
    corrected = unpacked(tmp_path / "week2.zip", tmp_path / "Desktop") / f"{LISTS}.ipynb"
    with started(corrected.parent):
        said = (tmp_path / "server.log").read_text()
    assert "Installing" not in said and "Your answers have been carried" in said
    assert code_of(nbformat.read(corrected, 4)) == code_of(solved()) and "Just how much" in corrected.read_text()
    assert (folder / f"{LISTS}.ipynb").read_bytes() == saved


@slow
def test_on_a_hub_with_nothing_but_jupyterlab_the_checks_work_and_the_rest_says_what_to_do(bundle, tmp_path):
    (home := tmp_path / "home").mkdir()
    python = environment(tmp_path / "hub", ["jupyterlab"]) / "python"
    shutil.copy(bundle, home / "week1.zip")
    unpack = "\n".join(re.findall(r"(?m)^    (import os.*|bundle.*)", texts_of(bundle)["README.md"]))
    say(python, "-c", unpack, cwd=home)
    (work,) = home.glob(f"*/{LISTS}.ipynb")
    nbformat.write(solved(), work)
    say(python, "-c", unpack, cwd=home)
    assert code_of(nbformat.read(work, 4)) == code_of(solved())

    with serving(python, "-m", "jupyterlab", "--allow-root", cwd=home, home=tmp_path) as lab:
        calls = ['cardtable.play("racko")', 'cardtable.measure("racko", "Plodder")']
        *shown, table, chart = lab.run(str(work.relative_to(home)), [*code_of(solved()), *calls])
    shown = "\n".join(shown)
    assert "✓ find_and_replace: 4 of 4" in shown and "✗" not in shown and "Raised" not in shown
    assert "%pip install anywidget" in table and "Your checks work without it" in table
    assert chart.startswith("✗") and "pip install" not in chart
    said = say(python, "-m", "cardtable", "play", "racko", cwd=work.parent, succeeds=False)
    assert "pip install typer" in said and "Traceback" not in said


def test_a_second_release_leaves_the_first_ones_work_alone(tmp_path):
    course, path = copy_course(tmp_path, [START, LISTS]), tmp_path / "week.zip"
    release(course, path, [START])
    assert [name for name in texts_of(path) if name.endswith(".ipynb")] == [f"{START}.ipynb"]
    (work := unpacked(path, tmp_path / "home") / f"{START}.ipynb").write_text("a week's work")
    correct(course, START, "Memory aid", "Memory  aid")
    for lessons in ([START], [START, LISTS]):  # corrected, and then with more
        release(course, path, lessons)
        unpacked(path, tmp_path / "home")
    assert work.read_text() == "a week's work"


def test_the_same_lessons_give_the_same_bytes_anywhere(tmp_path):
    release(copy_course(tmp_path / "here", [START]), tmp_path / "first.zip", [START])
    run(copy_course(tmp_path / "there", [START, LISTS]), "autograder", "release", tmp_path / "again.zip", START)
    assert (tmp_path / "again.zip").read_bytes() == (tmp_path / "first.zip").read_bytes()


def test_what_cannot_be_released_is_refused_and_nothing_is_written(tmp_path):
    course, path = copy_course(tmp_path, [START]), tmp_path / "week.zip"
    with pytest.raises(CourseError, match=f'Did you mean "{START}"'):
        release(course, path, ["00-strat"])
    with pytest.raises(CourseError, match=r"must end in \.zip"):
        release(course, tmp_path / START, [START])
    (download := tmp_path / "submissions.zip").write_text("a class's work")
    with pytest.raises(CourseError, match="did not make it"):
        release(course, download, [START])
    shutil.copy(course.master(START), course.notebooks / START)
    with pytest.raises(CourseError, match=f"out of date: {START}"):
        release(course, path, [START])
    assert not path.exists() and download.read_text() == "a class's work"


def test_start_says_so_if_it_was_run_from_inside_the_zip(tmp_path):
    shutil.copy(ROOT / "start.py", tmp_path)
    assert "unpack all of it" in say(sys.executable, "start.py", cwd=tmp_path, succeeds=False)


@pytest.mark.parametrize("chip", ["x86_64", "aarch64"])
@pytest.mark.parametrize("system", ["pc-windows-msvc", "apple-darwin", "manylinux_2_28"])
def test_the_lock_needs_no_compiler(system, chip):
    wheels_only = ["--only-binary", ":all:", "--python-platform", f"{chip}-{system}", "--python-version", "3.13"]
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--extra", "site", *wheels_only]
    assert "jupyterlab==" in say(*command, "-c", "requirements.lock", cwd=ROOT)


def test_the_kits_own_start_does_not_rest_on_how_a_pth_file_is_read(tmp_path, monkeypatch):
    start = runpy.run_path(str(ROOT / "start.py"))
    python = environment(tmp_path / "venv", []) / "python"
    pth = next(tmp_path.glob("venv/lib/*/site-packages")) / "_cardtable.pth"
    where = [python, "-P", "-c", "import autograder, cardtable; print(cardtable.__file__)"]
    monkeypatch.setattr(os, "environ", {})
    start["put_on_path"](tmp_path / "venv", ROOT, ROOT / "course")
    assert str(ROOT) in say(*where, cwd=tmp_path, **os.environ)  # with none, as when iCloud has hidden it

    pth.write_text("C:\\Users\\José")
    monkeypatch.setitem(start["install_kit"].__globals__, "install", lambda *target: None)
    start["install_kit"](tmp_path / "venv", "site")
    assert all(line.startswith("..") for line in pth.read_text().splitlines())
    assert str(ROOT) in say(*where, cwd=tmp_path)
