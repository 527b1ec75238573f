import pytest

from terms import Term, make_tiny_course


@pytest.fixture(scope="session")
def tiny_course(tmp_path_factory):
    return make_tiny_course(tmp_path_factory.mktemp("tiny"))


@pytest.fixture
def term(tiny_course, tmp_path):
    return Term(tiny_course, tmp_path)
