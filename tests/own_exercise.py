"""The smallest exercise of an instructor's own, for the tests of what carries one to students."""

import nbformat

from autograder.handout.build import differences
from classes import write

ANSWER = "def doubled(card):\n    return 2 * card"
CHECK_CELL = 'import cardtable\ncardtable.check("doubled", points=1)'
CHECK = '''
from cardtable.authoring import add_exercise

doubled = add_exercise("{lesson}", "doubled(card)")

@doubled.part()
def doubles(trial):
    """It should return twice the card."""
    trial.call(21).expect_result(42)
'''


def with_own_exercise(course, lesson):
    words = b'[doubled]\nhints = ["Multiply."]'
    write(course.exercises, {"doubled.py": CHECK.format(lesson=lesson).encode(), "doubled.toml": words})
    master = nbformat.read(course.master(lesson), 4)
    for source, marking in {
        ANSWER: {"grade_id": "answer-doubled", "grade": False, "solution": True, "locked": False},
        CHECK_CELL: {"grade_id": "doubled", "grade": True, "solution": False, "locked": True, "points": 1},
    }.items():
        marking |= {"schema_version": 3, "task": False}
        master.cells.append(nbformat.v4.new_code_cell(source, metadata={"nbgrader": marking}))
    nbformat.write(master, course.master(lesson))
    for path, edition in differences(course, [lesson]).items():
        path.write_text(edition, encoding="utf-8")
    return course
