"""A course as a fresh clone has it, and the real commands to run in it."""

import os
import shutil
import subprocess
import sys
import sysconfig
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
import psutil

from autograder.course import CONFIG, Course
from students import LESSON_NAMES, ROOT

SCRIPTS = Path(sysconfig.get_path("scripts"))
DEMOS = ROOT / "course" / "demos"

# For whatever executes a notebook. By default, it gives up on a cell's output after four seconds.
PATIENCE = {"timeout": 600, "startup_timeout": 600, "iopub_timeout": 600}

HELD_AFTER_FOUR = """
import sys
from autograder.cli import main
from autograder.sandbox.workers import Workers
def run_all(*args, real=Workers.run_all):
    for count, done in enumerate(real(*args), start=1):
        yield done
        if count == 4:
            print("held", flush=True)
            sys.stdin.readline()
Workers.run_all = run_all
main()
"""


def copy_course(folder, lessons=LESSON_NAMES):
    root = folder / "my course"
    for lesson in lessons:
        for edition in ("solutions", "notebooks"):
            shutil.copytree(ROOT / edition / lesson, root / edition / lesson)
    (root / CONFIG).parent.mkdir(parents=True)
    shutil.copy(ROOT / CONFIG, root / CONFIG)
    return Course.at(root)


def correct(course, lesson, old, new):
    """Change a lesson's words, as `autograder build` would after an edit."""
    for edition in (course.master(lesson), course.notebooks / lesson / f"{lesson}.ipynb"):
        assert old in edition.read_text()
        edition.write_text(edition.read_text().replace(old, new))


def read_demo(name):
    return nbformat.read(DEMOS / f"{name}.ipynb", as_version=4)


def run(course, command, *args, succeeds=True):
    """Run a command in course/, from an environment that is not activated. Returns all that it printed."""
    path = os.pathsep.join(folder for folder in os.get_exec_path() if Path(folder) != SCRIPTS)
    if command == "nbgrader" and args[0] in ("autograde", "validate"):
        args += tuple(f"--Execute.{name}={seconds}" for name, seconds in PATIENCE.items())
    done = subprocess.run(
        [SCRIPTS / command, *map(str, args)],
        cwd=course.root / "course",
        env=os.environ | {"PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert (done.returncode == 0) == succeeds, done.stdout
    return done.stdout


@contextmanager
def held_grader(course, *args, **options):
    """A run of `autograder grade` that has marked four submissions, and goes on when its input is closed."""
    command = [sys.executable, "-c", HELD_AFTER_FOUR, "grade", *args]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=course.root, **pipes, **options) as grader:
        try:
            assert "held\n" in grader.stdout
            yield grader
        finally:
            grader.kill()


def stop(server):
    """End a JupyterLab and its kernels. It can miss a SIGTERM that comes while it is writing to its log."""
    kernels = psutil.Process(server.pid).children(recursive=True) if server.poll() is None else []
    server.terminate()
    try:
        server.wait(20)
    except subprocess.TimeoutExpired:
        for process in (*kernels, server):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        server.wait()


def submit(course, student, lesson, notebook):
    path = course.records / "submitted" / student / lesson / f"{lesson}.ipynb"
    path.parent.mkdir(parents=True)
    nbformat.write(notebook, path)
