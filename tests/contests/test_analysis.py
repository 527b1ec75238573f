"""Intervals, verdicts, habits and costs, on games whose truth is known."""

import subprocess
import sys
from random import Random

import pytest

from benchmarks import calibrate
from cardtable.checks.marking import judge
from cardtable.checks.played import Played
from cardtable.checks.tiers import while_in_reach
from cardtable.contests.appraisal import appraisal
from cardtable.contests.comparison import Side, comparison
from cardtable.contests.estimates import chance_to_reach
from cardtable.contests.habits import count_habits, habits_in_words
from cardtable.contests.queen.contest import QUEEN
from cardtable.contests.queen.verdicts import chance_to_pass
from cardtable.contests.racko.contest import RACKO
from cardtable.contests.seat import BotSeat
from cardtable.contests.series import play_series
from cardtable.contests.verdict import Outcome
from cardtable.games import queen, racko
from cardtable.games.queen import bots as queen_bots
from cardtable.games.queen.stories import stacked_deck
from cardtable.games.racko import bots as racko_bots
from cardtable.lessons.catalogue import KIT
from cardtable.notebook.kernel import open_bench
from students import Student

BARS = QUEEN.bars["bars"]
PLAYED = calibrate.read_played()


def games_of(contest, bot, games=100, seed=1):
    return list(play_series(contest, contest.deals(seed, games), BotSeat(bot)))


def racko_run(wins, games=500):
    values = [1] * wins + [0] * (games - wins)
    Random(0).shuffle(values)
    return [Outcome(value, turns=10) for value in values]


def queen_run(over, games=500, score=4):
    return [Outcome(13)] * over + [Outcome(score)] * (games - over)


def test_the_interval_holds_the_true_wins_19_times_in_20_and_the_chance_of_a_bar_is_true():
    rng, deals = Random(0), PLAYED["racko/Finisher"]["deals"]
    truth = (deals[1] + 2 * deals[2]) / sum(deals) * 250
    runs = [
        [game for wins in rng.choices([(0, 0), (1, 0), (1, 1)], deals, k=250) for game in wins] for _ in range(600)
    ]
    estimates = [RACKO.mean_of(run).times(500) for run in runs]
    assert 0.93 < sum(each.covers(truth) for each in estimates) / len(runs) < 0.98
    reached = sum(count >= 300 for count in PLAYED["racko/Finisher"]["counts"]) / 1000
    promised = sum(chance_to_reach(300, each, 500) for each in estimates) / len(runs)
    assert promised == pytest.approx(reached, abs=0.07)


def test_stopping_early_hardly_ever_denies_extra_credit_that_was_earned():
    rng, deals = Random(0), [5, 30, 65]  # a strategy that is just at the bar
    runs = (rng.choices([(0, 0), (0, 1), (1, 1)], deals, k=250) for _ in range(2000))
    earned = [wins for run in runs if sum(wins := [game for deal in run for game in deal]) >= 400]
    denied = sum(len(while_in_reach(wins, 400 / 500)) < 500 for wins in earned)
    assert len(earned) > 500 and denied / len(earned) < 0.005


def test_a_long_run_tells_a_weaker_queen_strategy_how_often_it_would_pass():
    counts = PLAYED["queen/Deck Only"]["counts"]
    truth = counts.count(500) / 1000
    runs = [queen_run(10_000 - sum(counts[start : start + 20]), 10_000) for start in range(0, 1000, 20)]
    chances = [chance_to_pass(run, BARS) for run in runs]
    assert sum(each.covers(truth) for each in chances) >= 45
    assert max(each.low for each in chances) < 0.8  # it is never told that it is good enough


@pytest.mark.parametrize(
    ("wins", "games", "answer", "more"),
    [(0, 500, "no", False), (195, 500, "no", False), (280, 500, "close", True), (5700, 10_000, "yes", False)],
)
def test_the_racko_verdict(wins, games, answer, more):
    verdict = RACKO.verdict(racko_run(wins, games), RACKO.bars)
    assert (verdict.answer, bool(verdict.more_games)) == (answer, more)
    assert 0 <= verdict.chart.wins.low < verdict.chart.wins.high


def test_a_lower_bar_can_be_too_close_to_call_as_well():
    verdict = RACKO.verdict(racko_run(152), RACKO.bars)
    assert "50% of the points is 150, and that one is too close" in verdict.meaning[-1] and verdict.more_games > 500


def test_no_more_games_are_offered_than_can_be_played():
    assert RACKO.verdict(racko_run(55_000, 100_000), RACKO.bars).more_games is None


@pytest.mark.parametrize(
    ("over", "games", "answer", "words"),
    [
        (0, 500, "close", "between 2% and 100% of the time"),
        (0, 10_000, "yes", "at least 83% of the time"),
        (12, 10_000, "no", "about 55% of the time"),
        (100, 500, "no", "almost never"),
    ],
)
def test_the_queen_verdict(over, games, answer, words):
    verdict = QUEEN.verdict(queen_run(over, games), QUEEN.bars)
    assert verdict.answer == answer and words in verdict.meaning[0]
    assert verdict.more_games == (10_000 if answer == "close" else None)


@pytest.mark.parametrize(
    ("contest", "old", "new", "headline"),
    [
        (RACKO, racko_bots.HomeSlot, racko_bots.Finisher, "Better: new beats old"),
        (RACKO, racko_bots.HomeSlot, racko_bots.SendHome, "Worse: old beats new"),
        (RACKO, racko_bots.HomeSlot, racko_bots.HomeSlot, "No difference"),
        (QUEEN, queen_bots.KeepLow, queen_bots.Remember, "Better: new beats old"),
        (QUEEN, queen_bots.Remember, queen_bots.Champion, "Too close to tell"),
    ],
)
def test_a_comparison(contest, old, new, headline):
    before, after = ([*map(contest.outcome, games_of(contest, bot, 200))] for bot in (old, new))
    assert comparison(contest, Side("old", before), Side("new", after), contest.bars).headline == headline


