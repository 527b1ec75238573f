import nbformat
import pytest
from nbgrader.api import Gradebook

from autograder.course import CourseError
from autograder.handout.build import build
from autograder.records.gradebook import register_lessons
from courses import copy_course, run

LESSON = "05-queen-strategy"
CHECK = 'import cardtable\ncardtable.check("worst_ahead", points=2)'


@pytest.fixture
def small(tmp_path):
    return copy_course(tmp_path, [LESSON])


def edit(course, cell_id, source=None, **marking):
    notebook = nbformat.read(course.master(LESSON), as_version=4)
    (cell,) = [cell for cell in notebook.cells if cell.id == cell_id]
    cell.source = source or cell.source
    cell.metadata.get("nbgrader", {}).update(marking)
    nbformat.write(notebook, course.master(LESSON))


def edition(course):
    return {path.name: path.read_text(encoding="utf-8") for path in course.notebooks.rglob("*.*")}


def give_marks(course):
    register_lessons(course)
    with Gradebook(course.db_url) as gradebook:
        gradebook.add_student("ada")
        gradebook.add_submission(LESSON, "ada")


def test_the_committed_student_edition_is_up_to_date(whole_course):
    assert "up to date" in run(whole_course, "autograder", "build", "--check")


def test_check_reports_a_stale_edition_and_build_mends_it(small):
    before = edition(small)
    edit(small, "intro-1", "# A new title")
    assert f"out of date: {LESSON}" in run(small, "autograder", "build", "--check", succeeds=False)
    assert edition(small) == before
    assert f"Updated {LESSON}" in run(small, "autograder", "build")
    assert "A new title" in edition(small)[f"{LESSON}.ipynb"]


def test_files_beside_a_lesson_are_not_released_and_windows_encoding_marks_do_not_matter(small):
    master = small.master(LESSON)
    master.with_suffix(".py").write_text("the answers")
    master.write_bytes(b"\xef\xbb\xbf" + master.read_bytes().replace(b"\n", b"\r\n"))
    assert build(small) == []
    assert list(edition(small)) == [f"{LESSON}.ipynb"]


@pytest.mark.parametrize(
    ("cell", "source", "cause"),
    [
        ("check-worst_ahead", CHECK + "\nassert True", "nothing else"),
        ("check-worst_ahead", CHECK + ";", "nothing else"),
        ("check-worst_ahead", CHECK.replace("=2", "=1 + 1"), "literal"),
        ("check-worst_ahead", CHECK.replace("=2", "=3"), "worth 2"),
        ("check-worst_ahead", CHECK.replace("ahead", "ahed"), 'Did you mean "worst_ahead"'),
        (
            "check-worst_ahead",
            'from cardtable import check\ncheck("worst_ahead", points=2)\nassert 1',
            "nothing else",
        ),
        ("answer-worst_ahead", "### BEGIN SOLUTION\nanswer = 42", "no end solution"),
    ],
)
def test_a_lesson_that_could_give_a_wrong_mark_is_refused_and_nothing_is_lost(small, cell, source, cause):
    before = edition(small)
    edit(small, cell, source)
    with pytest.raises(CourseError, match=cause):
        build(small)
    assert edition(small) == before


def test_an_instructors_own_asserts_are_welcome_and_hidden_tests_stay_hidden(small):
    edit(
        small, "check-worst_ahead", "assert worst_ahead\n### BEGIN HIDDEN TESTS\nassert 4242\n### END HIDDEN TESTS"
    )
    build(small)
    text = edition(small)[f"{LESSON}.ipynb"]
    assert "assert worst_ahead" in text and "4242" not in text


def test_a_lesson_with_marks_may_change_its_points(small):
    give_marks(small)
    edit(small, "check-worst_ahead", CHECK.replace("=2", "=5"), points=5)
    build(small)
    with Gradebook(small.db_url) as gradebook:
        assert gradebook.find_submission(LESSON, "ada").max_score == 23


def test_a_lesson_with_marks_may_not_change_its_cells(small):
    give_marks(small)
    before = edition(small)
    edit(small, "check-worst_ahead", grade_id="renamed")
    with pytest.raises(CourseError, match="copy the lesson to a new name"):
        build(small)
    assert edition(small) == before


def test_a_broken_file_is_named(small):
    small.master(LESSON).write_text("{ not a notebook")
    assert "cannot be read as a notebook" in run(small, "autograder", "build", succeeds=False)


def test_a_total_that_the_text_no_longer_gives_is_pointed_out(small):
    edit(small, "check-worst_ahead", CHECK.replace("=2", "=5"), points=5)
    assert 'worth 23 points, but its first cell says "worth 20 points"' in run(small, "autograder", "build")
