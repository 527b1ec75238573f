import random
from ast import literal_eval
from dataclasses import replace
from itertools import pairwise

import pytest

from cardtable.games import queen, racko
from cardtable.games.queen.bots import Remember
from cardtable.games.racko.bots import Finisher, HomeSlot, Idler
from cardtable.table import felt
from cardtable.table.replay import replay_widget
from tables import click, faces, scene_of

RECORDS = {
    "racko": racko.play([HomeSlot(), Finisher()], 2),
    "racko with a refill": racko.play([Idler(), Idler()], 2),
    "queen": queen.play([Remember() for _ in range(5)], 2),
}
each_record = pytest.mark.parametrize("record", RECORDS.values(), ids=RECORDS)


@each_record
def test_the_code_of_each_step_turns_the_lists_before_into_the_lists_after(record, monkeypatch):
    monkeypatch.setattr(felt, "top_of", repr)
    scenes = [frame.scene for frame in replay_widget(record).reel.frames if frame.scene.lists]
    for before, after in pairwise(scenes[:-1]):
        names = {name: literal_eval(value) for name, value in before.lists}
        exec(after.code, {"random": random}, names)
        for name, value in after.lists:
            same = sorted if "shuffle" in after.code else lambda cards: cards
            assert same(names[name]) == same(literal_eval(value)), after.code


@each_record
def test_the_last_step_shows_the_cards_of_the_record(record):
    table = replay_widget(record)
    click(table, "step", 10**6)
    end = list(record.positions())[-1]
    rows = end.racks if isinstance(record, racko.Record) else end.tables
    assert sorted(map(faces, scene_of(table)["rows"])) == sorted([*map(str, row)] for row in rows)
    assert scene_of(table)["headline"]


@pytest.mark.parametrize(("name", "score"), [("bob", 21), ("sarah", 6)])
def test_a_story_ends_with_the_katas_score_and_passes_over_its_idle_turns(name, score):
    widget = replay_widget(name)
    click(widget, "step", 10**6)
    own = scene_of(widget)["rows"][-1]
    assert (own["name"], own["badge"]) == (name.capitalize(), f"{score} points")
    assert widget.page["reel"]["last"] < 30


def test_a_mark_is_found_on_its_move():
    table = replay_widget(RECORDS["racko"], {5: "Too early.", 2: "Too late."})
    first, second = table.page["reel"]["marks"]
    click(table, "step", second["at"])
    assert table.page["reel"]["move"].startswith("Move 6 of")
    assert [mark["words"] for mark in table.page["reel"]["marks"] if mark["here"]] == ["Too early."]
    assert first["move"] == 3


def test_a_bot_gives_no_reason_for_a_move_that_it_would_not_make():
    impostor = replace(RECORDS["racko"], players=("Idler", "Someone"))
    reasons = {frame.move for frame in replay_widget(impostor).reel.frames if frame.why}
    assert reasons == {n for n, move in enumerate(impostor.moves) if move.seat == 0 and move.place is None}


def test_a_record_without_names_or_moves_can_be_replayed():
    table = replay_widget(racko.Game(1).record())
    click(table, "step", 10)
    assert [row["name"] for row in scene_of(table)["rows"]] == ["Player 1", "Player 2"]
    assert scene_of(table)["headline"] == "Nobody won"
