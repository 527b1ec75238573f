"""Where a course keeps things."""

import os
import re
import sysconfig
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from traitlets.config.loader import Config, PyFileConfigLoader

from cardtable.checks.names import look_up
from cardtable.lessons import EXERCISES_VARIABLE

CONFIG = Path("course", "nbgrader_config.py")
RECORDS_VARIABLE = "CARDTABLE_RECORDS"  # how stock nbgrader and formgrader are told of another records folder


class CourseError(Exception):
    """Something that the instructor can put right. The message says what, and how."""


@dataclass(frozen=True)
class Course:
    root: Path
    records: Path

    @classmethod
    def at(cls, root: Path, records: Path | None = None) -> "Course":
        records = Path(records or os.environ.get(RECORDS_VARIABLE) or root / "course" / "records")
        return cls(root, records.resolve())

    @classmethod
    def find(cls, records: Path | None = None) -> "Course":
        """The course that holds the working folder, or else the one that this package lies in."""
        here = Path.cwd()
        for folder in (here, *here.parents, Path(__file__).resolve().parent.parent):
            if (folder / CONFIG).is_file():
                return cls.at(folder, records)
        raise CourseError(f"There is no course here: no folder above {here} holds {CONFIG}. Try `autograder init`.")

    @property
    def solutions(self) -> Path:
        return self.root / "solutions"

    @property
    def notebooks(self) -> Path:
        return self.root / "notebooks"

    @property
    def exercises(self) -> Path:
        """The instructor's own."""
        return self.root / "course" / "exercises"

    @property
    def gradebook(self) -> Path:
        return self.records / "gradebook.db"

    @property
    def db_url(self) -> str:
        from sqlalchemy import URL

        return URL.create("sqlite", database=self.gradebook.as_posix()).render_as_string()  # it may hold ? or %

    def lessons(self) -> list[str]:
        return sorted(folder.name for folder in self.solutions.glob("[!.]*") if folder.is_dir())

    def lesson(self, name: str) -> str:
        """A lesson's whole name. Its number will do, if only one lesson has it."""
        lessons = {each: each for each in self.lessons()}
        numbered = [lesson for lesson in lessons if lesson.partition("-")[0] == name]
        try:
            return numbered[0] if len(numbered) == 1 and name not in lessons else look_up(name, lessons, "lesson")
        except ValueError as error:
            raise CourseError(str(error)) from None

    def master(self, lesson: str) -> Path:
        return self.solutions / lesson / f"{lesson}.ipynb"

    def prepare(self) -> None:
        """Make what nbgrader takes for granted: its folders, and `alembic` on the PATH.

        The kernels that it or JupyterLab starts are also told where the instructor's exercises are.
        """
        os.environ[EXERCISES_VARIABLE] = str(self.exercises.resolve())
        if self.records.is_file():
            raise CourseError(f"{self.records} is a file, but the records need a folder.")
        for folder in ("submitted", "exchange"):
            (self.records / folder).mkdir(parents=True, exist_ok=True)
        scripts, path = sysconfig.get_path("scripts"), os.environ.get("PATH", "")
        if scripts not in path.split(os.pathsep):
            os.environ["PATH"] = scripts + os.pathsep + path

    def folders(self) -> Config:
        """This layout in nbgrader's terms. Formgrader's links break unless the root is above all of it."""
        _escape_nbgraders_folders()
        records = self.records.relative_to(self.root) if self.records.is_relative_to(self.root) else self.records
        config = Config()
        config.CourseDirectory.update(
            course_id="cardtable",
            root=str(self.root),
            source_directory=self.solutions.name,
            release_directory=self.notebooks.name,
            submitted_directory=str(records / "submitted"),
            autograded_directory=str(records / "autograded"),
            feedback_directory=str(records / "feedback"),
            solution_directory=str(records / "solution"),
            db_url=self.db_url,
        )
        config.Exchange.root = str(self.records / "exchange")
        return config

    def config(self) -> Config:
        """The instructor's own nbgrader settings, with these folders."""
        config: Config = PyFileConfigLoader(str(self.root / CONFIG)).load_config()
        config.merge(self.folders())
        return config


@cache
def _escape_nbgraders_folders() -> None:
    """nbgrader puts them into regular expressions as they are, where `CS1 (fall)` or a backslash fails."""
    from nbgrader.coursedir import CourseDirectory

    stock = CourseDirectory.format_path

    def format_path(
        self: Any, nbgrader_step: str, student_id: str, assignment_id: str, escape: bool = False
    ) -> str:
        if not escape:
            return str(stock(self, nbgrader_step, student_id, assignment_id))
        pattern = str(stock(self, "STEP", student_id, assignment_id, escape=True))
        top, folder = self.root + os.sep + "STEP", os.path.join(self.root, nbgrader_step)
        return pattern.replace(re.escape(top), re.escape(folder), 1)

    CourseDirectory.format_path = format_path
