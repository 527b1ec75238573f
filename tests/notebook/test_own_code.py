"""What a check, `measure` and the table see of a notebook, and how they explain a difference between them."""

import gc

import pytest

from cardtable.notebook import kernel
from students import Student, answer_cells

RACKO, QUEEN = "strategy_racko_wins", "strategy_queen_bar"
ALIASES = "def wins_with(rack, index, card):\n    pretend = rack\n    pretend[index] = card\n    return check_racko(pretend)"
LOOKS_BEHIND = "def worst_ahead(known, position):\n    return max(known[:position])"


def check(student, exercise):
    return student.run(f"cardtable.check({exercise!r}, points=2)").partition("\n\n\n")[2]


def test_mended_code_is_never_accused_whenever_the_collector_runs():
    student = Student.of(QUEEN, "def draw(discarded): return None")
    assert "The games stopped" in student.run("cardtable.measure('queen')")
    student.run(answer_cells("05-queen-strategy")[-1].replace("    value =", "    gc.collect(0); value ="))
    student.shell.user_ns["gc"] = gc
    assert "Over the bar in 0 of 40" in student.run("cardtable.measure('queen', games=40)")


@pytest.mark.parametrize(
    "trick",
    [
        "import sys, cardtable.lessons.racko_lists.helpers as h; globals().update(h.STAND_INS)",
        "cardtable.setup('02-racko-game')",
        "from cardtable.games.racko.cards import CARDS\ndef make_deck(): return list(CARDS)",
        "from cardtable.lessons.racko_lists.helpers import *\nkit = STAND_INS\nmake_deck = kit['make_deck']",
    ],
)
def test_the_kits_own_code_earns_nothing_on_the_screen_either(trick):
    student = Student("import cardtable; cardtable.setup('01-racko-lists')", trick)
    assert student.judge("make_deck").mistake.name == "uses_the_kit"


@pytest.mark.parametrize(
    "innocent",
    [
        "from cardtable.games.racko.bots import Finisher as deck, Idler as card",
        "def make_deck():\n    if False: cardtable.shwo([])\n    cardtable.show([1])\n    return list(range(1, 61))",
    ],
)
def test_right_code_is_not_accused(innocent):
    assert Student.of("make_deck", innocent).judge("make_deck").share == 1


def test_what_a_lesson_gives_may_be_used_under_any_name():
    deck = "import functools\ntake = get_top_card\n@functools.wraps(take)\ndef top(pile): return take(pile)\n"
    answer = "def does_user_begin(deck): return top(deck[:]) < top(deck[:-1])"
    assert Student.of("does_user_begin", deck + answer).judge("does_user_begin").share == 1
    better = "usual = Computer().pick_index\nclass BetterComputer(Computer):\n    def pick_index(self, *seen): return usual(*seen)"
    assert Student.of("computer_extra", better).judge("computer_extra").mistake.name == "no_extra_credit"


@pytest.mark.parametrize(
    ("exercise", "game", "helper", "name", "functions"),
    [
        (RACKO, "racko", ALIASES, "wins_with", "choose_pile, choose_index"),
        (QUEEN, "queen", LOOKS_BEHIND, "worst_ahead", "draw, switchCard"),
    ],
)
def test_a_faulty_helper_is_named_wherever_it_makes_a_difference(exercise, game, helper, name, functions):
    student = Student.of(exercise, helper)
    shown = check(student, exercise)
    assert (
        shown.startswith("✓") and f"Your own `{name}` is not right yet, so this check used a working one" in shown
    )
    for call in (f"measure({game!r}, games=20)", f"play({game!r}, {functions})", f"watch({game!r}, {functions})"):
        assert f"Mend {name} first" in student.run(f"cardtable.{call}")
    assert "Mend" not in Student.of(exercise).run(f"cardtable.measure({game!r}, games=20)")


def test_two_answers_that_pass_apart_but_not_together_are_pointed_out():
    fancy = answer_cells("07-your-own-board")[0].replace("str(card)", '"♠ " + str(card)')
    student = Student.of("make_swapper", fancy)
    assert check(student, "make_card").startswith("✓")
    shown = check(student, "make_swapper")
    assert "but not with yours" in shown and "ValueError" in shown


