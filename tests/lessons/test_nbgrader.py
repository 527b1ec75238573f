"""Every lesson through stock nbgrader and real kernels, from a fresh clone."""

import csv
import re

import nbformat
import pytest
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory

from answers import WRONG
from autograder.course import Course
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.lessons.advice import advice
from cardtable.lessons.catalogue import KIT
from courses import copy_course, run, submit
from sampling import slow, some
from students import (
    LESSON_NAMES,
    answer_cells,
    checks_of,
    defined_in,
    is_answer,
    read_lesson,
    with_answers,
    without_experiments,
)

LESSONS = sorted({"01-racko-lists", "05-queen-strategy", *some(LESSON_NAMES[:-3], 1), *some(LESSON_NAMES[-3:], 1)})
GRADED = [lesson for lesson in LESSONS if any(check.points for check in checks_of(lesson).values())]
# In the other lessons, the muddled notebook has the model's answer to most exercises.
WITH_A_MODEL = sorted({"01-racko-lists", "05-queen-strategy", *some(GRADED, 0)})
MISTAKES = {
    "01-racko-lists": {
        "make_deck": "endless_loop",
        "get_top_card": "leaves_the_card",
        "check_racko": "first_pair_decides",
        "deal_initial_hands": "fills_from_slot_one",
        "find_and_replace": "asks_for_input",
    },
    "02-racko-game": {"refill_deck": "rebinds", "user_play": "discard_stays", "play_racko": "empty_deck"},
    "03-racko-strategy": {"home_index": "off_by_one", "wins_with": "aliasing"},
    "04-queen-game": {"card_value": "compares_text", "find_winners": "misses_a_tie"},
    "05-queen-strategy": {"strategy_queen_bar": "below_the_bar"},
    "06-racko-classes": {
        "pile_pop": "empty_pile",
        "game_take": "returns_nothing",
    },
    "07-your-own-board": {
        "make_card": "number_for_text",
        "make_rack_box": "slot_one_on_top",
        "make_piles": "no_parameter",
        "make_swapper": "late_binding",
        "end_turn": "plays_on",
        "make_game": "same_game",
    },
    "08-testing": {
        "test_card_value": "fails_on_right",
        "test_check_racko": "stops_too_soon",
        "test_find_and_replace": "index_stays_zero",
        "play_low_card": "first_never_scores",
    },
    "09-racko-run": {"wins_run": "only_a_pair", "strategy_run_wins": "below_the_bar"},
    "10-racko-peak": {"wins_peak": "high_at_six", "strategy_peak_wins": "below_the_bar"},
    "11-queen-twins": {"twins_score": "three_cancel", "strategy_twins_mean": "below_the_bar"},
}
NOISE = """
import logging, random, sys, warnings
logging.basicConfig()
random.seed(0)
sum = 0; list = [1]; check = DECK = None
quiet_draw = draw
def draw(discarded):
    print(discarded); print(discarded, file=sys.stderr); warnings.warn(discarded); logging.error(discarded)
    return quiet_draw(discarded)
"""


def wrong_answers(lesson):
    return [next(each for each in WRONG if each[:2] == mistake) for mistake in MISTAKES[lesson].items()]


def muddled(lesson):
    wrong = [answer.source for answer in wrong_answers(lesson)]
    return without_experiments(with_answers(lesson, *answer_cells(lesson), *wrong))


def noisy(lesson):
    notebook = without_experiments(with_answers(lesson, *answer_cells(lesson)))
    next(cell for cell in notebook.cells if is_answer(cell) and "draw" in defined_in(cell.source)).source += NOISE
    return notebook


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = copy_course(tmp_path_factory.mktemp("stock"))
    submit(course, "noisy", "05-queen-strategy", noisy("05-queen-strategy"))
    for lesson in LESSONS:
        submit(course, "untouched", lesson, read_lesson(lesson, "notebooks"))
        if lesson in WITH_A_MODEL:
            submit(course, "model", lesson, read_lesson(lesson))
        if lesson in GRADED:
            submit(course, "muddled", lesson, muddled(lesson))
        run(course, "nbgrader", "autograde", lesson)
    return course


def marks(course, student, lesson):
    with Gradebook(course.db_url) as gradebook:
        grades = gradebook.find_submission_notebook(lesson, lesson, student).grades
        return {grade.name: grade.auto_score for grade in grades if grade.name in checks_of(lesson)}


def full_marks(lesson):
    return {name: check.points for name, check in checks_of(lesson).items()}


