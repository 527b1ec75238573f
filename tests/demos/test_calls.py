"""What the demos call: positions whose answer is known, pictures of lists, and bad input."""

import re
import sys
from statistics import fmean

import pytest

from cardtable import demos
from cardtable.contests.dilemma import average, lead
from cardtable.contests.queen.dilemma import QueenDilemma
from cardtable.contests.racko.dilemma import RackoDilemma
from cardtable.games.queen.cards import CARDS, VALUES
from students import Student

RACK = [3, 9, 15, 20, 60, 31, 41, 47, 52, 58]  # any card from 21 to 30 wins, in slot 5
TABLE = ["Q", "Q", "K", "Q"]


def results(dilemma, choice, games=500):
    return [dilemma.play(choice, seed) for seed in range(games)]


def test_a_winning_discard_takes_one_turn_and_a_draw_wins_as_often_as_the_unseen_cards_allow():
    dilemma = RackoDilemma(RACK, 25, None)
    assert set(results(dilemma, 5, 20)) == {1}
    assert min(results(dilemma, 4, 20)) > 1
    assert fmean(turns == 1 for turns in results(dilemma, "draw", 1000)) == pytest.approx(9 / 49, abs=0.025)


def test_the_last_turn_of_worthless_queen_scores_as_worked_out_by_hand():
    dilemma = QueenDilemma(TABLE, "6", deck=1)
    take, draw = results(dilemma, 3), results(dilemma, "draw")
    unseen = (sum(VALUES[card] for card in CARDS) - 13 - 6) / 47  # whatever is drawn replaces the King
    assert set(take) == {6}
    assert average(draw).covers(unseen) and lead(take, draw).covers(unseen - 6)


def test_an_unseen_card_of_the_table_is_dealt_afresh_for_each_game():
    scores = results(QueenDilemma(["K", "Q", "Q", "?"], "Q", deck=1), 1)
    assert set(scores) == set(VALUES.values())


def test_nineteen_intervals_in_twenty_cover_the_true_lead():
    dilemma, truth = QueenDilemma(TABLE, "6", deck=1), (sum(VALUES[card] for card in CARDS) - 19) / 47 - 6
    draws = results(dilemma, "draw", 20_000)
    covered = [lead([6] * 50, draws[start : start + 50]).covers(truth) for start in range(0, len(draws), 50)]
    assert 0.92 <= fmean(covered) <= 0.99


def test_the_answer_to_a_vote_waits_behind_its_button():
    student = Student("from cardtable import demos")
    student.run(f'demos.vote("queen", {TABLE}, "A", ["draw", 3], deck=1, games=200)')
    question, answer = (output.data["text/html"] for output in student.output.outputs)
    assert "Take the A, drop card 3" in question and "better" not in question
    assert re.search(r'<details class="ct-film">.*B is better.*</details>', answer, re.S)


def test_lists_are_drawn_once_with_all_their_names():
    student = Student("from cardtable import demos", "left_over = [1]", *["demos.projector(draw_lists=True)"] * 2)
    assert student.run("a = [1, 2]\nb = a\nc = [1, 2]") == "a and b  [1, 2]\nc        [1, 2]"
    assert student.run("b[0] = '<b>'\ncard = c.pop()") == 'a and b  ["<b>", 2]\nc        [1]\ncard     2'
    (picture,) = (output.data["text/html"] for output in student.output.outputs)
    assert re.findall(r'ct-marked">(.*?)<', picture) == ["&lt;b&gt;"]
    assert student.run("del a, b, c\nrows = [[]] * 2") == "rows[0] and rows[1]  []"
    assert "rows[0]" not in student.run("rows = [")
    assert "rows" not in student.run("demos.projector()") + student.run("rows.pop();")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: demos.vote("rako", RACK, 25, [5, 6]), 'Did you mean "racko"'),
        (lambda: demos.vote("racko", RACK[1:], 25, [5, 6]), "rack must be a list of 10 cards"),
        (lambda: demos.vote("racko", RACK, 61, [5, 6]), "61 is not a card"),
        (lambda: demos.vote("racko", ["?", *RACK[1:]], 25, [5, 6]), "is not a card"),
        (lambda: demos.vote("racko", RACK, 20, [5, 6]), "20 is there 2 times"),
        (lambda: demos.vote("racko", sorted(RACK), 25, [5, 6]), "has won already"),
        (lambda: demos.vote("racko", RACK, 25, [0, "draw"]), "a slot from 1 to 10"),
        (lambda: demos.vote("racko", RACK, 25, [5, 5]), "two different ones"),
        (lambda: demos.vote("racko", RACK, 25, [5, 6], games=10**9), "from 200 to 20000"),
        (lambda: demos.vote("queen", TABLE, 6, [3, "draw"]), "Cards are text"),
        (lambda: demos.vote("queen", TABLE, "6", [5, "draw"]), "a position from 1 to 4"),
        (lambda: demos.vote("queen", TABLE, "6", [3, "draw"], deck=0), "from 1 to 43"),
        (lambda: demos.histogram("Pushy"), 'Did you mean "Pusher"'),
        (lambda: demos.histogram("Pusher", seed="2"), "seed must be a whole number"),
        (lambda: demos.survivors(99.6), "from 0 to 1, such as 0.996"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "ending"),
    [
        (f'vote("queen", {TABLE}, "A", ["draw", 3], deck=1, games=200)', "B is better"),
        ('histogram("Pusher", seed=2)', "Pusher fails"),
        ("survivors(1)", "100 of 100 are still in"),
    ],
)
def test_without_matplotlib_a_demo_has_simple_bars(call, ending, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    student = Student("from cardtable import demos")
    assert ending in student.run(f"demos.{call}")
    assert "image/svg+xml" in student.output.outputs[-1].data["text/html"]
