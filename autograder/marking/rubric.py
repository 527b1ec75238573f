"""A lesson's questions that a person marks. Their rubrics are the tables in the lesson's teaching guide."""

import re
from dataclasses import dataclass
from math import isclose
from pathlib import Path
from typing import NamedTuple

from autograder.course import Course, CourseError
from autograder.files.sheets import number
from autograder.lessons.lesson import Lesson
from autograder.records.attempts import Attempt
from autograder.records.layout import lay_out
from cardtable.handin.reading import decode

USUAL_HEADING = "Marking the written answer"


class Criterion(NamedTuple):
    points: float
    words: str


@dataclass(frozen=True)
class Question:
    cell: str
    asked: str  # as the lesson puts it
    advice: str  # what the guide says beside the rubric
    rubric: list[Criterion]


def questions_of(course: Course, lesson: Lesson) -> list[Question]:
    """One that has no rubric is marked as a whole."""
    guide = course.root / "course" / "guides" / f"{lesson.name}.md"
    sections = _sections(guide)
    tests = {test.name for test in lesson.outline.tests}
    by_hand = {cell: points for cell, points in lesson.graded.items() if cell not in tests}
    questions = []
    for cell, points in by_hand.items():
        section = sections.get(f"marking {cell}".casefold(), "")
        if not section and len(by_hand) == 1:
            section = sections.get(USUAL_HEADING.casefold(), "")
        rubric, advice = _rubric(guide, section)
        total = sum(criterion.points for criterion in rubric)
        if rubric and not isclose(total, points, abs_tol=0.001):
            raise CourseError(
                f"The rubric in {guide} adds up to {number(total)}, but {cell} is worth {number(points)}. "
                "Make them equal."
            )
        questions.append(Question(cell, _asked(lesson, cell), advice, rubric or [Criterion(points, "")]))
    return questions


def answer_to(cell: str, attempt: Attempt, lesson: Lesson) -> str:
    """A task has no cell to answer in, so its answer is what the student put below it."""
    layout, index = lay_out(attempt.cells, lesson), _index(lesson, cell)
    return layout.answers.get(index) or "\n\n".join(each.source for each in layout.extras[index])


def _index(lesson: Lesson, cell: str) -> int:
    return [each.grade_id for each in lesson.model].index(cell)


def _asked(lesson: Lesson, cell: str) -> str:
    """From the student edition, since the master's text may hold a solution or a mark scheme."""
    edition = lesson.outline.edition
    for index, each in enumerate(edition):
        if each.grade_id == cell and lesson.markings[_index(lesson, cell)].get("task"):
            return each.source
        if each.grade_id == cell and index and edition[index - 1].kind == "markdown":
            return edition[index - 1].source
    return ""


def _sections(guide: Path) -> dict[str, str]:
    if not guide.is_file():
        return {}
    text = "\n".join(decode(guide.read_bytes())[0].splitlines())
    _, *parts = re.split(r"(?m)^#+ (.*)$", text)
    headings = [" ".join(heading.replace("`", "").casefold().split()) for heading in parts[::2]]
    return dict(zip(headings, parts[1::2], strict=True))


def _rubric(guide: Path, section: str) -> tuple[list[Criterion], str]:
    """The rows of the section's table, and the rest of its text."""
    rows, advice = [], []
    for line in map(str.strip, section.split("\n")):
        if line.startswith("|"):
            rows.append(line)
        elif line:
            advice.append(line)
    rubric = []
    for row in rows[2:]:  # below the headings and the rule
        points, _, words = row.strip("|").partition("|")
        if not re.fullmatch(r"\d*\.?\d+", points.strip()):
            raise CourseError(f"A row of the rubric in {guide} does not start with its points: {row}")
        rubric.append(Criterion(float(points), words.strip()))
    return rubric, " ".join(advice)
