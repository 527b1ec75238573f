"""What a student reads."""

import pytest

from cardtable.lessons.catalogue import KIT
from students import Student, answer_cells

OVERWRITES = """
def find_and_replace(new_card, old_card, rack, discard):
    index = rack.index(old_card) if old_card in rack else 0
    discard.append(rack[index])
    rack[index] = new_card
    return discard[-1] == old_card
"""


def test_a_failing_check_shows_one_case_to_try():
    assert Student.of("find_and_replace", OVERWRITES).message("find_and_replace") == (
        "✗ find_and_replace: 3 of 4 points\n"
        "  When the old card is not in the rack, nothing should change.\n"
        "  You can try it  rack = [3, 9, 15, 22, 28, 34, 41, 47, 52, 58]\n"
        "                  discard = [40, 42]\n"
        "                  find_and_replace(50, 99, rack, discard)\n"
        "  Expected rack   [3, 9, 15, 22, 28, 34, 41, 47, 52, 58]\n"
        "  Your rack       [50, 9, 15, 22, 28, 34, 41, 47, 52, 58]\n"
        "  The old card is not in the rack, yet the card at index 0 was overwritten."
    )


def test_the_case_can_be_pasted_into_a_cell():
    student = Student.of("find_and_replace", OVERWRITES)
    student.run(student.judge("find_and_replace").mistake.example)
    assert student.shell.user_ns["rack"] == [50, 9, 15, 22, 28, 34, 41, 47, 52, 58]


def test_an_error_points_at_the_students_own_line_even_if_a_helper_raised_it():
    answer = "def deal_initial_hands(deck):\n    while True:\n        get_top_card(deck)"
    message = Student.of("deal_initial_hands", answer).message("deal_initial_hands")
    assert "Line 3, in deal_initial_hands  get_top_card(deck)" in message
    assert "IndexError: pop from empty list" in message


@pytest.mark.parametrize("exercise", KIT.exercises)
def test_an_untouched_exercise_is_not_started(exercise):
    assert Student.of(exercise, edition="notebooks").message(exercise).startswith(f"○ {exercise}: not started")


def test_a_cell_that_was_never_run_is_told_from_one_with_a_syntax_error():
    student = Student("import cardtable; cardtable.setup('01-racko-lists')")
    assert "Run the cell that holds your answer" in student.message("make_deck")
    student.run("def make_deck():\n    for card in range(1, 61)\n        pass")
    assert "Line 2, in your cell  for card in range(1, 61)" in student.message("make_deck")


def test_the_students_text_stays_text_in_the_page():
    student = Student.of("make_deck", "def make_deck(): return '<img src=x onerror=alert(1)>'")
    student.run("cardtable.check('make_deck', points=2)")
    html = student.output.outputs[0].data["text/html"]
    assert "&lt;img" in html and "<img" not in html
    student.run("cardtable.hint('make_deck')")
    assert "<code>[1, 2, 3]</code>" in student.output.outputs[0].data["text/html"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("check('make_dek', points=1)", 'Did you mean "make_deck"?'),
        ("check('make_deck', points=-1)", "points must be a number"),
        ("check('make_deck', points=float('nan'))", "points must be a number"),
        ("check('make_deck', points=1, tiers={1: 1})", "has no 'tiers'"),
        ("check('strategy_queen_bar', points=1, tiers={500: 12})", "shares of the points"),
        ("check('strategy_queen_bar', points=1, bars={1: 12})", "same keys"),
        ("setup('lesson 1')", "no lesson called"),
        ("measure('poker')", "racko, queen"),
        ("measure('racko', make_deck(), 3)", "no brackets"),
        ("show(rack=None)", "rack is None"),
    ],
)
def test_a_bad_call_names_its_cause(call, cause):
    student = Student.of("make_deck", f"cardtable.{call}")
    assert cause in str(student.last.error_in_exec)


def test_show_call_draws_before_and_after_and_leaves_the_list_alone():
    student = Student.of("get_top_card", "pile = [8, 40, 23]")
    assert student.run("cardtable.show_call(get_top_card, pile)").splitlines() == [
        "get_top_card(pile)",
        "Before pile  [8, 40, 23]",
        "After pile   [8, 40]",
        "Returned     23",
    ]
    assert student.shell.user_ns["pile"] == [8, 40, 23]


def test_measure_plays_the_deals_of_the_check():
    student = Student.of("strategy_racko_wins")
    (tally,) = student.judge("strategy_racko_wins").measured
    wins = tally.split()[2]
    assert f"Won {wins} of 500" in student.run("cardtable.measure('racko', choose_pile, choose_index)")


@pytest.mark.parametrize("broken", ["def make_deck():\nreturn []", "return []"])
def test_an_answer_that_python_now_refuses_is_not_marked_as_it_used_to_be(broken):
    student, right = Student.of("make_deck"), "def make_deck(): return list(range(1, 61))"
    student.run(right, "answer")
    student.run(broken, "another cell")
    assert student.judge("make_deck").share == 1
    student.run(broken, "answer")
    assert "could not read your answer cell" in student.message("make_deck")
    assert "No cell holds" not in student.message("make_deck")
    student.run(right, "answer")
    assert student.judge("make_deck").share == 1


def test_a_variable_of_another_cell_is_pointed_out_but_not_a_constant():
    student = Student.of(
        "get_top_card", "card = 23; LAST = 0", "def get_top_card(pile): return pile.pop() and card"
    )
    assert "`card` is not a parameter, and comes from another cell" in student.message("get_top_card")
    student.run("def get_top_card(pile): return pile.pop(LAST)")
    assert "another cell" not in student.message("get_top_card")


def test_what_a_player_would_miss_is_remarked_on_and_costs_nothing():
    labels = "def print_top_to_bottom(rack):\n    for index in range(9, -1, -1): print('slot', index, rack[index])"
    assert "labels count from 0" in Student.of("print_top_to_bottom", labels).message("print_top_to_bottom")
    (model,) = [cell for cell in answer_cells("02-racko-game") if "def user_play" in cell]
    assert Student.of("user_play").message("user_play") == "✓ user_play: 6 of 6 points"
    message = Student.of("user_play", model.replace("print(", "dict.fromkeys([]) and print(")).message("user_play")
    assert "6 of 6" in message and "never shown the top discard" in message
