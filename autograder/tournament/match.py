"""A match: two entrants play some deals, once from each seat. It reads and writes no record."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from autograder.sandbox.job import Sandbox
from autograder.sandbox.launcher import launcher
from autograder.tournament.seats import BotSeat, Code, Game, KeptWaiting, Seat, StudentSeat
from cardtable.checks.mistake import Fatal, Mistake
from cardtable.contests.contests import CONTESTS
from cardtable.games import queen, racko
from cardtable.games.queen.game import shuffled_deck

Player = Code | type[Any]  # a student's code, or a kind of bot


@dataclass(frozen=True)
class Match:
    game: str
    players: tuple[Player, Player]
    seed: str
    deals: int
    sandbox: Sandbox
    recorded: bool = False


class Forfeit(NamedTuple):
    side: int  # an index of the match's players
    cause: str  # the name of a mistake
    is_fatal: bool = False


class Played(NamedTuple):
    points: float  # for the first of the match's players: 1 for a win, and a half if neither or both won
    forfeit: Forfeit | None
    record: racko.Record | queen.Record | None


def play_match(match: Match) -> list[Played]:
    """The games in order. The first player has seat 0 in the even ones. A fatal forfeit is the last."""
    games = _seat_and_play(match)
    # Waiting is judged by the clock, so it may have been the machine that stood still.
    return _seat_and_play(match) if (last := games[-1].forfeit) and last.cause == "waits" else games


def _seat_and_play(match: Match) -> list[Played]:
    with ExitStack() as stack:
        seats = [stack.enter_context(closing(_seat_for(match, side))) for side in (0, 1)]
        return play_games(match, seats)


def _seat_for(match: Match, side: int) -> Seat:
    player = match.players[side]
    if not isinstance(player, Code):
        return BotSeat(player)
    launch, _ = launcher(match.sandbox.hidden, match.sandbox.confine, side)
    return StudentSeat(player, CONTESTS[match.game], launch)


def play_games(match: Match, seats: Sequence[Seat]) -> list[Played]:
    for side, seat in enumerate(seats):
        try:
            seat.sit_down()
        except Fatal as mistake:
            return [Played(side, Forfeit(side, mistake.name, True), None)]
        except (
            TypeError,
            KeyError,
            ValueError,
            AttributeError,
        ):  # the child is the student's, and may say anything
            return [Played(side, Forfeit(side, "garbled", True), None)]
    # Students' `random` is seeded from a generator of its own, so that it says nothing about the cards.
    deals, lucks = Random(f"{match.seed}/cards"), Random(f"{match.seed}/luck")
    games: list[Played] = []
    for _ in range(match.deals):
        deal, luck = deals.getrandbits(64), lucks.getrandbits(32)
        for sides in ((0, 1), (1, 0)):
            games.append(played := _play_game(match, seats, sides, deal, luck))
            if played.forfeit and played.forfeit.is_fatal:
                return games
    return games


def _play_game(match: Match, seats: Sequence[Seat], sides: tuple[int, int], deal: int, luck: int) -> Played:
    """`sides` says which of the match's players has each seat of the game."""
    game: Game = racko.Game(deal) if match.game == "racko" else queen.Game(2, shuffled_deck(deal))
    forfeit, side = None, 0
    try:
        for side in sides:
            seats[side].begin(luck)
        while not game.over:
            side = sides[game.seat]
            seats[side].play_turn(game)
    except KeptWaiting:
        forfeit = Forfeit(side if isinstance(seats[1 - side], BotSeat) else 1 - side, "waits", True)
    except Mistake as mistake:
        forfeit = Forfeit(side, str(mistake.name), isinstance(mistake, Fatal))
    except Exception:
        forfeit = Forfeit(side, "garbled", True)
    record = game.record()
    points = forfeit.side if forfeit else _points(record, sides.index(0))
    return Played(points, forfeit, record if match.recorded else None)


def _points(record: racko.Record | queen.Record, seat: int) -> float:
    if isinstance(record, racko.Record):
        return 0.5 if record.winner is None else float(record.winner == seat)
    return (seat in record.winners) / len(record.winners)
