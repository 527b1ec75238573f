"""The grader plays many games at once. Every move must be the one that it would be with a game at a time."""

from contextlib import closing

import pytest

from autograder.sandbox.launcher import launcher
from cardtable.bench.console import MAX_PRINTED
from cardtable.checks.trial import Trial
from cardtable.child.pipe import MAX_MESSAGE
from cardtable.contests.queen.contest import QUEEN
from cardtable.contests.racko.contest import RACKO
from cardtable.contests.racko.seats import TurnSeat
from cardtable.contests.series import AT_ONCE, play_trial
from cardtable.handin.reading import Cell
from cardtable.handin.recovery import as_it_stands
from cardtable.handin.session import Interpretation, Session
from cardtable.lessons.catalogue import KIT
from classes import lesson_named

GAMES = 90  # two whole groups and a part of one


@pytest.fixture(autouse=True)
def however_slow_the_machine(monkeypatch):
    monkeypatch.setattr("cardtable.child.lockstep.ROUND_SECONDS", 600)


def games_and_trips(exercise, source, at_once, contest=QUEEN, seat=None):
    exercise = KIT.exercises[exercise]
    outline, trips = lesson_named(exercise.lesson).outline, []
    program = Interpretation(as_it_stands([Cell("code", source)], outline), outline.given)
    with closing(Session(launcher((), confine=True)[0], program)) as session:

        def run(*request):
            trips.append(request)
            return session.run(*request)

        trial = Trial(run, exercise, False, archive=session.archive if at_once else None)
        games = list(play_trial(trial, contest, contest.deals(5, GAMES), seat and seat(trial)))
    return [(each.record, each.forfeit and vars(each.forfeit.mistake)) for each in games], len(trips)


def compared(exercise, source, **options):
    """The games, and the share of the trips through the pipe that were still needed."""
    (alone, many), (together, few) = (games_and_trips(exercise, source, each, **options) for each in (False, True))
    assert together == alone and len({str(record.moves) for record, _ in alone}) > GAMES / 3
    return alone, few / many


def counting(setup, count):
    """A strategy whose moves depend on how often it has been asked in this game."""
    return f"""{setup}
def draw(discarded):
    return "draw"
def switchCard(position, hand):
    {count}
    return count % 3 > 0
"""


@pytest.mark.parametrize(
    ("setup", "count"),
    [
        ("count = 0", "global count; count += 1"),
        ("asked = []", "asked.append(hand); count = len(asked)"),
        ("seen = set()", "seen.add(hand); count = len(seen)"),
        ("def tally(asked=[]):\n    asked.append(1)\n    return len(asked)", "count = tally()"),
        ("class Memory:\n    count = 0", "Memory.count += 1; count = Memory.count"),
    ],
)
def test_each_game_has_a_memory_of_its_own(setup, count):
    _, trips = compared("strategy_queen_legal", counting(setup, count))
    assert trips < 0.1


@pytest.mark.parametrize(
    ("setup", "count"),
    [
        ("import random", "count = random.randrange(3)"),
        ("from random import randrange", "count = randrange(3)"),
        ("", "import random; count = random.randrange(3)"),
        ("from random import Random\ndice = Random()", "count = dice.randrange(3)"),
        ("card_value.count = 0", "card_value.count += 1; count = card_value.count"),
        ("", "count = open('m', 'a').tell(); open('m', 'a').write('x')"),
        ("from pathlib import Path\nfile = Path('m')", "count = file.open('a').tell(); file.open('a').write('x')"),
        ("numbers = (n for n in range(10**6))", "count = next(numbers)"),
    ],
)
def test_code_that_could_share_something_between_games_plays_one_at_a_time(setup, count):
    _, trips = compared("strategy_queen_legal", counting(setup, count))
    assert trips >= 1


def test_all_that_a_round_may_print_fits_in_one_message():
    assert AT_ONCE * 2 * MAX_PRINTED * len("🂡".encode()) < 0.8 * MAX_MESSAGE


def test_a_forfeit_is_told_and_replayed_as_ever():
    source = counting("asked = []", "asked.append(hand); count = len(asked) // (asked[0] != 'K')")
    games, _ = compared("strategy_queen_legal", source)
    assert 0 < sum(bool(forfeit) for _, forfeit in games) < GAMES / 4


TURN = """def computer_play(rack, deck, discard):
    order = list(range(10))
    {}
    find_and_replace(deck.pop(), rack[order[0]], rack, discard)
"""


@pytest.mark.parametrize(("line", "at_once"), [("pass", True), ("shuffle(order)", False)])
def test_a_helpers_shuffle_follows_each_games_own_luck(line, at_once):
    _, trips = compared("computer_play", TURN.format(line), contest=RACKO, seat=TurnSeat)
    assert (trips < 0.1) == at_once


def test_slow_code_is_left_to_play_one_at_a_time(monkeypatch):
    monkeypatch.setattr("cardtable.child.lockstep.ROUND_SECONDS", -1)
    _, trips = compared("strategy_queen_legal", counting("count = 0", "global count; count += 1"))
    assert 1 <= trips < 1.01
