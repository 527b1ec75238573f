"""Runs nbgrader's `generate_assignment` out of harm's way: it deletes a lesson's folder when it fails."""

import logging
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from autograder.course import Course, CourseError
from autograder.lessons.masters import read_master
from autograder.lessons.rehearsal import rehearse


class LastError(logging.Handler):
    """nbgrader logs the cause of a failure, and raises an exception that only points at the log."""

    cause = ""

    def emit(self, record: logging.LogRecord) -> None:
        if "Traceback" in record.getMessage():
            self.cause = record.getMessage().strip().splitlines()[-1].partition(": ")[2]


def student_edition(course: Course, lesson: str, db_url: str) -> str:
    """The text of a lesson's student edition. Its cells are recorded in the gradebook at `db_url`."""
    from nbgrader.converters import GenerateAssignment, NbGraderException
    from nbgrader.coursedir import CourseDirectory

    master = read_master(course, lesson)
    rehearse(course, lesson, master)
    errors = LastError(logging.ERROR)
    log = logging.Logger(__name__)
    log.addHandler(errors)
    with TemporaryDirectory() as folder:
        scratch = replace(course, root=Path(folder).resolve())
        # The notebook alone: nbgrader would release every file beside it, even a paired .py with the answers.
        scratch.master(lesson).parent.mkdir(parents=True)
        nbformat.write(master, scratch.master(lesson))
        config = course.config()
        config.CourseDirectory.update(root=str(scratch.root), db_url=db_url, assignment_id=lesson)
        config.Exporter.optimistic_validation = True  # at the end, and not after every step
        try:
            GenerateAssignment(CourseDirectory(config=config), config=config, log=log).start()
        except NbGraderException as error:
            raise CourseError(f"nbgrader refused {lesson}: {errors.cause or error}") from None
        return (scratch.notebooks / lesson / f"{lesson}.ipynb").read_text(encoding="utf-8")
