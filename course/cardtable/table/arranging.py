"""From what somebody has asked for to a lineup, if it makes sense."""

import random
from dataclasses import replace
from typing import Any

from cardtable.checks.names import look_up
from cardtable.contests.contest import Contest
from cardtable.notebook.lesson import open_lesson
from cardtable.table.lineup import STRATEGY, Functions, Lineup
from cardtable.table.queen.lineup import QueenLineup
from cardtable.table.racko.lineup import RackoLineup

LINEUPS: dict[str, type[Lineup]] = {"racko": RackoLineup, "queen": QueenLineup}  # by a contest's game


def new_seed() -> int:
    return random.SystemRandom().getrandbits(32)  # the notebook's `random` may have been seeded


def opponent_counts(contest: Contest[Any]) -> list[int]:
    return [players - 1 for players in contest.players]


def arrange(
    game: str,
    against: str | None,
    opponents: int,
    seed: int | None,
    functions: Functions = (),
    watched: bool = False,
) -> Lineup:
    contest = open_lesson().contest(game)
    kind, counts = LINEUPS[contest.game], opponent_counts(contest)
    lineup = (
        kind(contest, kind.strategy_of(contest, functions), True) if watched else kind.to_play(contest, functions)
    )
    if type(opponents) is not int or opponents not in counts:
        allowed = f"from 1 to {counts[-1]}" if counts[1:] else "1"
        raise ValueError(f"opponents must be {allowed} in {game}, not {opponents!r}.")
    if seed is not None and type(seed) is not int:
        raise ValueError(f"seed must be a whole number, not {seed!r}.")
    seed = new_seed() if seed is None else seed
    return replace(lineup, seed=seed, against=_rival(lineup, against), opponents=opponents)


def _rival(lineup: Lineup, against: str | None) -> str:
    rivals = lineup.rivals()
    if against is None:
        return STRATEGY if STRATEGY in rivals else lineup.contest.opponent.name.lower()
    if not rivals:
        raise ValueError("In your own game the opponent is your computer_play, so leave against out.")
    return look_up(str(against).lower(), rivals, "opponent").lower()
