"""The record of a game of Worthless Queen. Replays, pictures and marks all read it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from cardtable.games.queen.cards import Card, Table, lowest, push
from cardtable.games.queen.rules import STANDARD, Rules
from cardtable.games.referee import Pile


class Move(NamedTuple):
    """One turn: a card is taken from a pile, up to four switches are made, and a card is discarded."""

    seat: int
    pile: Pile
    card: Card
    switches: int
    discarded: Card


@dataclass
class Position:
    """Where all 52 cards are between two turns."""

    tables: list[Table]
    deck: list[Card]
    discard: list[Card]

    def copy(self) -> "Position":
        return Position([table[:] for table in self.tables], self.deck[:], self.discard[:])

    def apply(self, move: Move) -> None:
        """Move the cards as a legal move says."""
        card = self.deck.pop() if move.pile == "draw" else self.discard.pop()
        self.discard.append(push(self.tables[move.seat], card, move.switches))


@dataclass(frozen=True)
class Record:
    """A whole game, from the deal to the scores."""

    start: Position
    moves: tuple[Move, ...]
    scores: tuple[int, ...]
    players: tuple[str, ...] = field(default=(), compare=False)  # their names by seat, if they are known
    rules: Rules = field(default=STANDARD, repr=False)

    @property
    def seats(self) -> int:
        return len(self.scores)

    @property
    def winners(self) -> list[int]:
        return lowest(self.scores)

    def positions(self) -> Iterator[Position]:
        """The position after the deal, then after each move."""
        position = self.start.copy()
        yield position.copy()
        for move in self.moves:
            position.apply(move)
            yield position.copy()
