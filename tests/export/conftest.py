import shutil

import pytest

from autograder.course import Course
from autograder.records.records import Records
from classes import LISTS
from courses import copy_course


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    """Making a gradebook takes longer than any of these tests."""
    course = copy_course(tmp_path_factory.mktemp("prepared"), [LISTS])
    with Records.opened(course):
        return course


@pytest.fixture
def course(prepared, tmp_path):
    return Course.at(shutil.copytree(prepared.root, tmp_path / prepared.root.name))
