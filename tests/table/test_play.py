"""A person against the bots."""

import json
import subprocess
import sys
from random import Random

import pytest

from cardtable.games import queen, racko
from cardtable.games.queen.bots import Remember
from cardtable.games.racko.bots import HomeSlot
from cardtable.lessons.catalogue import KIT
from cardtable.table.arranging import arrange
from cardtable.table.live import LiveGame
from cardtable.table.widget import Table
from students import Student
from tables import click, faces, passing, play_out, scene_of, trouble_at, words_of

SEATINGS = [("racko", 1), ("queen", 1), ("queen", 2), ("queen", 3), ("queen", 4)]


def table_for(game, opponents=1, seed=1, against=None, **options):
    return Table(arrange(game, against, opponents, seed), **options)


@pytest.mark.parametrize("seed", range(5))
def test_clicks_make_the_same_game_of_racko_as_a_bot_with_the_same_answers(seed):
    record = racko.play([HomeSlot(), HomeSlot()], seed)
    table = table_for("racko", seed=seed)
    click(table, "answer", "deal")
    for move in record.moves[record.moves[0].seat == 0 :: 2]:
        click(table, "answer", move.pile)
        click(table, "answer", "none" if move.place is None else str(move.discarded))
    assert table.live.record() == record
    end = scene_of(table)
    assert end["headline"] == f"Racko! {['Home Slot', 'You'][record.winner]} won"
    assert [[*map(int, faces(row))] for row in end["rows"]] == [*list(record.positions())[-1].racks]


@pytest.mark.parametrize("opponents", [1, 2, 3, 4])
def test_clicks_make_the_same_game_of_queen_as_a_bot_with_the_same_answers(opponents):
    record = queen.play([Remember() for _ in range(opponents + 1)], 7)
    table = table_for("queen", opponents, seed=7)
    for move in record.moves[:: opponents + 1]:
        for word in [move.pile, *["switch"] * move.switches, "stop"][:5]:
            click(table, "answer", word)
    assert table.live.record() == record
    *rivals, own = scene_of(table)["rows"]
    assert [int(row["badge"].split()[0]) for row in [own, *rivals]] == list(record.scores)
    assert [row["standing"] == "winner" for row in [own, *rivals]].count(True) == len(record.winners)


def last_question_with(game, opponents, seed, words, hide):
    """What the page is sent at the end of these answers, if `hide` then changes the cards that are face down."""
    table = table_for(game, opponents, seed)
    for word in words[:-1]:
        click(table, "answer", word)
    hide(table.live.felt)
    click(table, "answer", words[-1])
    return table.page


@pytest.mark.parametrize(("game", "opponents"), SEATINGS)
def test_the_page_is_the_same_whatever_the_face_down_cards_are(game, opponents):
    def hide(felt):
        felt.deck[:-1] = ["secret"] * (len(felt.deck) - 1)
        for seat, row in enumerate(felt.rows):
            if game == "queen" or seat != felt.viewer:
                row[:] = ["secret"] * len(row)

    rng, words, table = Random(opponents), [], table_for(game, opponents, seed=2)
    while offered := words_of(table):
        words.append(rng.choice(offered))
        click(table, "answer", words[-1])
        if words[-1] in ("draw", "discard"):
            assert last_question_with(game, opponents, 2, words, hide) == table.page
    assert len(words) > 10


@pytest.mark.parametrize(("game", "opponents"), SEATINGS)
def test_a_card_that_a_rival_draws_and_keeps_is_never_named(game, opponents):
    table = table_for(game, opponents)
    scenes = [scene for page in play_out(table, passing) for scene in page["scenes"] if not scene["headline"]]
    drawn = [scene for scene in scenes if scene["passing"] and "took" not in scene["said"]]
    assert drawn and {scene["hand"][0]["face"] for scene in drawn} == {"?"}
    assert not any(" the " in scene["said"] for scene in drawn)
    assert {face for scene in scenes for row in scene["rows"][:-1] for face in faces(row)} <= {"?", ""}
    assert not any(scene["code"] or scene["lists"] for scene in scenes)


def test_the_memory_aid_knows_only_what_was_laid_down_and_only_while_it_is_on():
    table = table_for("queen")
    click(table, "answer", "draw")
    laid = []
    for _ in range(2):
        laid.append(scene_of(table)["hand"][0]["face"])
        click(table, "answer", "switch")
    assert "remembered" not in json.dumps(table.page)
    click(table, "memory")
    rival, own = scene_of(table)["rows"]
    assert [spot["remembered"] for spot in own["spots"] + rival["spots"]] == [*laid, *[""] * 6]
    assert words_of(table) == ["switch", "stop"]


