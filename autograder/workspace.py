"""What `python start.py` opens: JupyterLab, on a working copy of the lessons, with formgrader ready."""

import argparse
import os
import shutil
import sys
from pathlib import Path

from autograder.course import RECORDS_VARIABLE, Course, CourseError
from autograder.gradebook import register_lessons
from cardtable.lab import run_lab


def working_copy(course: Course) -> list[Path]:
    """Copy each lesson that is not in the workspace yet. Work that is there is never overwritten."""
    workspace = course.root / "course" / "workspace"
    workspace.mkdir(exist_ok=True)
    for notebook in course.notebooks.glob("*/*.ipynb"):
        if not (workspace / notebook.name).exists():
            shutil.copyfile(notebook, workspace / notebook.name)
    return sorted(workspace.glob("*.ipynb"))


def main() -> None:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--records", type=Path)
    known, options = parser.parse_known_args()
    course = Course.find(known.records)
    os.environ[RECORDS_VARIABLE] = str(course.records)
    try:
        register_lessons(course)
    except CourseError as error:  # JupyterLab is where it can be put right
        print(f"The gradebook was left as it is: {error}", file=sys.stderr)
    first = next(iter(working_copy(course)), None)
    run_lab(course.root, first, options, cwd=course.root / "course")


if __name__ == "__main__":
    main()
