"""A student's strategy, and their game loop, at the table."""

import random
import threading
from contextlib import contextmanager

import pytest

from cardtable.games import queen, racko
from cardtable.games.queen.bots import Remember
from cardtable.games.racko.bots import Finisher, HomeSlot
from cardtable.games.racko.cards import home
from cardtable.notebook.kernel import between_cells
from students import Student, answer_cells
from tables import click, faces, passing, play_out, scene_of, table_from, trouble_at, words_of

AGAINST = "play('racko', choose_pile, choose_index, seed=1)"
OWN_GAME = "play('racko', play_racko, seed=1)"
MODEL_GAME = answer_cells("02-racko-game")[-1]


def test_a_watched_strategy_plays_as_the_bot_that_it_equals():
    table = table_from(Student.of("strategy_racko_wins"), "watch('racko', choose_pile, choose_index, seed=4)")
    assert table.live.record() == racko.play([HomeSlot(), Finisher()], 4)
    assert table.page["reel"]["at"] == 0


def test_each_seat_has_a_memory_of_its_own_and_the_notebooks_is_left_alone():
    student = Student.of("strategy_queen_bar")
    own = table_from(student, "play('queen', draw, switchCard, opponents=3, seed=5)")
    other = table_from(student, "watch('queen', draw, switchCard, seed=5)")
    bots = table_from(student, "play('queen', opponents=3, seed=5)")
    play_out(own), play_out(bots)
    assert own.live.record() == bots.live.record()
    assert other.live.record() == queen.play([Remember(), Remember()], 5)
    assert student.shell.user_ns["known"] == [14] * 4


def test_a_random_strategy_gets_new_numbers_each_turn_and_leaves_the_notebooks_alone():
    student = Student.of("strategy_racko_wins", "def choose_index(rack, card): return random.randint(0, 9)")
    table = table_from(student, AGAINST)
    state = random.getstate()
    play_out(table, passing)
    assert len({move.place for move in table.live.game.moves if move.seat == 0}) == 10
    assert random.getstate() == state


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("return rack[10]", "Line 2, in choose_index return rack[10]", "IndexError"),
        ("while True:\n        try: pass\n        except: pass", "Line 2, in choose_index while True:", "for ever"),
        ("if card > 0:\n        return 10\n    return 0", "Line 3, in choose_index return 10", "no index 10"),
        ("return int(input())", "Line 2, in choose_index", "called input()"),
        ("return '<b>'", "Line 2, in choose_index return '<b>'", 'Your result "<b>"'),
    ],
)
@pytest.mark.parametrize("call", ["play", "watch"])
def test_a_broken_strategy_is_named_with_its_line_and_can_be_mended(call, body, line, cause):
    draws = "def choose_pile(rack, discarded): return 'draw'"
    student = Student.of("strategy_racko_wins", draws, f"def choose_index(rack, card):\n    {body}")
    table = table_from(student, f"{call}('racko', choose_pile, choose_index, seed=1)")
    play_out(table, passing)
    assert line in trouble_at(table) and cause in trouble_at(table)
    assert "<b>" not in scene_of(table)["trouble"] and "again" in table.page["tools"]
    student.run(answer_cells("03-racko-strategy")[-1])
    click(table, "again")
    play_out(table, passing)
    assert table.live.game.winner is not None and not trouble_at(table)


@pytest.mark.parametrize(
    ("exercise", "call"),
    [
        ("strategy_racko_wins", AGAINST),
        ("play_racko", OWN_GAME),
        ("strategy_queen_bar", "watch('queen', draw, switchCard)"),
    ],
)
def test_an_untouched_answer_is_not_started(exercise, call):
    table = table_from(Student.of(exercise, edition="notebooks"), call)
    play_out(table, passing)
    assert trouble_at(table).startswith("○ Not started")


def test_a_click_waits_for_a_running_cell(monkeypatch):
    student = Student.of("strategy_queen_bar")
    table = table_from(student, "play('queen', draw, switchCard)")
    click(table, "answer", "draw")
    settled = threading.Event()  # the click is waiting, or else is over

    @contextmanager
    def watched(shell):
        lock = between_cells(shell)
        if not lock.acquire(blocking=False):
            settled.set()
            lock.acquire()
        yield
        lock.release()

    monkeypatch.setattr("cardtable.table.student_code.between_cells", watched)
    clicking = threading.Thread(target=lambda: (click(table, "answer", "stop"), settled.set()))
    student.shell.user_ns.update(clicking=clicking, settled=settled, moves=table.live.game.moves)
    assert student.run("clicking.start(); assert settled.wait(600); print(len(moves))") in ("0", "1")
    clicking.join()
    assert len(table.live.game.moves) == 2


