"""What the student's page and formgrader show."""

import re

import nbformat
from nbgrader.api import Gradebook
from nbgrader.apps.api import NbGraderAPI
from nbgrader.coursedir import CourseDirectory

from autograder.records.layout import lay_out
from autograder.report.survey import survey
from cardtable.handin.reading import read_cells
from classes import LISTS, cell_of, lesson_named, sheet, write
from students import answer_cells, with_answers
from terms import LESSON, PDF, script, work


def test_formgrader_has_the_submissions_their_names_and_why_to_look(term):
    roster = term.table('Student,ID,Section\n"Lo, Ada",1,A\n"Ma, Bo",2,A\n"Ng, Cy",3,A\n')
    term.grade({"loada_1_5_a.ipynb": work(4), "mabo_2_6_a.py": script(6), "ngcy_3_7_a.pdf": PDF}, roster=roster)
    config = term.course.config()
    api = NbGraderAPI(CourseDirectory(config=config), config=config)
    assert api.get_assignment(LESSON, released={"none"})["num_submissions"] == 2
    rows = [(row["last_name"], row["first_name"], row["score"]) for row in api.get_submissions(LESSON)]
    assert rows == [("Lo", "Ada", 4), ("Ma", "Bo", 6)]
    remarks, answer, *_ = nbformat.read(next(term.records.glob("autograded/mabo_2/*/*")), 4).cells
    assert "is a script" in remarks.source and "return 6" in answer.source


def test_each_answer_of_a_script_is_shown_in_its_place():
    answers = [re.sub(r" *### (BEGIN|END) SOLUTION\n?", "", each).strip() for each in answer_cells(LISTS)]
    cells = read_cells("a.py", "\n\n".join(["import random", *reversed(answers)]).encode())
    shown = lay_out(cells, lesson_named(LISTS)).answers
    for index, answer in zip(sorted(shown), answers, strict=True):
        assert answer[answer.index("def ") :] in shown[index] and shown[index].count("def ") == 1


def test_marks_given_under_stock_nbgrader_belong_to_the_first_file_that_is_graded(term):
    term.grade({"bo.ipynb": work(2)})
    with Gradebook(term.course.db_url) as gradebook:
        gradebook.add_student("ada")
        gradebook.add_submission(LESSON, "ada")
    term.formgrade("ada", 3)
    term.grade({"ada.ipynb": work(4)})
    assert term.outcomes()["ada"] == ("graded", 7)


def test_after_a_mark_in_formgrader_the_report_the_totals_and_the_page_agree(term):
    term.grade({"ada.ipynb": work(4, "**Sure** <script>x</script> ![a](https://example.org/a.png)")})
    term.formgrade("ada", 6, name="worth")
    (lesson,) = survey(term.course, [])
    assert lesson.scores == [6] and sheet(term.records / "grades.csv")[0]["score"] == "6"
    page = term.page("ada")
    assert "✓ worth: 6 of 6 points" in page and "4 of 6" not in page and "The check alone gave 4" in page
    assert "<strong>Sure</strong> &lt;script&gt;" in page and "<img" not in page


def test_a_page_does_not_tell_a_student_to_run_a_cell_again(course, grade, tmp_path):
    answers = [
        "def make_deck():\n    return deck",
        "def shuffle(cards):\n    cards.sort()\n    raise NotImplementedError()",
    ]
    notebook = with_answers(LISTS, *answers)
    cell_of(notebook, "answer-check_racko").source = ""
    grade(write(tmp_path / "class", {"ada.ipynb": notebook}))
    page = next(course.records.glob("feedback/ada/*/*.html")).read_text(encoding="utf-8")
    assert "NameError" in page and "not started" in page
    assert not re.search(r"(?i)run (that|the|this) (cell|one)", page)