def outputs(course, student, lesson):
    notebook = nbformat.read(course.records / "autograded" / student / lesson / f"{lesson}.ipynb", as_version=4)
    return {cell.id: cell.outputs for cell in notebook.cells if cell.cell_type == "code"}


def complaints(course, student, lesson):
    shown = [output for cell in outputs(course, student, lesson).values() for output in cell]
    return [output for output in shown if output.output_type == "error" or output.get("name") == "stderr"]


@pytest.mark.parametrize("lesson", WITH_A_MODEL)
def test_the_solution_gets_full_automatic_marks(graded, lesson):
    assert marks(graded, "model", lesson) == full_marks(lesson)
    assert complaints(graded, "model", lesson) == []
    assert 'ct-failed"' not in str(outputs(graded, "model", lesson))


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_untouched_edition_gets_nothing_and_shows_no_traceback(graded, lesson):
    assert marks(graded, "untouched", lesson) == dict.fromkeys(checks_of(lesson), 0)
    assert complaints(graded, "untouched", lesson) == []


@pytest.mark.parametrize("lesson", GRADED)
def test_wrong_answers_lose_their_own_marks_alone_and_get_their_messages(graded, lesson):
    wrong = wrong_answers(lesson)
    assert marks(graded, "muddled", lesson) == full_marks(lesson) | {each.exercise: each.score for each in wrong}
    for answer in wrong:
        message = outputs(graded, "muddled", lesson)[f"check-{answer.exercise}"][0].data["text/plain"]
        assert advice(KIT.exercises[answer.exercise], answer.mistake) in message


def test_noise_costs_nothing(graded):
    assert marks(graded, "noisy", "05-queen-strategy") == full_marks("05-queen-strategy")


def test_the_kits_own_grader_gives_the_same_marks_cell_for_cell(graded, tmp_path):
    run(graded, "autograder", "grade", graded.records / "submitted", "--records", tmp_path, "--seed", PRACTICE_SEED)
    stock, ours = (every_mark(course) for course in (graded, Course.at(graded.root, tmp_path)))
    assert ours == stock and len(stock) > 10 * len(LESSONS)


def every_mark(course):
    with Gradebook(course.db_url) as gradebook:
        handed_in = [each for lesson in LESSONS for each in gradebook.notebook_submissions(lesson, lesson)]
        return {
            (each.student.id, each.name, grade.name): grade.auto_score
            for each in handed_in
            for grade in each.grades
        }


def test_feedback_holds_the_messages(graded):
    run(graded, "nbgrader", "generate_feedback", "01-racko-lists", "--student", "muddled")
    page = graded.records / "feedback" / "muddled" / "01-racko-lists" / "01-racko-lists.html"
    assert "The card is still on its pile." in page.read_text(encoding="utf-8")


def test_export_holds_the_marks(graded, tmp_path):
    run(graded, "nbgrader", "export", "--to", tmp_path / "grades.csv")
    rows = csv.DictReader((tmp_path / "grades.csv").read_text().splitlines())
    scores = {(row["student_id"], row["assignment"]): float(row["score"]) for row in rows}
    assert scores["model", "01-racko-lists"] == 20
    assert scores["muddled", "05-queen-strategy"] == pytest.approx(7.6)


def test_generate_assignment_gives_the_committed_edition(course):
    released = course.notebooks / "05-queen-strategy" / "05-queen-strategy.ipynb"
    committed = released.read_text(encoding="utf-8")
    released.write_text("stale")
    run(course, "nbgrader", "generate_assignment", "05-queen-strategy")
    assert released.read_text(encoding="utf-8") == committed


@slow
def test_validate_tells_the_solution_from_the_untouched_edition(course):
    lesson = "01-racko-lists/01-racko-lists.ipynb"
    assert "Success" in run(course, "nbgrader", "validate", course.solutions / lesson)
    assert "VALIDATION FAILED ON 8 CELL(S)" in run(course, "nbgrader", "validate", course.notebooks / lesson)


@pytest.mark.parametrize("inside", [True, False])
def test_the_records_folder_may_have_any_name(course, tmp_path, monkeypatch, inside):
    records = (course.root if inside else tmp_path) / "CS1 (fall) +\\d"
    monkeypatch.setenv("CARDTABLE_RECORDS", str(records))
    folders = CourseDirectory(config=Course.at(course.root).folders())
    pattern = folders.format_path(folders.submitted_directory, "(?P<student>.*)", "01", escape=True)
    assert re.match(pattern, str(records / "submitted" / "ana" / "01"))["student"] == "ana"
