"""What `autograder lab` opens: JupyterLab, on a working copy of the lessons, with formgrader ready."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from autograder.course import RECORDS_VARIABLE, Course, CourseError
from autograder.records.gradebook import register_lessons
from cardtable.lab import run_lab


def working_copy(course: Course) -> list[Path]:
    """Copy each lesson that is not in the workspace yet. Work that is there is never overwritten."""
    workspace = course.root / "course" / "workspace"
    workspace.mkdir(exist_ok=True)
    for notebook in course.notebooks.glob("*/*.ipynb"):
        if not (workspace / notebook.name).exists():
            shutil.copyfile(notebook, workspace / notebook.name)
    return sorted(workspace.glob("*.ipynb"))


def open_course(course: Course, options: Sequence[str]) -> NoReturn:
    os.environ[RECORDS_VARIABLE] = str(course.records)
    try:
        register_lessons(course)
    except CourseError as error:  # JupyterLab is where it can be put right
        print(f"The gradebook was left as it is: {error}", file=sys.stderr)
    first = next(iter(working_copy(course)), None)
    run_lab(course.root, first, options, cwd=course.root / "course")
