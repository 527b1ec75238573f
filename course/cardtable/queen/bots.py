"""Computer players for Worthless Queen. Each one plays a single game, since it remembers its table."""

from cardtable.queen.cards import PLACES, VALUES, Card
from cardtable.referee import Pile

UNKNOWN = 14  # worse than any card, so that an unknown card is always worth pushing out


class Remember:
    """The standard opponent: knows what it laid down, and pushes its worst card out."""

    def __init__(self) -> None:
        self.known = [UNKNOWN] * PLACES

    def pick_pile(self, discarded: Card) -> Pile:
        value = VALUES[discarded]
        return "discard" if value <= 5 and value < max(self.known) else "draw"

    def wants_switch(self, place: int, hand: Card) -> bool:
        value = VALUES[hand]
        switch = value < max(self.known[place - 1 :])
        if switch:
            self.known[place - 1] = value
        return switch
