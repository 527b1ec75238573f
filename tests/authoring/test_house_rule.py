"""A house rule of the instructor's, by docs/your-own.md: from its file to a mark and a tournament."""

import re
import shutil
from contextlib import closing

import nbformat
import pytest
from nbformat.v4 import new_notebook

from authoring.test_your_own import block, typed
from autograder.course import Course, CourseError
from autograder.grading.run import grade
from autograder.handout.build import build
from autograder.handout.init import make_course
from autograder.lessons.tiers import Level, advise, proposal
from autograder.sandbox.workers import Workers
from autograder.tournament.director import run_tournament
from autograder.tournament.entries import Entries
from autograder.tournament.page import tournament_page
from autograder.tournament.standings import standings
from cardtable.checks.marking import BROKEN_CHECK, judge
from cardtable.contests.queen.house import TWINS
from cardtable.contests.racko.house import RUN
from cardtable.lessons import EXERCISES_VARIABLE
from cardtable.lessons.instructor import Fault, added_by
from cardtable.notebook import kernel
from classes import grades_of, saved, write
from sampling import slow
from students import Student, answer_cells

RULE, MODEL, CHECK = block("has_won=goes_down"), block("(60 - card)"), block('check("racko-down"')
SETUP = 'import cardtable\ncardtable.setup("my-down")'
SCORED = """
from cardtable.authoring import add_house_rule, add_lesson
add_lesson("my-down", given=["card_value"])
add_house_rule("my-down", "queen-kinds", "Each kind of card costs 3.", score=lambda table: 3 * len(set(table)))
"""


def lesson_with(model):
    cells = [typed(SETUP, "Read-only", "setup"), typed(model, "Autograded answer", "answer")]
    cells.append(typed(CHECK, "Autograded tests", "down", 12))
    return new_notebook(cells=cells, metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}})


def added(source):
    return added_by((("down.py", source.encode()),))


@slow
def test_the_page_leads_from_a_rule_to_marks_and_a_tournament(tmp_path, monkeypatch):
    monkeypatch.setenv(EXERCISES_VARIABLE, "")  # which a course sets, and this puts back
    make_course(tmp_path / "cs1")
    course = Course.at(tmp_path / "cs1")
    for lesson in course.lessons():  # or each would be tried by every build
        shutil.rmtree(course.solutions / lesson)
    write(course.exercises, {"down.py": RULE.encode()})
    write(course.solutions, {"my-down/my-down.ipynb": nbformat.writes(lesson_with(MODEL)).encode()})
    with pytest.raises(CourseError, match="`autograder tiers my-down` proposes"):
        build(course)
    tiers = list(advise(course, "my-down", seeds=2))[-1].split("\n")[-1]
    write(course.exercises, {"down.py": RULE.replace("    has_won=", f"{tiers},\n    has_won=").encode()})
    build(course)

    rising = MODEL.replace("60 - card", "card - 1").replace("60 - rack[index]", "rack[index] - 1")
    work = {f"{name}.ipynb": saved(lesson_with(answer)) for name, answer in (("ada", MODEL), ("ben", rising))}
    with closing(Workers(1)) as workers:
        grade(course, [write(tmp_path / "work", work)], None, 3, workers)
        entries = Entries.read(course, "my-down")
        ranking = run_tournament(entries, workers, seed=1, rounds=1)
    assert [row["score"] for row in grades_of(course, "my-down").values()] == ["12", "0"]
    page = tournament_page(entries, ranking, standings(entries, ranking, False))
    assert not ranking.out and "A rack wins if it goes down" in page and "meets the house rule" in page


def test_the_lab_plays_a_score_of_the_instructors(tmp_path, monkeypatch):
    monkeypatch.setenv(EXERCISES_VARIABLE, str(write(tmp_path, {"down.py": SCORED.encode()})))
    student = Student(SETUP, *answer_cells("05-queen-strategy"))
    assert "Mean score 6.75" in student.run('cardtable.measure("queen-kinds", games=60)')
    assert "would have left" in student.run('cardtable.review("queen-kinds", games=20)')
    assert "Hint 3" in student.run('cardtable.hint("queen-kinds")')


def test_a_rule_that_breaks_in_a_game_is_the_checks_fault():
    fragile = RULE.replace(
        "    return rack ==", "    1 / (rack[0] < 55 or rack[1:4] != sorted(rack)[8:5:-1])\n    return rack =="
    )
    fragile = re.sub(r"    example=.*\n", "", fragile)
    Student(MODEL)
    with kernel.open_bench() as bench:
        mistake = judge(bench.run, added(fragile).exercise("racko-down"), 1, {}).mistake
    assert mistake.name == BROKEN_CHECK and "exercises/down.py, line 5: ZeroDivisionError" in str(mistake.facts)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (RULE.replace("return rack", "rack"), "should return True or False, but gives None"),
        (RULE.replace("rack == sorted(rack, reverse=True)", "rack[0] > rack[9]"), "won by the deal"),
        (RULE.replace("sorted(rack,", "sorted(rak,"), "line 5: NameError"),
        (RULE.replace("58, 52", "52, 58"), "should be a rack that wins"),
        (RULE.replace("58, 52", "58"), "ten different cards"),
        (RULE.replace('"racko-down"', '"racko"'), "called 'racko' already"),
        (RULE.replace("has_won=", "score="), "give one function"),
        (RULE.replace("has_won=", "tiers={200: 0.5}, has_won="), "up to 1 for the best"),
        (SCORED.replace("3 * len", "-len"), "whole number from 0 up"),
    ],
    ids=range(9),
)
def test_a_slip_in_a_rule_is_named(source, words):
    with pytest.raises(Fault, match=words):
        added(source)


def test_tiers_are_proposed_only_if_they_tell_the_model_from_the_guided_answer():
    guided, idle = Level(95, 30, 0), Level(0, 4, 0)
    assert proposal(RUN, Level(270, 33, 0), guided, idle) == {235: 1, 200: 0.8, 165: 0.6, 65: 0.25}
    assert proposal(RUN, Level(150, 33, 0), guided, idle) is None
    means = proposal(TWINS, Level(-0.14, 0.07, 0), Level(-1.7, 0.32, 0), Level(-20, 1.5, 0))
    assert means == {0.25: 1, 0.65: 0.8, 1: 0.6, 2.05: 0.25}


def test_no_tier_rewards_idling_under_a_rule_that_turns_the_guided_answer_against_itself():
    guided, idle = Level(-26, 0.4, 0), Level(-8, 1, 0)
    assert max(proposal(TWINS, Level(-1, 0.2, 0), guided, idle)) < 7
    assert proposal(TWINS, Level(-7, 0.8, 0), guided, idle) is None
