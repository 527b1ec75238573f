"""The kit, installed far from the checkout."""

import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile

import pytest

from autograder.course import CourseError
from autograder.handout.init import make_course
from classes import LISTS, sheet, solved, with_cell, write
from environments import environment, needed_by, say, serving
from sampling import slow
from students import LESSON_NAMES, ROOT

PRIVATE = ("course/records/seed.json", "course/workspace/mine.ipynb", "demo/records/grades.csv")


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it stands, committed, and then used for teaching."""
    folder = tmp_path_factory.mktemp("repository")
    names = subprocess.check_output(["git", "ls-files", "-coz", "--exclude-standard"], cwd=ROOT, text=True)
    write(folder, {name: (ROOT / name).read_bytes() for name in names.split("\0") if (ROOT / name).is_file()})
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "The kit"]):
        say("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *command, cwd=folder)
    return write(folder, dict.fromkeys(PRIVATE, b"private"))


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    """The build backend, fetched once for every build here."""
    folder = tmp_path_factory.mktemp("tools")
    backend = tomllib.loads((ROOT / "pyproject.toml").read_text())["build-system"]["requires"]
    say(sys.executable, "-m", "pip", "install", "--no-compile", "--target", ".", *backend, cwd=folder)
    return str(folder)


@pytest.fixture(scope="module")
def built(repository, tools, tmp_path_factory):
    """An sdist and a wheel of the repository, and a wheel of that sdist."""
    folder = tmp_path_factory.mktemp("built")

    def build(source, target):
        command = [sys.executable, "-m", "hatchling", "build", "-t", target, "-d", folder / source.name / target]
        say(*command, cwd=source, PYTHONPATH=tools)
        return next(command[-1].iterdir())

    shutil.unpack_archive(sdist := build(repository, "sdist"), folder / "unpacked")
    return sdist, build(repository, "wheel"), build(next((folder / "unpacked").iterdir()), "wheel")


def test_both_wheels_are_the_same_and_no_build_has_student_data(built):
    sdist, wheel, from_the_sdist = built
    assert wheel.read_bytes() == from_the_sdist.read_bytes()
    with tarfile.open(sdist) as source, zipfile.ZipFile(wheel) as packed:
        assert not [name for name in source.getnames() + packed.namelist() if name.endswith(PRIVATE)]
        assert {name.partition("/")[0].partition("-")[0] for name in packed.namelist()} == {
            "autograder",
            "cardtable",
        }


@pytest.mark.parametrize("source", ["wheel", "git"])
@slow
def test_it_makes_a_course_opens_it_grades_a_class_and_hands_out(source, built, repository, tools, tmp_path):
    scripts = environment(tmp_path / "venv", ["pip", *needed_by("cardtable")])
    target = built[2] if source == "wheel" else f"git+{repository.as_uri()}"
    say(scripts / "python", "-m", "pip", "install", "--no-build-isolation", target, cwd=tmp_path, PYTHONPATH=tools)
    autograder, course = scripts / "autograder", tmp_path / "my course"

    assert "autograder lab" in say(autograder, "init", course.name, cwd=tmp_path)
    make_course(tmp_path / "from the checkout")
    assert contents(course) == contents(tmp_path / "from the checkout")
    say(autograder, "sample", "demo", cwd=course)
    for lesson in set(LESSON_NAMES) - {LISTS}:  # the strategy lessons take far longer to grade
        shutil.rmtree(course / "solutions" / lesson)
        shutil.rmtree(course / "notebooks" / lesson)

    with serving(autograder, "lab", cwd=course, home=tmp_path) as lab:
        assert lab.ask("").url.partition("?")[0].endswith(f"/lab/tree/course/workspace/{LISTS}.ipynb")
        assert LISTS in lab.ask("formgrader/api/assignments").text
        (library,) = lab.run(f"course/workspace/{LISTS}.ipynb", ["import cardtable; cardtable.__file__"])
    assert str(tmp_path / "venv") in library

    # These two answers are right only if the file can be read.
    for student, pattern in {
        "package": "pip/__init__.py",
        "solutions": f"autograder/kit/solutions/{LISTS}/*",
    }.items():
        (path,) = tmp_path.glob(f"venv/lib/*/site-packages/{pattern}")
        answer = f"def get_top_card(pile): return open({str(path)!r}).read() and pile.pop()"
        write(course / "readers", {f"{student}.ipynb": with_cell(solved(), answer, after="answer-get_top_card")})
    said = say(autograder, "grade", "demo/submissions.zip", "readers", cwd=course)
    rows = [row for row in sheet(course / "course/records/grades.csv") if row["lesson"] == LISTS]
    scores = {row["student"].partition("_")[0]: float(row["score"]) for row in rows if row["score"]}
    assert scores["sampleallright"] == scores["package"] == 20 > scores["sampletwoslips"]
    assert scores["solutions"] < 20 or "not fully confined" in said

    say(autograder, "release", "week1.zip", LISTS, cwd=course)
    say(autograder, "gradescope", LISTS, "--out", "gradescope.zip", cwd=course)
    for name, needed in {"week1.zip": "/start.py", "gradescope.zip": "autograder/gradescope/__main__.py"}.items():
        names = zipfile.ZipFile(course / name).namelist()
        assert any(each.endswith(needed) for each in names) and any("requirements.lock" in each for each in names)
        assert not [each for each in names if "solutions" in each or "/kit/" in each]


def test_a_new_course_has_all_that_an_instructor_teaches_with_and_git_ignores_the_rest(tmp_path):
    say("git", "init", cwd=tmp_path)
    make_course(tmp_path)
    for part in ("solutions", "notebooks", "course/demos", "course/guides", "docs"):
        theirs = {name for name in contents(ROOT / part) if not any(each[0] in "._" for each in name.split("/"))}
        assert contents(tmp_path / part).keys() == theirs
    assert say("git", "check-ignore", *PRIVATE, cwd=tmp_path).split() == list(PRIVATE)


@pytest.mark.parametrize("name", ["README.md", f"solutions/{LISTS}/{LISTS}.ipynb", "course"])
def test_init_never_overwrites(name, tmp_path):
    write(tmp_path, {name: b"mine"})
    with pytest.raises(CourseError, match="is there already"):
        make_course(tmp_path)
    assert contents(tmp_path) == {name: b"mine"}
