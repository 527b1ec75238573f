"""The teaching guides stay true to the lessons and the demos."""

import re

import pytest

from cardtable.lessons.advice import advice
from cardtable.lessons.catalogue import KIT
from courses import DEMOS
from students import LESSON_NAMES, ROOT, checks_of, read_lesson

GUIDES = ROOT / "course" / "guides"

each_lesson = pytest.mark.parametrize("lesson", LESSON_NAMES)


def text_of(name):
    return (GUIDES / f"{name}.md").read_text(encoding="utf-8")


def sections(lesson):
    opening, *parts = re.split(r"(?m)^## (.*)\n", text_of(lesson))
    return {"": opening} | dict(zip(parts[::2], parts[1::2], strict=True))


def table_in(section):
    """Each row, by the headings of its columns."""
    head, _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]] for line in re.findall(r"(?m)^\|.*", section)
    )
    return [dict(zip(head, row, strict=True)) for row in rows]


def points_of(lesson, cell_type=None):
    cells = [cell for cell in read_lesson(lesson).cells if cell_type in (None, cell.cell_type)]
    return sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in cells)


def total(rows):
    return sum(float(row["Points"] or 0) for row in rows)


@each_lesson
def test_a_lesson_has_a_guide_in_the_index_with_its_points(lesson):
    guide = sections(lesson)
    assert f"]({lesson}.md)" in text_of("README")
    assert list(guide)[1:4] == ["Timings", "Demo", "Mistakes to expect"]
    assert re.search(rf"\b{points_of(lesson):g}\s+points", guide[""])
    timings = table_in(guide["Timings"])
    assert "Points" not in timings[0] or total(timings) == points_of(lesson)


@each_lesson
def test_the_exercises_and_the_mistakes_that_a_guide_names_exist(lesson):
    guide = sections(lesson)
    for row in table_in(guide["Timings"]):
        assert set(re.findall(r"`(\w+)`", row.get("Exercises", ""))) <= set(checks_of(lesson))
    for row in table_in(guide["Mistakes to expect"]):
        exercise = KIT.exercises[row["Exercise"].strip("`")]
        assert exercise.lesson == lesson
        for mistake in re.findall(r"\(`(\w+)`\)", row["What you will see"]):
            assert advice(exercise, mistake) != advice(exercise, "no such mistake"), mistake


@each_lesson
def test_a_rubric_adds_up_to_the_written_points(lesson):
    rubrics = [table_in(text) for heading, text in sections(lesson).items() if heading.startswith("Marking ")]
    by_hand = [cell.metadata.get("nbgrader", {}) for cell in read_lesson(lesson).cells]
    assert sorted(map(total, rubrics)) == sorted(
        each["points"] for each in by_hand if each.get("solution") and each.get("grade")
    )


def test_the_guides_name_every_demo_and_no_other():
    pages = "".join(text_of(path.stem) for path in GUIDES.glob("*.md"))
    assert set(re.findall(r"`(\d-[a-z-]+)(?:\.ipynb)?`", pages)) == {path.stem for path in DEMOS.glob("*.ipynb")}
