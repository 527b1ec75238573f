"""A student's own classes: under a check, in pictures, at the table and in the grader."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from answers import WRONG
from cardtable.games import racko
from cardtable.games.racko.bots import HomeSlot
from cardtable.lessons.catalogue import KIT
from classes import cell_of, lost, marked, solved, with_cell
from sampling import EVERY_CASE
from students import Student, answer_cells, checks_of
from tables import click, passing, play_out, table_from, trouble_at, words_of

LESSON = "06-racko-classes"
PILE, RACK, GAME, _ = answer_cells(LESSON)
BLANK_PILE, BLANK_RACK, *_ = answer_cells(LESSON, "notebooks")
GAME_CHECKS = [exercise.name for exercise in KIT.lessons[LESSON].exercises if exercise.name.startswith("game_")]


def slip(exercise, mistake):
    return next(answer.source for answer in WRONG if answer[:2] == (exercise, mistake))


@pytest.mark.parametrize("parts", [[BLANK_PILE, BLANK_RACK], [slip("pile_push", "cycle")], ["del Pile, Rack"]])
def test_the_games_methods_earn_their_marks_whatever_the_pile_and_the_rack_are_like(parts):
    student = Student.of("game_deal", *parts)
    assert [student.judge(name).share for name in GAME_CHECKS] == [1] * 4
    assert student.judge("same_games").share == 0


def test_a_check_draws_the_chain_and_its_lines_can_be_pasted():
    student = Student.of("pile_push", slip("pile_push", "cycle"))
    assert student.message("pile_push").splitlines()[2:6] == [
        "  You can try it      pile = Pile([23, 40, 8])",
        "                      pile.push(7)",
        "  Expected pile.head  7 → 23 → 40 → 8 → None",
        "  Your pile.head      7 → back to the 7",
    ]
    student.run(student.judge("pile_push").mistake.example)
    assert student.run("print(pile.head.next is pile.head)") == "True"


def test_a_method_cannot_reach_the_checks_pile_by_a_global_name():
    student = Student.of("pile_push", PILE.replace("self.head = Node", "pile.head = Node"), "pile = Pile([1])")
    assert student.judge("pile_push").mistake.name == "head_stays"
    assert student.run("print(pile.cards())") == "[1]"


def test_a_syntax_error_in_a_class_is_named():
    student = Student.of("pile_pop", PILE.replace("def pop(self):", "def pop(self)"), edition="notebooks")
    assert "in your cell  def pop(self)" in student.message("pile_pop")


def test_methods_get_the_kits_helpers_and_a_fresh_memory():
    answer = """
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

asked = []
Choice = Enum("Choice", {"DRAW": "draw"})

class Seen(NamedTuple):
    card: str

@dataclass
class Base:
    turns: int = 0

    def value(self, card):
        return card_value(card)

class Brain(Base):
    __slots__ = ("unused",)
    thoughts = []

    def value(self, card):
        asked.append(Seen(card).card), self.thoughts.append(card)
        self.turns += 1
        return super().value(card)

    @property
    def is_fresh(self):
        return len(asked) == len(self.thoughts) == self.turns < 50

    @staticmethod
    def pile():
        return Choice.DRAW.value

brain = Brain()

def card_value(card):
    raise ValueError

def draw(discarded):
    brain.value(discarded)
    return Brain.pile() if brain.is_fresh and isinstance(brain, Base) else None

def switchCard(tableCardNr, hand):
    return False
"""
    student = Student.of("strategy_queen_legal", answer)
    assert student.judge("strategy_queen_legal").share == 1
    assert student.run("print(asked, Brain.thoughts, brain.turns)") == "[] [] 0"


NONSENSE = st.sampled_from(
    [
        "None",
        "7",
        "'x'",
        "[]",
        "[None]",
        "self",
        "loop",
        "Node(Node(1), 2)",
        "Pile()",
        "[Rack(), 5]",
        "link([1] * 999)",
    ]
)
ATTRIBUTES = ["head", "size", "slots", "deck", "discard", "racks", "turn", "hand", "winner"]
METHODS = "push pop cards move_rest_to add replace has_racko deal take place end_turn pick_index".split()  # noqa: SIM905


@settings(max_examples=25 if EVERY_CASE else 3)
@given(result=NONSENSE, changes=st.dictionaries(st.sampled_from(ATTRIBUTES), NONSENSE, max_size=3))
def test_any_nonsense_in_a_method_ends_in_a_mark_and_a_message(result, changes):
    nonsense = f"""
