"""Settings for stock nbgrader. It only finds them when it is run in this folder."""

from pathlib import Path

from traitlets.config import Config

from autograder.course import Course
from autograder.gradebook import register_lessons
from autograder.safeguards import safeguards

course = Course.at(Path(__file__).resolve().parent.parent)
course.prepare()

c: Config = get_config()  # type: ignore[name-defined]  # noqa: F821
c.merge(course.folders())
c.merge(safeguards(course))

# notebooks/ is committed, so without this nbgrader would skip every lesson as done already.
c.GenerateAssignment.force = True

# A fresh clone has no gradebook, and autograde refuses a lesson that is not in it.
c.Autograde.pre_convert_hook = lambda **ignored: register_lessons(course)
