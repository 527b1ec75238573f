"""The bots, and the figures that are stored about them."""

import json
from itertools import pairwise
from math import sqrt
from statistics import mean, stdev

import pytest

from benchmarks import calibrate, no_memory
from cardtable.contests.ladder import rungs
from cardtable.contests.racko.costs import turns_to_win
from cardtable.games import queen, racko
from cardtable.games.queen import bots as queen_bots
from cardtable.games.racko import bots as racko_bots
from cardtable.games.racko.cards import in_order
from cardtable.games.racko.gaps import Plan
from cardtable.lessons.catalogue import KIT
from students import Student, checks_of

PLAYED = calibrate.read_played()


def share_of_seeds(name, bar):
    counts = PLAYED[name]["counts"]
    assert len(counts) == 1000
    return sum(count >= bar for count in counts) / len(counts)


@pytest.mark.parametrize("name", calibrate.BOTS)
def test_a_bot_still_plays_as_it_was_measured(name):
    """If not, run tests/benchmarks/calibrate.py --again for it."""
    now = calibrate.play(name, seeds=1)
    assert (now["counts"], now["totals"]) == (PLAYED[name]["counts"][:1], PLAYED[name]["totals"][:1])


def test_the_charts_and_the_manual_have_the_measured_figures():
    """If not, run tests/benchmarks/calibrate.py --tables."""
    manual = calibrate.MANUAL.read_text(encoding="utf-8")
    assert json.loads(calibrate.LADDER.read_text()) == calibrate.ladder(PLAYED)
    assert [name for name, table in calibrate.tables(PLAYED).items() if table not in manual] == []


@pytest.mark.parametrize(("game", "direction"), [("racko", 1), ("queen", -1)])
def test_each_rung_is_above_the_last(game, direction):
    assert all(direction * (higher.mean - lower.mean) > 0 for lower, higher in pairwise(rungs(game)))


def test_the_champions_reach_their_targets():
    wins, scores = PLAYED["racko/Champion"]["counts"], PLAYED["queen/Champion"]["totals"]
    assert len(wins) * 500 >= 20_000 and mean(wins) / 500 >= 0.8
    assert (mean(scores) + 3 * stdev(scores) / sqrt(len(scores))) / 500 <= 3.8


@pytest.mark.parametrize(
    ("exercise", "bot"), [("strategy_racko_wins", "racko/Finisher"), ("strategy_queen_bar", "queen/Remember")]
)
def test_the_model_answer_is_its_bot_and_hardly_ever_misses_full_marks(exercise, bot):
    tiers = checks_of(KIT.exercises[exercise].lesson)[exercise].bars["tiers"]
    assert tiers == KIT.exercises[exercise].bars["tiers"]
    assert share_of_seeds(bot, max(tiers)) > 0.995
    games = Student.of(exercise).judge(exercise, seed=1000).games
    total = sum(game.record.scores[0] if "queen" in bot else game.record.turns(game.seat) for game in games)
    assert total == PLAYED[bot]["totals"][-1]


@pytest.mark.parametrize("bot", ["queen/Keep Low", "queen/Pusher"])
def test_the_demos_bot_with_no_memory_gets_under_half_on_nine_seeds_in_ten(bot):
    assert sum(seeds for share, seeds in calibrate.queen_marks(PLAYED)[bot].items() if share < 0.5) >= 0.9


def test_the_guides_tighter_bars_stop_a_strategy_with_no_memory_that_the_katas_let_through():
    kata = no_memory.lesson_bars()
    tighter = kata | {"bars": no_memory.TIGHTER}
    runs = (no_memory.records_of(no_memory.FOR_THE_BAR, seed) for seed in range(1, 6))
    lucky = next(run for run in runs if no_memory.share_of(run, kata) == 1)
    assert no_memory.share_of(lucky, tighter) < 0.5
    assert no_memory.share_of(no_memory.records_of(queen_bots.Remember, 1), tighter) == 1
    assert f"bars={no_memory.TIGHTER}" in (calibrate.ROOT / "course/guides/05-queen-strategy.md").read_text("utf-8")


def test_the_rung_below_the_racko_answer_hardly_ever_gets_full_marks():
    assert share_of_seeds("racko/Home Slot", max(KIT.exercises["strategy_racko_wins"].bars["tiers"])) < 0.005


@pytest.mark.parametrize("bot", racko_bots.LADDER)
def test_no_racko_bot_stalls_even_if_the_other_rack_never_changes(bot):
    assert [seed for seed in range(300) if racko.play([bot(), racko_bots.Idler()], seed).winner is None] == []


@pytest.mark.parametrize("bot", [racko_bots.Planner, racko_bots.Champion])
def test_a_planner_gives_up_waiting_for_a_card_that_never_comes(bot):
    rack, player = [1, 2, 3, 4, 60, 6, 7, 8, 9, 10], bot()
    for card in [*range(11, 60)] * 4:  # the 5 is in the other rack
        player.pick_pile(rack[:], card)
        if card not in rack and (index := player.pick_index(rack[:], card)) is not None:
            rack[index] = card
        if in_order(rack):
            break
    assert in_order(rack)


@pytest.mark.parametrize("bot", queen_bots.LADDER)
def test_a_table_of_one_queen_bot_empties_the_deck(bot):
    for seed in range(100):
        *_, last = queen.play([bot() for _ in range(2 + seed % 4)], seed).positions()
        assert last.deck == []


@pytest.mark.parametrize("bot", [*racko_bots.LADDER, *queen_bots.LADDER])
def test_a_bot_gives_a_sentence_for_every_turn(bot):
    for seed in range(10):
        game = racko.Game(seed) if bot in racko_bots.LADDER else queen.Game(2, queen.game.shuffled_deck(seed))
        players = [bot(), bot()]
        while not game.over:
            game.play_turn(player := players[game.seat])
            assert player.why()[0].isupper() and player.why().endswith(".")


def test_a_wide_gap_is_less_effort_than_a_narrow_one_or_one_whose_cards_have_gone():
    wide, narrow = [2, 8, 14, 20, 1, 40, 44, 48, 52, 58], [2, 8, 14, 20, 1, 23, 44, 48, 52, 58]
    assert Plan(sorted(wide)).effort == 0 < Plan(wide).effort < Plan(narrow).effort
    assert Plan(wide, gone=range(21, 38)).effort > Plan(wide).effort
    assert Plan(wide).best(30) == (0, 4)


def test_effort_is_turned_into_about_the_turns_that_the_champion_takes():
    errors = {"near": [], "far": []}
    for seed in range(300):
        record = racko.play([racko_bots.Champion(), racko_bots.Idler()], seed)
        racks = [at.racks[0] for move, at in zip(record.moves, record.positions(), strict=False) if move.seat == 0]
        for turn, rack in enumerate(racks):
            guess = turns_to_win(Plan(rack, rack).effort)
            errors["near" if guess < 5 else "far"].append(guess - (len(racks) - turn))
    assert [abs(mean(each)) < 0.75 for each in errors.values()] == [True, True]
