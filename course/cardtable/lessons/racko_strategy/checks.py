"""Lesson 03: a strategy for Racko."""

import re
from collections.abc import Iterator
from itertools import islice

from cardtable.checks.exercise import Lesson
from cardtable.checks.mistake import Mistake
from cardtable.checks.tiers import GAMES, award, no_forfeits, until_a_forfeit, while_in_reach
from cardtable.checks.trial import Trial
from cardtable.contests.deals import Deal
from cardtable.contests.habits import habit_facts
from cardtable.contests.racko.cases import JUMBLED, ORDERED, near_wins
from cardtable.contests.racko.contest import RACKO
from cardtable.contests.racko.ruts import rut_in
from cardtable.contests.racko.verdicts import EXTRA_WINS
from cardtable.contests.series import play_trial
from cardtable.games.racko.cards import CARDS, SEATS, SLOTS, home, in_order
from cardtable.lessons.racko_strategy.helpers import GIVEN, STAND_INS

lesson = Lesson.in_package(__package__, "03-racko-strategy", GIVEN, STAND_INS)

home_index = lesson.exercise("home_index(card)")


@home_index.part()
def shares_the_cards_out(trial: Trial) -> None:
    """Cards 1 to 6 have their home at index 0, cards 7 to 12 at index 1, and so on."""
    for card in (3, 20, 57):
        call = trial.call(card)
        if isinstance(call.result, float):
            call.reject_result(str(home(card)), not_whole=True)
        call.expect_result(
            home(card), slot_for_index=call.result == home(card) + 1, needs_brackets=call.result == card
        )


@home_index.part()
def gets_the_edges_right(trial: Trial) -> None:
    """The first and the last card of each group of six belong to that group too."""
    for card in CARDS:
        call = trial.call(card)
        call.expect_result(home(card), off_by_one=card % 6 == 0 and call.result == card // 6)


wins_with = lesson.exercise("wins_with(rack, index, card)")
ONE_AWAY = [3, 9, 15, 60, 28, 34, 41, 47, 52, 58]


def moves(trial: Trial) -> Iterator[tuple[list[int], int, int]]:
    yield from [(ONE_AWAY, 3, 20), (ONE_AWAY, 3, 30), (ONE_AWAY, 2, 20), (JUMBLED, 1, 30), (ORDERED, 9, 60)]
    for rack in islice(near_wins(trial), 0, None, 3):
        spare = next(card for card in (30, *CARDS) if card not in rack)
        for index in range(SLOTS):
            yield [*rack[:index], spare, *rack[index + 1 :]], index, rack[index]
            yield rack, index, spare


@wins_with.part()
def sees_a_win(trial: Trial) -> None:
    """It should say whether the rack would be in order with the card at that index."""
    for rack, index, card in moves(trial):
        call = trial.call(rack, index, card)
        pretend = [*rack[:index], card, *rack[index + 1 :]]
        call.expect_result(
            in_order(pretend),
            false_win=call.result is True,
            misses_the_win=call.result is False,
        )


@wins_with.part()
def only_imagines(trial: Trial) -> None:
    """The rack itself should stay as it is."""
    for rack, index, card in islice(moves(trial), 25):
        trial.call(rack, index, card).expect_unchanged("rack", aliasing=True)


strategy_racko_legal = lesson.exercise(*RACKO.roles, name="strategy_racko_legal", contest=RACKO)


@strategy_racko_legal.part()
def plays_a_legal_game(trial: Trial) -> None:
    """choose_pile answers "draw" or "discard". choose_index answers 0 to 9, or None for a drawn card."""
    no_forfeits(play_trial(trial, RACKO, [Deal(0, seat, players=2, luck=seat) for seat in SEATS]))


@strategy_racko_legal.part()
def is_always_legal(trial: Trial) -> str:
    """Every move of 500 games should be legal."""
    return no_forfeits(play_trial(trial, RACKO))


strategy_racko_wins = lesson.exercise(*RACKO.roles, name="strategy_racko_wins", contest=RACKO, **RACKO.bars)


@strategy_racko_wins.part()
def beats_home_slot(trial: Trial) -> str:
    """Your strategy plays 250 deals against Home Slot, once from each seat."""
    games = list(play_trial(trial, RACKO))
    wins = sum(RACKO.outcome(played).value for played in games)
    habits = habit_facts(RACKO, games) if wins < max(trial.bars["tiers"]) else []
    cause = rut_in(games)
    has_a_loop = re.search(r'(?m)^[^#"\n]*\b(for|while)\b', "".join(source for *_, source in trial.code))
    if cause == "below_the_bar" and trial.source.count("wins_with(") == 1 and not has_a_loop:
        cause = "tries_one_index"
    return award(trial, wins, "games won", games, *habits, cause=cause)


strategy_racko_extra = lesson.exercise(*RACKO.roles, name="strategy_racko_extra", contest=RACKO)


@strategy_racko_extra.part()
def outdoes_planner(trial: Trial) -> str:
    """For extra credit, win 400 of the 500 games, which is more than Planner does."""
    games = until_a_forfeit(play_trial(trial, RACKO))
    wins = while_in_reach((RACKO.outcome(played).value for played in games), EXTRA_WINS / GAMES)
    if sum(wins) < EXTRA_WINS:
        won = f"{sum(wins)} of {len(wins)}" + (", and then the check stopped early" if len(wins) < GAMES else "")
        raise Mistake("no_extra_credit", facts=[("Games won", won), ("Needed", f"{EXTRA_WINS} of {GAMES}")])
    return f"Extra credit earned, with {sum(wins)} wins in {GAMES} games."
