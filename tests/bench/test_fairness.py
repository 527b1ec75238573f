"""A mark depends on the answer, and not on what else the student has done in the notebook."""

import random
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.lessons.catalogue import KIT
from cardtable.notebook import kernel
from sampling import EVERY_CASE, some
from students import Student, answer_cells

QUEEN = "strategy_queen_bar"


def with_first_line(line):
    """Lesson 05's model answer, with one more line at the top of switchCard."""
    model = answer_cells("05-queen-strategy")[-1]
    assert "    value = card_value(hand)\n" in model
    return model.replace("    value = card_value(hand)\n", f"    {line}\n    value = card_value(hand)\n")


@pytest.fixture(scope="module")
def model_result():
    return Student.of(QUEEN).judge(QUEEN)


@pytest.mark.parametrize(
    "line",
    [
        "print(hand); print(hand, file=sys.stderr); display(hand)",
        "warnings.warn(hand); logging.error(hand)",
        "random.seed(7); seed(7); random.random()",
        "time.sleep(5); sleep(5)",
    ],
)
def test_noise_changes_nothing_and_is_not_shown(line, model_result):
    imports = "import logging, sys, time, warnings; from time import sleep; from random import seed"
    student = Student.of(QUEEN, imports, with_first_line(line))
    assert student.judge(QUEEN) == model_result
    student.run(f"cardtable.check({QUEEN!r}, points=12)")
    assert (student.output.stderr, repr(student.last.result)) == ("", "12.0")
    assert student.output.stdout.count("\n") <= 1 and len(student.output.outputs) <= 2


@pytest.mark.parametrize("exercise", ["shuffle", "check_racko", "table_score", QUEEN])
def test_reused_names_change_nothing(exercise):
    reuse = "sum = len = max = 0; list = range = [1]; DECK = check = known = draw = 5; from random import random"
    assert Student.of(exercise, reuse).judge(exercise).share == 1


def test_each_game_starts_from_the_memory_that_the_answer_cell_left(model_result):
    student = Student.of(QUEEN, "for place in range(1, 5): switchCard(place, 'Q')")
    assert student.judge(QUEEN) == model_result
    assert student.shell.user_ns["known"] == [0, 0, 0, 0]


def test_memory_in_a_default_argument_is_fresh_too():
    answer = "def draw(discarded, turns=[]):\n    turns.append(1)\n    return 'draw' if len(turns) < 50 else None"
    assert Student.of(QUEEN, answer).judge("strategy_queen_legal").share == 1


def test_a_number_tuned_in_a_later_cell_counts():
    student = Student.of("make_deck", "LAST = 59\ndef make_deck(): return list(range(1, LAST + 1))")
    assert student.judge("make_deck").score == 0
    student.run("LAST = 60")
    assert student.judge("make_deck").score == 2


def test_a_check_puts_everything_back():
    student = Student.of("shuffle")
    before = random.getstate(), random.seed, time.sleep, input
    student.judge("shuffle")
    assert (random.getstate(), random.seed, time.sleep, input) == before


@pytest.mark.parametrize("helper", ["return pile[0]", "raise NotImplementedError()", "while True: pass"])
def test_a_wrong_helper_costs_its_marks_once(helper):
    student = Student.of("get_top_card", f"def get_top_card(pile):\n    {helper}")
    assert student.judge("get_top_card").score == 0
    assert student.judge("deal_initial_hands").share == 1


def test_an_answer_may_rely_on_something_extra_in_the_students_own_helper():
    helper = "def add_card_to_discard(card, discard):\n    discard.append(card)\n    return True"
    answer = """
def find_and_replace(new, old, rack, discard):
    if old not in rack:
        return False
    rack[rack.index(old)] = new
    return add_card_to_discard(old, discard)
"""
    assert Student.of("find_and_replace", helper, answer).judge("find_and_replace").share == 1


def test_a_helper_answers_to_the_students_own_parameter_names():
    helper = "def get_top_card(stack): return stack[0]"
    answer = answer_cells("01-racko-lists")[6].replace("get_top_card(deck)", "get_top_card(stack=deck)")
    assert Student.of("deal_initial_hands", helper, answer).judge("deal_initial_hands").share == 1


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True:\n        try:\n            while True: print('x' * 1000)\n        except: pass",
        "try:\n        while True: pass\n    except: return list(range(1, 61))",
        "deck = [1]\n    for card in deck: deck.append(card)",
        "return [card for card in __import__('itertools').count() if card < 0]",
        "try: return make_deck()\n    except: return make_deck()",
        "while True: sum(range(10**6))",
    ],
)
def test_an_endless_loop_is_stopped(body):
    result = Student.of("make_deck", f"def make_deck():\n    {body}").judge("make_deck")
    assert (result.score, result.mistake.name) == (0, "endless_loop")


def test_an_answer_that_was_run_before_the_setup_is_guarded_too():
    student = Student("def make_deck():\n    while True: pass", "def get_top_card(pile): return pile.pop()")
    assert "Line 2, in make_deck" in student.run("import cardtable; cardtable.check('make_deck', points=2)")
    assert student.judge("get_top_card").share == 1


def test_an_endless_loop_in_an_ordinary_cell_is_stopped(monkeypatch):
    monkeypatch.setattr(kernel, "CELL_SECONDS", 0.2)
    student = Student.of("make_deck")
    shown = student.run("count = 0\nwhile True:\n    try: count += 1\n    except: pass")
    assert "endless loop" in shown and "line 2:  while True:" in shown
    busy = "import time\nend = time.process_time() + 0.8\nwhile time.process_time() < end: pass\nprint('done')"
    assert student.run(f"cardtable.allow_seconds(60)\n{busy}") == "done"


def test_a_check_that_runs_out_of_time_still_ends_in_a_mark():
    result = Student.of(QUEEN).judge(QUEEN, seconds=0)
    assert (result.score, result.mistake.name) == (0, "too_slow")


def test_one_bad_game_costs_little():
    once = "if tableCardNr == 1 and random.random() < 0.0002: return None"
    result = Student.of(QUEEN, with_first_line(once)).judge(QUEEN)
    assert dict(result.mistake.facts)["Games within the bar"] in ("499 of 500", "498 of 500", "497 of 500")
    assert result.score == 10.8


def test_the_bars_in_the_check_cell_are_the_ones_that_count():
    student = Student.of(QUEEN)
    student.run(f"cardtable.check({QUEEN!r}, points=10, bars={{1: 6, 2: 6, 3: 6}}, tiers={{500: 1, 300: 0.25}})")
    assert repr(student.last.result) == "2.5"


NONSENSE = st.recursive(
    st.sampled_from(["None", "True", "0", "47", "10**5000", "1.5", "'draw'", "'Q'", "{}", "print", "loop", "args"]),
    lambda inner: st.lists(inner, max_size=11).map(lambda items: f"[{', '.join(items)}]"),
    max_leaves=11,
)


@pytest.mark.parametrize("exercise", some(KIT.exercises, 25))
@settings(max_examples=12 if EVERY_CASE else 4)
@given(result=NONSENSE, contents=st.lists(NONSENSE, max_size=11), which=st.integers(0, 4))
def test_any_nonsense_ends_in_a_mark_and_a_message(exercise, result, contents, which):
    body = f"""(*args):
    loop = []; loop.append(loop)
    for arg in args[{which}:][:1]:
        if isinstance(arg, list): arg[:] = [{", ".join(contents)}]
    return {result}"""
    answers = [f"def {function.names[0]}{body}" for function in KIT.exercises[exercise].functions]
    assert exercise in Student("import cardtable; cardtable.setup('01-racko-lists')", *answers).message(exercise)
