"""The projects' house rules: their figures, and that nothing is said under them that is true only without."""

import json
import re
from itertools import pairwise

import pytest

from benchmarks import projects
from cardtable.checks.tiers import GAMES
from cardtable.contests.appraisal import appraisal
from cardtable.contests.queen.house import TWINS
from cardtable.contests.racko.house import PEAK, RUN
from cardtable.contests.seat import BotSeat
from cardtable.contests.series import play_series
from cardtable.games import queen, racko
from cardtable.games.racko.bots import Idler
from cardtable.games.racko.house_bots import with_card
from cardtable.lessons.catalogue import KIT
from cardtable.table.arranging import arrange
from cardtable.table.replay import replay_widget
from cardtable.table.widget import Table
from students import ROOT, Student, checks_of
from tables import passing, play_out, scene_of

MEASURED = json.loads(projects.MEASURED.read_text())

each_project = pytest.mark.parametrize("game", projects.PROJECTS)


def games_of(contest, bot, games=20):
    return list(play_series(contest, contest.deals(1, games), BotSeat(bot)))


@each_project
def test_the_check_gives_the_model_answer_what_was_measured_and_feedback_on_it(game):
    """If not, run tests/benchmarks/projects.py."""
    check, contest = KIT.tiered_check(game), KIT.contest(game)
    assert checks_of(check.lesson)[check.name].bars == contest.bars
    result = Student.of(check.name).judge(check.name)
    total = sum(contest.outcome(played).value for played in result.games)
    assert total == MEASURED[game][check.lesson]["first seed"]
    words = " ".join(appraisal(result))
    assert "Good enough for full marks" in words and "On the ladder" in words
    assert not re.search("extra credit|home|the bar in", words)


@each_project
def test_only_a_projects_own_answer_earns_more_than_half(game):
    others = dict(MEASURED[game])
    own = others.pop(KIT.tiered_check(game).lesson)
    assert own["full"] > 0.995 and own["seeds in full"] / own["seeds"] > 0.995
    assert others and all(2 + 12 * its["most"] <= 14 / 2 for its in others.values())  # with its legal moves


@each_project
def test_a_ladder_has_four_rungs_each_above_the_last(game):
    contest = KIT.contest(game)
    assert [rung.name for rung in contest.rungs] == [bot.name for bot in contest.ladder]
    gains = [contest.unit.factor * rung.mean for rung in contest.rungs]
    assert len(gains) >= 4 and all(lower < higher for lower, higher in pairwise(gains))


def test_the_manual_has_the_measured_figures():
    assert projects.table(MEASURED, json.loads(projects.LADDER.read_text())) in projects.MANUAL.read_text("utf-8")


@pytest.mark.parametrize("contest", [RUN, PEAK], ids=["run", "peak"])
def test_a_game_ends_when_the_rule_is_met_and_the_replay_says_so(contest):
    for played in games_of(contest, contest.opponent):
        wins = [contest.rules.has_won(each.racks[played.record.winner]) for each in played.record.positions()]
        assert wins[-1] and not any(wins[:-1])
    frames = replay_widget(played.record).reel.frames
    assert any(contest.rules.goal in frame.scene.said for frame in frames)
    assert "meets the house rule" in frames[-1].scene.said
    assert all(frame.why for frame in frames if frame.move is not None)


@pytest.mark.parametrize("contest", [RUN, PEAK], ids=["run", "peak"])
def test_the_opponent_does_not_stall(contest):
    assert all(racko.play([contest.opponent(), Idler()], seed, contest.rules).winners for seed in range(100))


def test_a_missed_win_is_one_under_the_rule():
    missed = 0
    for played in games_of(PEAK, PEAK.opponent):
        racks = [position.racks[played.seat] for position in played.record.positions()]
        for blunder in PEAK.blunders(played.record, played.seat):
            found = re.search(r"the (\d+).*index (\d)\) it would have won", blunder.sentence)
            if found:
                missed += 1
                assert PEAK.rules.has_won(with_card(racks[blunder.move], int(found[2]), int(found[1])))
    assert missed


def test_twins_cancel_at_the_table_and_no_false_sum_is_shown():
    with_twins = 0
    for seed in range(3):
        play_out(table := Table(arrange("queen-twins", "champion", 2, seed=seed)), passing)
        for row in scene_of(table)["rows"]:
            cards = [spot["face"] for spot in row["spots"]]
            assert int(row["badge"].split()[0]) == TWINS.rules.score(cards)
            if TWINS.rules.score(cards) != queen.STANDARD.score(cards):
                with_twins += 1
                assert " + " not in str(row)
    assert with_twins


def test_the_champion_of_twins_has_no_blunder_and_its_rival_has():
    champion, rival = (games_of(TWINS, bot) for bot in (TWINS.ladder[-1], TWINS.opponent))
    assert not any(TWINS.blunders(played.record, 0) for played in champion)
    assert any(TWINS.blunders(played.record, 0) for played in rival)


def test_a_game_that_an_error_stops_is_scored_as_it_was_dealt():
    stops = "def draw(discarded):\n    return 'draw' if len(known) < 4 else 1 / 0"
    result = Student.of("strategy_twins_mean", stops).judge("strategy_twins_mean")
    dealt = sum(TWINS.rules.score(played.record.start.tables[0]) for played in result.games) / GAMES
    assert (result.share, result.mistake.name) == (0, "ZeroDivisionError")
    assert result.mistake.facts[0] == ("Mean score", f"{dealt:g}, over 500 games")


def test_a_score_that_knows_an_unseen_card_is_not_blamed_for_the_kits_that_does_not():
    lenient = "def twins_score(t):\n    return sum(card_value(c) for c in set(t) - {'?'} if t.count(c) % 2)"
    weak = "def draw(discarded):\n    return 'discard' if twins_score(['?', 'A', 'A', 'A']) > 1 else 'draw'"
    idle = "def switchCard(position, hand):\n    return False"
    result = Student.of("strategy_twins_mean", lenient, weak, idle).judge("strategy_twins_mean")
    assert (result.share, result.mistake.name, result.stood_in) == (0, "below_the_bar", ())


def test_the_lab_points_out_a_call_for_another_game():
    student = Student.of("wins_peak")
    assert 'This lesson marks "racko-peak"' in student.run('cardtable.keep("racko", "old")')
    assert "another game" not in student.run('cardtable.keep("racko-peak", "old")')


def test_a_students_own_game_loop_is_not_played_under_a_house_rule():
    with pytest.raises(TypeError, match="two functions"):
        arrange("racko-run", None, 1, 1, [lambda: None])


@pytest.mark.parametrize("package", ["course/cardtable", "autograder"])
def test_only_a_games_own_files_ask_which_game_it_is(package):
    asks = r"""(?i)(==|!=|\bis|\bis not|\bif \S+ in) \(?["']?(racko|queen)["']?[ :,)]"""
    asks += r"|isinstance\(.*\b(racko|queen)\."
    shared = [path for path in (ROOT / package).rglob("*.py") if not {"racko", "queen"} & set(path.parts)]
    code = {path: re.sub(r'(?s)""".*?"""|# [^\n]*', "", path.read_text(encoding="utf-8")) for path in shared}
    assert re.search(asks, 'if game == "racko":') and re.search(asks, "1 if contest is RACKO else 2")
    assert [path.name for path, text in code.items() if re.search(asks, text)] == []