def sending_home(table):
    def choose(words):
        if "none" not in words:
            return words[0]
        index = home(int(scene_of(table)["hand"][0]["face"]))
        return "none" if home(int(words[index])) == index else words[index]

    return choose


IDLE_COMPUTER = "def computer_play(rack, deck, discard): discard.append(deck.pop())"
STUBBORN_GAME = MODEL_GAME.replace(
    "user_play(user_rack, deck, discard)",
    "while True:\n                try:\n                    user_play(user_rack, deck, discard)\n"
    "                    input('Press Enter')\n                    break\n                except: print('Oops')",
)


@pytest.mark.parametrize("game", [MODEL_GAME, STUBBORN_GAME], ids=["model", "swallows every error"])
def test_clicks_drive_the_students_own_game_to_a_win(game):
    table = table_from(Student.of("play_racko", IDLE_COMPUTER, game), OWN_GAME)
    said = [scene["said"] for page in play_out(table, sending_home(table)) for scene in page["scenes"]]
    end = scene_of(table)
    assert end["headline"] == "Racko! You won" and end["printed"].endswith("Racko! You win.")
    rack = [*map(int, faces(end["rows"][-1]))]
    assert rack == sorted(rack) and not set(faces(end["rows"][0])) & set(faces(end["rows"][1]))
    assert "The deck ran out, so the discards were shuffled into it." in said


def test_the_students_own_computer_can_win_their_game():
    table = table_from(Student.of("play_racko"), OWN_GAME)
    play_out(table, passing)
    assert scene_of(table)["headline"] == "Racko! The computer won" and "replay" not in table.page["tools"]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("[get_top_card(deck)]", "[]", "_play(", "The discard pile is empty"),
        ("users_turn = not users_turn", "pass", "_play(", "two turns in a row"),
        ("computer_play(computer_rack", "computer_play(user_rack", "_play(", "the same rack"),
        ('return "computer"', 'return "user"', 'return "user"', "You named the loser"),
        ('return "computer"', "pass", "user_play(", "went on after a rack was in order"),
        ("users_turn = not users_turn", "return 'user'", "return 'user'", "nobody had won"),
        ("refill_deck(deck, discard)", "while True: pass", "while True: pass", "for ever"),
        ("refill_deck(deck, discard)", "refil_deck(deck)", "refil_deck(deck)", "NameError"),
        ("refill_deck(deck, discard)", "deck.pop()", "_play(", "vanished"),
        (
            "user_play(user_rack, deck, discard)",
            "user_play(user_rack)",
            "user_play(user_rack)",
            "user_play() missing",
        ),
    ],
)
def test_a_broken_game_loop_is_named_with_its_line(old, new, line, cause):
    table = table_from(Student.of("play_racko", MODEL_GAME.replace(old, new)), OWN_GAME)
    play_out(table, passing)
    assert cause in trouble_at(table) and line in trouble_at(table).partition(", in play_racko")[2]
    assert "Run." not in trouble_at(table)


def test_an_illegal_turn_of_their_computer_is_named_with_its_line():
    keeps_both = "def computer_play(rack, deck, discard):\n    rack[0] = deck.pop()"
    table = table_from(Student.of("play_racko", keeps_both), OWN_GAME)
    play_out(table, passing)
    assert "Line 2, in computer_play rack[0] = deck.pop()" in trouble_at(table) and "vanished" in trouble_at(table)


def test_a_game_that_cannot_be_repeated_says_so():
    shuffle = "import os\ndef shuffle(cards): random.Random(os.urandom(8)).shuffle(cards)"
    table = table_from(Student.of("play_racko", shuffle), OWN_GAME)
    play_out(table, passing)
    assert "did not play the same way twice" in trouble_at(table) and not words_of(table)


def test_pictures_that_their_game_draws_stay_out_of_the_notebook():
    student = Student.of(
        "play_racko", MODEL_GAME.replace("while True:", "while cardtable.show(deck=deck) or True:")
    )
    assert words_of(table_from(student, OWN_GAME)) == ["draw", "discard"]
    assert "deck" not in "".join(output.data["text/plain"] for output in student.output.outputs)
