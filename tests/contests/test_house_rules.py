"""Rules are a value: another contest needs no change to the series, the seats or the table."""

import re
from dataclasses import replace

import pytest

from cardtable.contests.queen.contest import QUEEN
from cardtable.contests.racko.contest import RACKO
from cardtable.contests.registry import CONTESTS
from cardtable.contests.seat import BotSeat
from cardtable.contests.series import play_series
from cardtable.table.arranging import arrange
from cardtable.table.replay import replay_widget
from cardtable.table.widget import Table
from students import ROOT
from tables import passing, play_out, scene_of


def with_rules(contest, monkeypatch, **rules):
    changed = replace(contest, rules=replace(contest.rules, name="house", goal="House rules.", **rules))
    monkeypatch.setitem(CONTESTS, "house", changed)
    return changed


def test_another_test_for_a_win_reaches_the_series_and_the_replay(monkeypatch):
    contest = with_rules(RACKO, monkeypatch, has_won=lambda rack: rack[0] <= 6 and rack[-1] >= 55)
    for played in play_series(contest, contest.deals(1, 20), BotSeat(contest.opponent)):
        wins = [contest.rules.has_won(each.racks[played.record.winner]) for each in played.record.positions()]
        assert wins[-1] and not any(wins[:-1])
    assert any("House rules." in frame.scene.said for frame in replay_widget(played.record).reel.frames)


def test_another_score_reaches_the_series_and_the_table(monkeypatch):
    contest = with_rules(QUEEN, monkeypatch, score=lambda table: len(set(table)))
    games = play_series(contest, contest.deals(1, 20), BotSeat(contest.opponent))
    for played in games:
        *_, end = played.record.positions()
        assert contest.outcome(played).value == len(set(end.tables[0]))
    play_out(table := Table(arrange("house", None, 1, seed=1)), passing)
    for row in scene_of(table)["rows"]:
        assert int(row["badge"].split()[0]) == len({spot["face"] for spot in row["spots"]})


@pytest.mark.parametrize("package", ["course/cardtable", "autograder"])
def test_only_a_games_own_files_ask_which_game_it_is(package):
    asks = r"""(?i)(==|!=|\bis|\bis not|\bif \S+ in) \(?["']?(racko|queen)["']?[ :,)]"""
    asks += r"|isinstance\(.*\b(racko|queen)\."
    shared = [path for path in (ROOT / package).rglob("*.py") if not {"racko", "queen"} & set(path.parts)]
    code = {path: re.sub(r'(?s)""".*?"""|# [^\n]*', "", path.read_text(encoding="utf-8")) for path in shared}
    assert re.search(asks, 'if game == "racko":') and re.search(asks, "1 if contest is RACKO else 2")
    assert [path.name for path, text in code.items() if re.search(asks, text)] == []
