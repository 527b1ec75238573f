"""Chooses the moves that a replay marks."""

from collections.abc import Iterable

from cardtable.contests.verdict import Blunder

MOST_MARKS = 3
LEAST_COST = 0.5  # in turns or points; the estimate is too rough for less


def costliest(blunders: Iterable[Blunder]) -> list[Blunder]:
    """The worst decision of each of the worst moves, the worst first."""
    by_move = {blunder.move: blunder for blunder in sorted(blunders) if blunder.cost >= LEAST_COST}
    return sorted(by_move.values(), reverse=True)[:MOST_MARKS]
