"""On clean submissions, the marks are stock nbgrader's, cell for cell."""

import shutil

import nbformat
from nbgrader.api import Gradebook

from autograder.handout.build import build
from classes import LEAVES_THE_CARD, LISTS, cell_of, index_of
from courses import run, submit
from students import answer_cells, is_answer

OWN_TESTS = {
    "asserts": "pile = [1, 2, 3]\nassert get_top_card(pile) == 3\n### BEGIN HIDDEN TESTS\nassert pile == [1, 2], 'SECRET'\n### END HIDDEN TESTS",
    "partial": "pile = [1, 2, 3]\nget_top_card(pile)\n3.5 - len(pile)",
    "seeded": "random.seed(4)\ncards = [1, 2, 3, 4]\nshuffle(cards)\nmine = [1, 2, 3, 4]\nrandom.Random(4).shuffle(mine)\nassert cards == mine",
    "not-a-number": "get_top_card([1]) == 2",
}


def add_tests(course):
    master = nbformat.read(course.master(LISTS), 4)
    for name, source in OWN_TESTS.items():
        marking = cell_of(master, "check-shuffle").metadata.nbgrader | {"grade_id": name, "points": 2}
        cell = nbformat.v4.new_code_cell(source, metadata={"nbgrader": marking})
        master.cells.insert(index_of(master, "check-shuffle"), cell)
    nbformat.write(master, course.master(LISTS))
    build(course)


def auto_scores(course):
    with Gradebook(course.db_url) as gradebook:
        notebooks = gradebook.notebook_submissions(LISTS, LISTS)
        return {(each.student.id, grade.name): grade.auto_score for each in notebooks for grade in each.grades}


def test_an_instructors_own_tests_get_stock_nbgraders_marks_and_stay_hidden(course, grade):
    add_tests(course)
    for student, answers in {
        "model": answer_cells(LISTS),
        "slip": [answer_cells(LISTS)[0], LEAVES_THE_CARD],
    }.items():
        notebook = nbformat.read(course.notebooks / LISTS / f"{LISTS}.ipynb", 4)
        for cell, answer in zip(filter(is_answer, notebook.cells), answers, strict=False):
            cell.source = answer
        submit(course, student, LISTS, notebook)
    run(course, "nbgrader", "autograde", LISTS)
    stock = auto_scores(course)
    assert [stock["slip", name] for name in OWN_TESTS] == [0, 0.5, 0, 2]
    assert [stock["model", name] for name in OWN_TESTS] == [2, 1.5, 2, 2]

    course.gradebook.unlink()
    shutil.rmtree(course.records / "autograded")
    grade(course.records / "submitted")
    assert auto_scores(course) == stock
    page = (course.records / "feedback" / "slip" / LISTS / f"{LISTS}.html").read_text(encoding="utf-8")
    assert "did not pass a hidden test" in page and "SECRET" not in page and "pile == [1, 2]" not in page
    run(course, "nbgrader", "generate_feedback", LISTS, "--force", "--student=slip")
