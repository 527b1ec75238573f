"""The report for the next lecture."""

import re

import pytest
from nbgrader.api import Gradebook

from autograder.course import CourseError
from autograder.grading.run import grade as grade_class
from autograder.records.migration import report_in
from autograder.report.cases import Case, Censor
from autograder.report.page import report_page
from autograder.report.survey import FULL, PART, UNMARKED, UNSTARTED, WRONG, survey
from autograder.sample import classmates
from classes import LEAVES_THE_CARD, LISTS, QUEEN, blank, cell_of, solved, write
from courses import copy_course

SIGNED = """class QuigleyError(Exception): pass
def make_deck():
    raise QuigleyError("<b>by Marisol Quigley</b>, 7654321")  # with help from my aunt"""


def test_the_marks_the_exercises_and_the_mistakes(course, grade, tmp_path):
    with pytest.raises(CourseError, match="There are no marks"):
        survey(course, [])
    assert not course.records.exists()
    files = {
        "ada.ipynb": solved(),
        "bob.ipynb": solved(LISTS, LEAVES_THE_CARD, classmates.NO_DEAL),
        "cyd.ipynb": solved(LISTS, LEAVES_THE_CARD, classmates.STOPS_AT_59),
        "dee.ipynb": solved(LISTS, LEAVES_THE_CARD),
        "mq7654321.ipynb": solved(LISTS, SIGNED),
        "eve.ipynb": b"",
    }
    roster = tmp_path / "roster.csv"
    roster.write_text("Username,Name\nada,\nbob,\ncyd,\ndee,\neve,\nfay,\nmq7654321,Marisol Quigley\n")
    grade(write(tmp_path / "class", files), roster=roster)
    with Gradebook(course.db_url) as gradebook:
        gradebook.find_grade("get_top_card", LISTS, LISTS, "dee").manual_score = 2
        gradebook.db.commit()

    (lists,) = surveys = survey(course, [])
    assert sorted(lists.scores) == [15, 17, 18, 20, 20]
    assert [bar for bar in lists.bars if bar[1]] == [("15", 1), ("17", 1), ("18", 1), ("20", 2)]
    assert lists.caveats == ["Not counted: 1 that could not be marked, and 1 not handed in."]
    assert [(each.name, each.states) for each in lists.exercises[:3]] == [
        ("make_deck", {FULL: 3, WRONG: 2}),
        ("get_top_card", {FULL: 3, PART: 2}),
        ("deal_initial_hands", {FULL: 4, UNSTARTED: 1}),
    ]
    counts = [(slip.name, len(slip.cases)) for slip in lists.slips]
    assert counts == [("leaves_the_card", 2), ("stops_at_59", 1), ("another_error", 1)]
    assert [label for label, _ in lists.slips[0].case.facts] == ["The case", "Expected pile", "Actual pile"]
    page = report_page(surveys)
    assert all(value in page for _, value in lists.slips[0].case.facts)
    assert "&lt;b&gt;by … …" in page and not re.search(r"(?i)marisol|quigley|7654321|aunt|\b(ada|bob|cyd)\b", page)
    with pytest.raises(CourseError, match=f"{QUEEN} has no marks"):
        survey(course, ["05"])

    # Written answers, and a mistake that three checks report
    cell_of(broken := solved(QUEEN, classmates.queen(takes="discarded < 5")), "written-queen").source = "Because."
    grade(write(tmp_path / "later", {"ada.ipynb": broken, "bob.ipynb": blank(QUEEN)}))
    (queen,) = survey(course, [QUEEN])
    assert [(slip.name, len(slip.cases)) for slip in queen.slips] == [("text_and_number", 1)]
    states = {each.name: each.states for each in queen.exercises}
    assert states["written-queen"] == {UNMARKED: 1, UNSTARTED: 1}
    assert states["strategy_queen_bar"] == {WRONG: 1, UNSTARTED: 1}
    assert queen.caveats == ["1 mark may rise, with a written answer still to mark."]


def test_a_score_that_is_too_high_is_over_the_bar_and_practice_comes_last(tmp_path, workers):
    course = copy_course(tmp_path, ["00-start", QUEEN])
    files = {
        "ada.ipynb": solved(QUEEN, classmates.queen(switches="value > 9")),
        "bo.ipynb": solved("00-start"),
    }
    grade_class(course, [write(tmp_path / "class", files)], None, 1, workers)
    queen, practice = surveys = survey(course, [])
    assert [slip.title for slip in queen.slips] == ["Over the bar"]
    assert practice.on_the_marks == "It is practice, with no points. 1 student handed it in."
    assert "out of 0" not in report_page(surveys)


def test_a_case_is_read_from_a_message_as_format_1_has_it():
    message = """<style>div.ct p { margin: 0; }</style><div class="ct ct-box ct-failed">
<p><strong>✗ draw: 0 of 2 points</strong></p>\n<p>It answers <code>&#34;draw&#34;</code>.</p>\n<dl>
<dt>You can try it</dt><dd><pre>pile = [1]\ndraw(pile)</pre></dd>\n<dt>Your result</dt><dd><pre>&lt;map&gt;</pre></dd>
</dl>\n<p>Return it.</p>\n<p class="ct-note"><em>A note.</em></p>\n</div>"""
    facts = (("The case", "pile = [1]\ndraw(pile)"), ("Actual result", "<map>"))
    assert Case.of(report_in(message)) == Case('It answers `"draw"`.', facts, "Return it.")


def test_names_are_blanked_but_the_lessons_own_words_stay():
    censor = Censor(["Max Núñez", "doejane_1234"], "max(rack)")
    case = Case("", (("Line 2, in janes_way", "max(nunez_rack, JANE, myNúñez, 'Max 1234')"),), "")
    assert censor.clean(case, "doejane_1234").facts == (("Line 2, in …_way", "max(…_rack, …, …, '… …')"),)