def test_the_board_names_a_faulty_helper():
    student = Student.of("make_swapper", "def make_card(*args): return widgets.Button()")
    assert "Mend make_card first" in student.run("cardtable.show_board(make_swapper, list(range(1, 11)))")


def test_a_pass_within_luck_is_told_so_and_a_safe_one_is_not():
    student = Student.of(RACKO)
    assert "may be luck" in student.run(f"cardtable.check({RACKO!r}, points=9, tiers={{300: 1}})")
    assert "luck" not in check(student, RACKO)
    assert "may be luck" in check(Student.of(QUEEN), QUEEN)


def test_part_marks_and_the_total_say_that_other_deals_may_change_them():
    student = Student.of(RACKO)
    assert "other deals" in student.run(f"cardtable.check({RACKO!r}, points=9, tiers={{500: 1, 9: 0.5}})")
    assert f"`{RACKO}` on other deals" in student.run("cardtable.total()")


def test_a_function_that_is_deleted_from_its_cell_is_not_called():
    strategy = "def draw(discarded): return 'draw'\ndef switchCard(place, hand): return False\n"
    student = Student("import cardtable; cardtable.setup('05-queen-strategy')")
    student.run(strategy + "def new_game(): 1 / 0", cell_id="answer")
    assert student.judge("strategy_queen_legal").mistake.name == "ZeroDivisionError"
    student.run(strategy, cell_id="answer")
    assert student.judge("strategy_queen_legal").share == 1
    assert "new_game" in student.shell.user_ns


def test_a_helper_that_no_cell_holds_is_named():
    student = Student.of("make_deck", "def make_deck(): return cards()")
    student.run("def cards(): return list(range(1, 61))", cell_id="scratch")
    assert student.judge("make_deck").share == 1
    student.run("print('something else')", cell_id="scratch")
    assert "No cell holds `cards` any more" in student.message("make_deck")


def test_a_twin_is_named_and_the_answer_counts_again_once_it_is_deleted():
    student = Student.of("get_top_card")
    student.run("def get_top_card(pile): return pile.pop()", cell_id="answer")
    student.run("def get_top_card(pile): return pile[-1]", cell_id="twin")
    assert "defined `get_top_card` twice" in check(student, "get_top_card")
    student.shell.parent_header = {"metadata": {"deletedCells": ["twin"]}}
    assert check(student, "get_top_card") == check(Student.of("get_top_card"), "get_top_card")


def test_a_captured_cell_keeps_its_functions():
    student = Student.of("get_top_card")
    for magic in ("", "%%capture\n", "%%time\n"):
        student.run(f"{magic}def get_top_card(pile): return pile.pop()", cell_id="answer")
        assert student.judge("get_top_card").share == 1


def test_show_call_never_runs_code_that_its_cell_has_lost():
    student = Student("import cardtable; cardtable.setup('01-racko-lists')")
    student.run("def get_top_card(pile):\n    return pile[99]", cell_id="answer")
    student.run("def get_top_card(pile):\nreturn pile.pop()", cell_id="answer")
    shown = student.run("cardtable.show_call(get_top_card, [1, 2])")
    assert "could not read" in shown and "IndexError" not in shown


def test_a_very_deep_expression_leaves_the_guard_in_place():
    student = Student.of("make_deck", f"def unused():\n    return {'+'.join('1' * 400)}")
    assert kernel.history() in student.shell.ast_transformers


def test_numpys_generator_gives_the_same_games_and_is_left_as_it_was():
    answer = "import numpy as np\ndef draw(card): return 'draw'\ndef switchCard(place, hand): return bool(np.random.rand() < 0.5)"
    student = Student.of(QUEEN, answer, "np.random.seed(5)")
    first = student.run("cardtable.measure('queen', games=40)")
    assert student.run("print(np.random.rand())") == student.run("np.random.seed(5); print(np.random.rand())")
    assert student.run("cardtable.measure('queen', games=40)") == first
