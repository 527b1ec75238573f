"""What the first release, commit 2acbeb0, made. These tests use only what its manual offers, and stay for good."""

import tarfile
from pathlib import Path

import pytest

from autograder.course import Course


@pytest.fixture
def course(tmp_path):
    with tarfile.open(Path(__file__).with_name("format-1.tar.xz")) as archive:
        archive.extractall(tmp_path / "course of 2acbeb0", filter="data")
    return Course.at(tmp_path / "course of 2acbeb0")
