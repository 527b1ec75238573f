"""A rubric is the table in its lesson's guide."""

import pytest

from autograder.course import Course, CourseError
from autograder.marking.rubric import Criterion, questions_of
from classes import LISTS, QUEEN, lesson_named
from students import LESSON_NAMES, ROOT

# As in the guides of the first release, which instructors have copies of
TABLE = "Be kind.\n\n| Points | For |\n|--:|:--|\n| 1.5 | one thing |\n| {} | another |\n"


def with_guide(course, text):
    guide = course.root / "course" / "guides" / f"{QUEEN}.md"
    guide.parent.mkdir(exist_ok=True)
    guide.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    return questions_of(course, lesson_named(QUEEN))


@pytest.mark.parametrize("lesson", LESSON_NAMES)
def test_each_written_answer_of_the_kit_has_a_rubric(lesson):
    for question in questions_of(Course.at(ROOT), lesson_named(lesson)):
        assert question.asked and question.advice and all(criterion.words for criterion in question.rubric)


def test_a_question_with_no_rubric_is_marked_as_a_whole(course):
    (question,) = questions_of(course, lesson_named(QUEEN))
    assert (question.cell, question.rubric) == ("written-queen", [Criterion(4, "")])
    assert "Explain what you found" in question.asked
    assert questions_of(course, lesson_named(LISTS)) == []


@pytest.mark.parametrize("heading", ["Marking the written answer", "Marking `written-queen`"])
def test_a_rubric_is_found_by_its_heading(course, heading):
    (question,) = with_guide(course, f"## {heading}\n{TABLE.format(2.5)}\n## Other\n{TABLE.format(9)}")
    assert (question.rubric, question.advice) == ([(1.5, "one thing"), (2.5, "another")], "Be kind.")


@pytest.mark.parametrize(
    ("points", "words"), [("2", "adds up to 3.5, but written-queen is worth 4"), ("two", "two")]
)
def test_a_faulty_rubric_is_refused(course, points, words):
    with pytest.raises(CourseError, match=words):
        with_guide(course, f"## Marking the written answer\n{TABLE.format(points)}")
