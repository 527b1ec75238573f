"""What the lab has to know about each game: who plays whom on which deals, and what counts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardtable.checks.exercise import Exercise
from cardtable.checks.tiers import deals_of
from cardtable.contests.seat import Strategy
from cardtable.games import queen, racko
from cardtable.games.queen import bots as queen_bots
from cardtable.games.racko import bots as racko_bots
from cardtable.lessons.queen_strategy import checks as queen_strategy
from cardtable.lessons.racko_strategy import checks as racko_strategy

Played = tuple[Any, int]  # the record of a game, and the seat that is being judged


class Outcome(NamedTuple):
    """As much of a game as a verdict needs. A long run keeps this, and lets the record go."""

    value: int  # in Racko 1 for a win, or 0; in Worthless Queen the score
    opponents: int = 1
    turns: int = 0
    finished: bool = True


FORFEIT = Outcome(0, finished=False)


def outcome_of(played: Played) -> Outcome:
    record, seat = played
    if isinstance(record, racko.Record):
        won = record.winner == seat
        return Outcome(int(won), 1, (len(record.moves) + won) // 2, record.winner is not None)
    assert isinstance(record, queen.Record)
    return Outcome(record.scores[seat], len(record.scores) - 1)


@dataclass(frozen=True)
class Contest:
    """The games of a lesson's tiered check."""

    name: str
    exercise: Exercise
    strategy: type[Strategy]  # seats a student's functions
    ladder: tuple[type[Any], ...]
    opponent: type[Any]  # the standard one
    deals: Callable[[int, int], list[Any]]  # from a seed, for so many games
    play: Callable[[Any, Any, type], Played]  # a player, on a deal, against an opponent
    seats: int  # from how many each deal is played
    swing: float  # about how far one deal's result may lie from the mean


RACKO = Contest(
    "racko",
    racko_strategy.strategy_racko_wins,
    racko_strategy.RackoStrategy,
    racko_bots.LADDER,
    racko_bots.HomeSlot,
    deals=racko_strategy.mirrored,
    play=racko_strategy.duel,
    seats=2,
    swing=0.5,
)
QUEEN = Contest(
    "queen",
    queen_strategy.strategy_queen_bar,
    queen_strategy.QueenStrategy,
    queen_bots.LADDER,
    queen_bots.Remember,
    deals=deals_of,
    play=lambda player, deal, opponent: (queen_strategy.kata(player, deal, opponent), 0),
    seats=1,
    swing=5,
)
CONTESTS = {contest.name: contest for contest in (RACKO, QUEEN)}
