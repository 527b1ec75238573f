import os
from contextlib import closing
from pathlib import Path

import pytest
import unhurried  # noqa: F401
from hypothesis import settings

from autograder.grading.run import grade as grade_class
from autograder.intake.roster import read_roster
from autograder.sandbox.workers import Workers
from classes import LISTS, QUEEN
from courses import copy_course

# The tests start hundreds of Pythons.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["PYTHONPATH"] = str(Path(__file__).with_name("quick_start"))

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture
def course(tmp_path):
    return copy_course(tmp_path, [LISTS, QUEEN])


@pytest.fixture
def whole_course(tmp_path):
    return copy_course(tmp_path)


@pytest.fixture(scope="module")
def workers():
    with closing(Workers(2)) as workers:
        yield workers


@pytest.fixture
def grade(course, workers):
    def grade(*paths, roster=None, seed=1, **options):
        return grade_class(course, paths, roster and read_roster(roster), seed, workers, **options)[0]

    return grade
