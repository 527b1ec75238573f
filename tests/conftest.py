import pytest
from hypothesis import settings

from courses import copy_course

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture
def course(tmp_path):
    return copy_course(tmp_path)
