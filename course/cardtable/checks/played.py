"""The result of one game, wherever it was played."""

from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from cardtable.checks.mistake import Fatal, Mistake
from cardtable.games.shape import Record

Recorded = TypeVar("Recorded", bound=Record)


class Forfeit(NamedTuple):
    seat: int
    mistake: Mistake


@dataclass(frozen=True)
class Played(Generic[Recorded]):
    record: Recorded  # as far as the game got
    seat: int  # of the player who is being judged
    forfeit: Forfeit | None = None

    @property
    def ends_the_series(self) -> bool:
        return self.forfeit is not None and isinstance(self.forfeit.mistake, Fatal)

    @property
    def points(self) -> float:
        """1 for a win, shared among those who win together, or among all if nobody does."""
        if self.forfeit:
            return float(self.forfeit.seat != self.seat)
        winners = self.record.winners or range(self.record.seats)
        return (self.seat in winners) / len(winners)
