import json
import shutil
import sqlite3
import tarfile
from contextlib import closing
from itertools import count

from nbgrader.api import Gradebook

from autograder.course import Course
from autograder.files.sheets import number
from autograder.records.gradebook import register_lessons
from autograder.records.grades import grades_of
from autograder.records.migration import report_in
from autograder.records.records import Records
from classes import sheet
from kills import killed
from students import ROOT

FIRST_RELEASE = ROOT / "tests" / "released" / "format-1.tar.xz"


def standing(course):
    with Records.opened(course, to_read=True) as records:
        return [
            (each.owner.student, each.lesson, each.score, each.status, each.comments, kept_files(records, each))
            for each in grades_of(records)
        ]


def kept_files(records, grade):
    paths = [records.kept_file(grade.owner.student, grade.lesson, attempt) for attempt in grade.attempts]
    return [path.read_bytes() for path in paths if path]


def test_the_upgrade_can_be_killed_at_any_step(tmp_path):
    with tarfile.open(FIRST_RELEASE) as archive:
        archive.extractall(tmp_path, filter="data")
    old = Course.at(tmp_path).records
    marks = [(row["student"], row["lesson"], row["score"], row["status"]) for row in sheet(old / "grades.csv")]
    whole = standing(Course.at(tmp_path, shutil.copytree(old, tmp_path / "whole")))
    assert [(student, lesson, number(score), status) for student, lesson, score, status, *_ in whole] == marks
    assert sum(len(files) for *_, files in whole) == len(list(old.glob("originals/*/*/*")))
    for step in count(1):
        course = Course.at(tmp_path, shutil.copytree(old, tmp_path / "copy"))
        with killed(course.records, step) as kill:
            standing(course)
        assert standing(course) == whole
        shutil.rmtree(course.records)
        if not kill.happened:
            break
    assert step > 30


def test_every_report_of_format_1_comes_back_as_the_fields_that_it_was_made_from():
    with tarfile.open(FIRST_RELEASE) as archive:
        results = [
            json.load(archive.extractfile(each)) for each in archive if "/results/" in each.name and each.isfile()
        ]
    messages = [mark["message"] for each in results if each["marked"] for mark in each["marked"]["marks"]]
    assert {report_in(each["html"]).state for each in messages} == {"passed", "failed", "waiting"}
    assert [report_in(each["html"]).text for each in messages] == [each["text"] for each in messages]


def test_a_new_gradebook_is_the_one_that_nbgrader_would_make(course, tmp_path):
    register_lessons(course, [])
    Gradebook(f"sqlite:///{tmp_path / 'stock.db'}").close()
    found = []
    for path in (course.gradebook, tmp_path / "stock.db"):
        with closing(sqlite3.connect(path)) as db:
            tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
            found.append((tables, db.execute("SELECT * FROM alembic_version").fetchall()))
    assert found[0] == found[1]
