"""A match: two players play some deals, once from each seat. It reads and writes no record."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from autograder.sandbox.job import Sandbox
from autograder.sandbox.launcher import launcher
from autograder.tournament.confined import KEPT_WAITING, ConfinedSeat
from cardtable.checks.exercise import Exercise
from cardtable.checks.mistake import Fatal, Illegal
from cardtable.checks.played import Forfeit, Played
from cardtable.contests.deals import Deal
from cardtable.contests.seat import BotSeat, Seat
from cardtable.contests.series import play_series
from cardtable.handin.session import Interpretation
from cardtable.lessons.instructor import Sources, catalogue_with

Contender = Interpretation | str  # a student's program, or a bot's name


@dataclass(frozen=True)
class Match:
    """An instructor's house rule cannot be pickled, so a worker finds the contest and its bots by their names."""

    contest: str
    sides: tuple[Contender, Contender]
    seed: str
    deals: int
    sandbox: Sandbox
    added: Sources = ()  # the instructor's exercises

    @property
    def check(self) -> Exercise:
        return catalogue_with(self.added).tiered_check(self.contest)


class Blame(NamedTuple):
    """A forfeit, as the tournament books it."""

    side: int
    cause: str  # the name of a mistake
    is_fatal: bool


def blame_for(played: Played[Any]) -> Blame | None:
    if not played.forfeit:
        return None
    seat, mistake = played.forfeit
    cause = "illegal" if isinstance(mistake, Illegal) else str(mistake.name)
    return Blame(int(seat != played.seat), cause, played.ends_the_series)


def score_match(match: Match) -> list[tuple[float, Blame | None]]:
    """Only the first side's points in each game, and any forfeit: the records would be slow to send."""
    return [(played.points, blame_for(played)) for played in play_match(match)]


def play_final(match: Match) -> list[Played[Any]]:
    """The games, without their rules, which `under` puts back."""
    return under(None, play_match(match))


def under(rules: object, games: list[Played[Any]]) -> list[Played[Any]]:
    return [replace(played, record=replace(played.record, rules=rules)) for played in games]


def play_match(match: Match) -> list[Played[Any]]:
    """The games in order, as the first side played them. A fatal forfeit is the last."""
    games = _seat_and_play(match)
    blame = blame_for(games[-1])
    if blame and blame.cause == "waits":  # which is judged by the clock, so the machine may have stood still
        return _seat_and_play(match)
    return games


def _seat_and_play(match: Match) -> list[Played[Any]]:
    with ExitStack() as stack:
        seats: list[Seat] = []
        for side, contender in enumerate(match.sides):
            if isinstance(contender, Interpretation):
                seats.append(stack.enter_context(closing(seat_for(match, contender, side))))
            else:
                seats.append(BotSeat(match.check.contest.bots[contender.lower()]))
        return play_games(match, seats)


def seat_for(match: Match, program: Interpretation, side: int) -> ConfinedSeat:
    launch, _ = launcher(match.sandbox.hidden, match.sandbox.confine, side)
    return ConfinedSeat(replace(program, skipped=dict(program.skipped)), match.check, launch)


def play_games(match: Match, seats: Sequence[Seat]) -> list[Played[Any]]:
    contest, deals = match.check.contest, _deals(match)
    for side, seat in enumerate(seats):
        try:
            if isinstance(seat, ConfinedSeat):
                seat.sit_down()
        except Fatal as mistake:
            return [Played(contest.start(deals[0].seed, 2).record(), 0, Forfeit(side, mistake))]
    *games, last = play_series(contest, deals, seats[0], seats[1])
    if last.forfeit and last.forfeit.mistake.name == KEPT_WAITING:
        has_a_bot = any(isinstance(seat, BotSeat) for seat in seats)  # which keeps nobody waiting
        last = replace(
            last, forfeit=Forfeit(last.forfeit.seat if has_a_bot else 1 - last.forfeit.seat, Fatal("waits"))
        )
    return [*games, last]


def _deals(match: Match) -> list[Deal]:
    cards, lucks = Random(f"{match.seed}/cards"), Random(f"{match.seed}/luck")
    deals = []
    for _ in range(match.deals):
        seed, luck = cards.getrandbits(64), lucks.getrandbits(32)
        deals += [Deal(seed, seat, players=2, luck=luck) for seat in (0, 1)]
    return deals
