"""Computer players for Worthless Queen. Each one plays a single game, since it remembers its table.

A bot has a `name`, and `why()` gives one sentence on the turn that it has just played.
"""

from cardtable.queen.cards import PLACES, VALUES, Card
from cardtable.referee import Pile

UNKNOWN = 14  # worse than any card, so that an unknown card is always worth pushing out


class Remember:
    """The standard opponent: knows what it laid down, and pushes its worst card out."""

    name = "Remember"

    def __init__(self) -> None:
        self.known = [UNKNOWN] * PLACES

    def pick_pile(self, discarded: Card) -> Pile:
        value = VALUES[discarded]
        self.pile: Pile = "discard" if value <= 5 and value < max(self.known) else "draw"
        return self.pile

    def wants_switch(self, place: int, hand: Card) -> bool:
        value = VALUES[hand]
        switch = value < max(self.known[place - 1 :])
        if switch:
            self.known[place - 1] = value
        self.last = place, hand, switch
        return switch

    def why(self) -> str:
        place, hand, switched = self.last
        took = "The discard was low enough to take" if self.pile == "discard" else "The discard was no use"
        if switched:
            return f"{took}, and at every position a worse or unknown card still lay ahead."
        if place == 1:
            return f"{took}, and the {hand} that it drew is no better than any card that it has."
        return f"{took}, and it switched on until nothing ahead was worse than the {hand} in its hand."


BOTS: dict[str, type] = {bot.name.lower(): bot for bot in (Remember,)}
