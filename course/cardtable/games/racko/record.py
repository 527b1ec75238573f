"""The record of a game of Racko. Replays, pictures and marks all read it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from cardtable.games.racko.cards import Card, Rack
from cardtable.games.racko.rules import STANDARD, Rules
from cardtable.games.referee import Pile


class Move(NamedTuple):
    """One turn: a card is taken from a pile, and a card is discarded."""

    seat: int
    pile: Pile
    card: Card
    place: int | None  # the index that the card went to; None if it was thrown away
    discarded: Card
    new_deck: tuple[Card, ...] = ()  # the reshuffled deck, if this turn emptied the old one


@dataclass
class Position:
    """Where all 60 cards are between two turns."""

    racks: tuple[Rack, Rack]
    deck: list[Card]
    discard: list[Card]

    def copy(self) -> "Position":
        return Position((self.racks[0][:], self.racks[1][:]), self.deck[:], self.discard[:])

    def apply(self, move: Move) -> None:
        """Move the cards as a legal move says."""
        card = self.deck.pop() if move.pile == "draw" else self.discard.pop()
        if move.place is not None:
            self.racks[move.seat][move.place] = card
        self.discard.append(move.discarded)
        if move.new_deck:
            self.deck[:] = move.new_deck
            del self.discard[:-1]


@dataclass(frozen=True)
class Record:
    """A whole game, from the draw for first turn to the last move."""

    seed: int
    drawn_for_first: tuple[Card, Card]  # the computer's card and the user's
    start: Position
    moves: tuple[Move, ...]
    winner: int | None  # a seat; None if nobody finished
    players: tuple[str, ...] = field(default=(), compare=False)  # their names by seat, if they are known
    rules: Rules = field(default=STANDARD, repr=False)

    @property
    def seats(self) -> int:
        return len(self.start.racks)

    @property
    def winners(self) -> list[int]:
        return [] if self.winner is None else [self.winner]

    def positions(self) -> Iterator[Position]:
        """The position after the deal, then after each move."""
        position = self.start.copy()
        yield position.copy()
        for move in self.moves:
            position.apply(move)
            yield position.copy()

    def turns(self, seat: int) -> int:
        """How many turns this seat took."""
        return sum(move.seat == seat for move in self.moves)