def nonsense(self, *args):
    loop = Node(1); loop.next = loop
    vars(self).update({", ".join(f"{name}={value}" for name, value in changes.items())})
    return {result}
for kind in (Pile, Rack, RackoGame, BetterComputer):
    for name in set({METHODS}) & set(vars(kind)): setattr(kind, name, nonsense)
"""
    student = Student.of("pile_push", nonsense)
    for name in [*checks_of(LESSON)][:-1]:
        assert student.message(name).startswith(f"✗ {name}")


@pytest.mark.parametrize(
    ("exercise", "mistake", "call", "after"),
    [
        (
            "pile_push",
            "lost_head",
            "push, 7",
            ["After pile.head   7 → None, size 4", "After let go      23, 40, 8"],
        ),
        ("pile_push", "cycle", "push, 7", ["After pile.head   7 → back to the 7, size 4"]),
        ("pile_pop", "stale_size", "pop", ["After pile.head   40 → 8 → None, size 3"]),
        (
            "pile_move_rest",
            "shared_nodes",
            "move_rest_to, deck",
            ["After pile.head   23 → 40 → 8 → None, size 1, deck.head (size 2) is at the 40"],
        ),
    ],
)
def test_a_picture_shows_the_slip_and_leaves_the_pile_alone(exercise, mistake, call, after):
    student = Student.of(exercise, slip(exercise, mistake), "pile = Pile([23, 40, 8]); deck = Pile()")
    lines = student.run(f"cardtable.show_call(pile.{call})").splitlines()
    assert "Before pile.head  23 → 40 → 8 → None, size 3" in lines and set(after) <= set(lines)
    assert student.run("print(pile.cards(), deck.size)") == "[23, 40, 8] 0"


def test_a_picture_of_a_method_draws_the_lists_that_it_is_given():
    student = Student.of("pile_cards", "class Dealer:\n    def burn(self, deck): return deck.pop(int(input()))")
    assert "After deck   [1, 3]" in student.run("cardtable.show_call(Dealer().burn, [1, 2, 3], typed=['1'])")


def test_a_picture_stops_an_endless_walk_and_keeps_text_as_text():
    student = Student.of("pile_cards", "pile = Pile(['<b>']); pile.head.next = pile.head")
    assert "for ever" in student.run("cardtable.show_call(pile.cards)")
    student.run("cardtable.show(pile=pile)")
    assert "<b>" not in student.output.outputs[0].data["text/html"]


def test_the_table_runs_on_the_students_classes(monkeypatch):
    student = Student.of(
        "same_games", GAME.replace("self.hand = source.pop()", "self.hand = source.pop(); count()")
    )
    takes = []  # among the notebook's own names, it would be copied
    monkeypatch.setattr("builtins.count", lambda: takes.append(1), raising=False)
    table = table_from(student, "play('racko', RackoGame, seed=1)")
    play_out(table, passing)
    assert table.live.game.over and not trouble_at(table)
    assert len(takes) == len(table.live.game.moves)


def test_the_table_stops_where_a_card_goes_astray_and_goes_on_once_that_is_mended():
    student = Student.of("same_games", slip("game_take", "only_peeks"))
    table = table_from(student, "play('racko', RackoGame, seed=1)")
    play_out(table, passing)
    assert 'On turn 1 game.take("draw")' in trouble_at(table) and "Expected game.deck.head" in trouble_at(table)
    student.run(GAME)
    click(table, "again")
    assert words_of(table) and not trouble_at(table)


def test_a_class_of_computer_can_be_played_against_and_watched():
    student = Student.of("same_games", slip("computer_extra", "no_extra_credit"))
    watched = table_from(student, "watch('racko', BetterComputer, seed=4)")
    assert watched.live.record() == racko.play([HomeSlot(), HomeSlot()], 4)
    for call in ("RackoGame, BetterComputer", "BetterComputer"):
        table = table_from(student, f"play('racko', {call}, seed=4)")
        play_out(table, passing)
        assert table.live.record().players[0] == "Your strategy" and table.live.game.winner == 0


def test_a_class_that_is_still_blank_never_overrides_the_students_copy_of_it():
    notebook = with_cell(solved(LESSON, slip("pile_push", "stale_size")), RACK)
    cell_of(notebook, "answer-Rack").source = BLANK_RACK
    assert lost(marked(notebook, LESSON)) == {"pile_push": "stale_size", "same_games": "stale_size"}