def test_a_better_mean_does_not_hide_more_bad_games():
    verdict = comparison(QUEEN, Side("old", queen_run(0, score=6)), Side("new", queen_run(9, score=3)), QUEEN.bars)
    assert verdict.answer == "yes" and "new goes over it clearly more often" in verdict.meaning[-1]


def queen_game(top_first, *turns):
    """The player is dealt 2 A K Q, with a 6 turned up, and makes these turns."""
    game = queen.Game(2, stacked_deck(["2", "9", "A", "4", "K", "7", "Q", "8", "6", *top_first]))
    for pile, switches in turns:
        game.take(pile)
        while game.turn:
            game.decide(game.turn.switches < switches)
        game.play_turn(queen_bots.Idler())
    return Played(game.record(), 0)


def test_queen_habits_are_counted_and_named():
    game = queen_game(["5", "J", "3", "J", "Q", "10"], ("draw", 4), ("draw", 0), ("draw", 0), ("discard", 1))
    assert count_habits(QUEEN, [game]) == {
        "kept_worse": {
            "kept a King while holding a 3": 1,
            "kept a King while holding a Queen": 1,
            "kept a King while holding a 5": 1,
        },
        "threw_queen": {"": 1},  # not the first one, which was unseen
        "took_in_vain": {"": 1},
        "traded_down": {"gave up a 5 for a 10": 1},
    }
    assert habits_in_words(QUEEN, [game] * 41)[0] == "You threw away a Queen 41 times."


def racko_turn(move, top=59):
    start = racko.Position(([4, 7, 55, 20, 29, 31, 42, 44, 50, 60], []), [move.card], [top])
    return Played(racko.Record(0, (1, 2), start, (move,), None), 0)


@pytest.mark.parametrize(
    ("card", "place", "top", "habit"),
    [
        (19, None, 59, "missed_win"),
        (1, None, 15, "missed_win"),
        (21, 3, 59, "same_home"),
        (1, 8, 59, "far_from_home"),
    ],
)
def test_racko_habits_are_counted(card, place, top, habit):
    assert count_habits(RACKO, [racko_turn(racko.Move(0, "draw", card, place, card), top)]) == {habit: {"": 1}}


def test_a_missed_win_is_marked():
    (slip,) = RACKO.blunders(racko_turn(racko.Move(0, "draw", 19, None, 19)).record, 0)
    assert slip.sentence.startswith(
        "You threw the 19 away. Champion would put it in slot 3 (index 2), replacing the 55, and win."
    )


def test_keeping_a_king_at_the_last_turn_costs_what_it_scores():
    record = queen_game(
        ["5", *["J", "10", "9", "8", "7", "6", "5", "4", "3", "2", "A", "K", "Q"] * 2],
        ("draw", 4),
        *[("draw", 0)] * 20,
    ).record
    game = queen.Game(2, stacked_deck([]))
    *_, game.position = record.positions()
    (last,) = game.position.deck
    game.play_turn(queen_bots.Idler())
    whole = queen.Record(record.start, (*record.moves, *game.moves), game.record().scores)
    slip = next(slip for slip in QUEEN.blunders(whole, 0) if slip.move == len(record.moves))
    assert slip.cost == 13 - queen.cards.VALUES[last] and slip.sentence.startswith("You kept a King while holding")


@pytest.mark.parametrize("contest", [RACKO, QUEEN], ids=["racko", "queen"])
def test_the_champion_finds_no_fault_with_itself(contest):
    games = games_of(contest, contest.ladder[-1], 60, seed=2)
    assert [slip for game in games for slip in contest.blunders(game.record, game.seat)] == []
    assert habits_in_words(contest, games) == []


def test_the_feedback_has_the_verdict_and_the_habits_but_no_seed():
    student = Student.of("strategy_racko_wins", "def choose_pile(rack, discarded): return 'draw'")
    result = student.judge("strategy_racko_wins", seed=918273645)
    verdict, heading, *habits = appraisal(result)
    assert verdict.startswith("Not yet") and "Allowing for luck" in verdict and heading.startswith("Habits")
    assert habits[0].startswith("You passed up a winning card") and habits[0].endswith(" times.")
    assert max(len(word) for word in " ".join([verdict, *habits]).split() if word[0].isdigit()) < 8
    assert appraisal(student.judge("strategy_racko_legal")) == appraisal(student.judge("home_index")) == []


def test_the_feedback_goes_by_the_tiers_of_the_check_cell():
    Student.of("strategy_racko_wins")
    with open_bench() as bench:
        result = judge(bench.run, KIT.exercise("strategy_racko_wins"), 10, {"tiers": {350: 1.0}})
    assert "Full marks need 350 wins" in appraisal(result)[0]


@pytest.mark.parametrize(("when", "words"), [("True", "500 of the 500"), ("random.random() < 0.001", "Not yet")])
def test_the_feedback_counts_a_forfeit_as_a_bad_game(when, words):
    student = Student.of("strategy_queen_bar", f"def draw(discarded): return None if {when} else 'draw'")
    paragraphs = appraisal(student.judge("strategy_queen_bar"))
    assert paragraphs[0].startswith(words) and "games were forfeited" in " ".join(paragraphs)


def test_the_words_need_no_plotting_or_notebook_library():
    script = "import sys, cardtable.contests.appraisal; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"matplotlib", "IPython", "ipywidgets"}.isdisjoint(loaded)
