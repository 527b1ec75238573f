"""A run of many games. It shows how far it has got, and can be interrupted without losing what has been played."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic
from typing import Any, TypeVar

from IPython.display import DisplayHandle, display

from cardtable.checks.played import Played
from cardtable.contests.estimates import MOST_GAMES
from cardtable.contests.seat import Seat
from cardtable.strategy.entrants import Entrant
from cardtable.views.output import render

BATCH = 20  # games between two looks at the clock; even, so that no deal is left half played
QUIET_SECONDS = 1  # a run that is over by then needs no progress bar

Kept = TypeVar("Kept")


class Progress:
    def __init__(self, games: int) -> None:
        self.games = games
        self.due = monotonic() + QUIET_SECONDS
        self.bar: DisplayHandle | None = None

    def reach(self, done: int) -> None:
        if monotonic() < self.due:
            return
        self.due = monotonic() + 0.25
        words = f"Played {done:,} of {self.games:,} games."
        output = render("progress", words, words=words, done=done, games=self.games)
        self._show({"text/plain": output.text, "text/html": output.html})

    def close(self) -> None:
        if self.bar:
            self._show({"text/plain": "", "text/html": ""})

    def _show(self, data: dict[str, str]) -> None:
        if self.bar:
            self.bar.update(data, raw=True)
        else:
            self.bar = display(data, raw=True, display_id=True)


def play_in_batches(
    entrants: Sequence[Entrant],
    games: int,
    seed: int,
    keep: Callable[[Played[Any]], Kept],
    rival: Seat | None = None,
) -> list[list[Kept]]:
    """For each entrant, what `keep` makes of its games. All play the same deals, even if the run is cut short."""
    if type(games) is not int or not 1 <= games <= MOST_GAMES:
        raise ValueError(f"games must be a whole number from 1 to {MOST_GAMES}, not {games!r}.")
    if type(seed) is not int:
        raise ValueError(f"seed must be a whole number, not {seed!r}.")
    deals, progress = entrants[0].contest.deals(seed, games), Progress(games)
    rows: list[tuple[Kept, ...]] = []
    try:
        with suppress(KeyboardInterrupt):
            for first in range(0, games, BATCH):
                batches = [[*map(keep, each.play(deals[first : first + BATCH], rival))] for each in entrants]
                rows += zip(*batches, strict=True)
                progress.reach(len(rows))
    finally:
        progress.close()
    if not rows:
        raise KeyboardInterrupt
    return [list(column) for column in zip(*rows, strict=True)]


def cut_short(played: int, games: int) -> list[str]:
    return [f"Interrupted after {played:,} of {games:,} games."] if played < games else []