def test_a_second_click_on_the_same_page_changes_nothing():
    table = table_for("queen")
    click(table, "answer", "draw")
    stamp = table.page["stamp"]
    table.request("answer", "switch", stamp)
    after_one = table.page
    table.request("answer", "switch", stamp)
    assert table.page == after_one and after_one["stamp"] == stamp + 1


def test_a_taken_discard_cannot_be_thrown_away():
    table = table_for("racko", seed=3)
    for word in ("deal", "discard"):
        click(table, "answer", word)
    before = scene_of(table)
    for word in ("none", "draw", "99", None):
        click(table, "answer", word)
    assert scene_of(table) == before and not table.live.game.moves


def test_racko_refills_its_deck_and_ends_when_nobody_finishes():
    table = table_for("racko", against="Idler")
    said = [scene["said"] for page in play_out(table, passing) for scene in page["scenes"]]
    assert "The deck ran out, so the discards were shuffled into it." in said
    assert scene_of(table)["headline"] == "Nobody won"


@pytest.mark.parametrize(("game", "bot"), [(game, bot) for game in KIT.contests for bot in KIT.contest(game).bots])
def test_every_bot_can_be_chosen_and_explains_every_move_in_the_replay(game, bot):
    table = table_for(game)
    click(table, "new", {"against": bot})
    assert table.live.lineup.against == bot
    table = table_for(game, against=bot)
    play_out(table, passing)
    click(table, "replay")
    moves, seat = table.live.game.moves, table.live.felt.viewer
    explained = {frame.move for frame in table.reel.frames if frame.why.endswith(".")}
    assert explained == {number for number, move in enumerate(moves) if move.seat != seat}


def test_the_same_deal_comes_again_and_a_new_game_is_another():
    table = table_for("queen", 2)
    first = table.live.record().start
    play_out(table)
    click(table, "again")
    assert table.live.record().start == first and words_of(table)
    click(table, "new", {"opponents": 4})
    assert table.live.lineup.seed != 1 and len(scene_of(table)["rows"]) == 5


def test_a_game_cannot_be_replayed_face_up_before_it_is_over():
    table = table_for("queen")
    click(table, "replay")
    assert not table.page["reel"]


def test_a_fault_in_the_table_is_shown_and_a_new_game_mends_it(monkeypatch):
    table = table_for("queen")
    monkeypatch.setattr(LiveGame, "answer", lambda *args: 1 / 0)
    click(table, "answer", "draw")
    assert "ZeroDivisionError" in trouble_at(table)
    click(table, "new")
    assert not trouble_at(table)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("play('raco')", 'Did you mean "racko"?'),
        ("play('racko', opponents=2)", "opponents must be 1"),
        ("play('queen', opponents=5)", "from 1 to 4"),
        ("play('queen', opponents='3')", "not '3'"),
        ("play('racko', against='homeslot')", 'Did you mean "home slot"?'),
        ("play('racko', seed='abc')", "seed must be a whole number"),
        ("play('racko', choose_pile)", "two functions, like choose_pile and choose_index"),
        ("play('racko', 'draw', choose_index)", "no quotes and no brackets"),
        ("play('racko', 'finisher')", 'against="finisher"'),
        ("play('queen', 3)", "opponents=3"),
        ("play(choose_pile, choose_index)", "racko, queen"),
        ("watch('queen')", "two functions, like draw and switchCard"),
        ("replay('Bobby')", "bob"),
        ("replay(3)", "the record of a game"),
        ("replay('bob', {99: 'late'})", "99 cannot be marked"),
        ("replay('bob', ['first'])", "a sentence for each move"),
    ],
)
def test_a_bad_call_names_its_cause(call, cause):
    assert cause in str(Student.of("strategy_racko_wins", f"cardtable.{call}").last.error_in_exec)


def test_neither_the_library_nor_the_terminal_game_loads_a_widget():
    code = "import sys, cardtable, cardtable.cli, cardtable.table.terminal; print(*sys.modules)"
    assert "widget" not in subprocess.check_output([sys.executable, "-c", code], text=True)


def test_a_taken_discard_cannot_go_back_and_the_table_says_why():
    game = LiveGame(arrange("racko", None, 1, seed=3))
    assert game.answer("deal") and game.answer("discard") and not game.answer("none")
    assert "has to go into your rack" in game.scenes[-1].refusal
