"""Computer players for Racko, from the weakest to the strongest.

A bot has a `name`, and `why()` gives one sentence on the turn that it has just played.
"""

from cardtable.racko.cards import SLOTS, Card, Rack, home, in_order
from cardtable.referee import Pile


class Idler:
    """Draws a card and throws it away, every turn."""

    name = "Idler"

    def pick_pile(self, rack: Rack, discarded: Card) -> Pile:
        return "draw"

    def pick_index(self, rack: Rack, card: Card) -> int | None:
        return None

    def why(self) -> str:
        return "It throws every card away, whatever it is."


class HomeSlot:
    """Sends each card to its home, unless the card that is there is at home already."""

    name = "Home Slot"

    def pick_pile(self, rack: Rack, discarded: Card) -> Pile:
        return "draw" if self.pick_index(rack, discarded) is None else "discard"

    def pick_index(self, rack: Rack, card: Card) -> int | None:
        self.seen = rack, card
        index = home(card)
        return None if home(rack[index]) == index else index

    def why(self) -> str:
        rack, card = self.seen
        index = home(card)
        belongs = f"Cards {6 * index + 1} to {6 * index + 6} belong in slot {index + 1}"
        if home(rack[index]) == index:
            return f"{belongs}, and the {rack[index]} is at home there already, so it has no use for the {card}."
        return f"{belongs}, so the {card} is at home there and the {rack[index]} was not."


class Finisher(HomeSlot):
    """Plays like `HomeSlot`, but takes any card that wins at once."""

    name = "Finisher"

    def pick_index(self, rack: Rack, card: Card) -> int | None:
        at_home = super().pick_index(rack, card)
        winning = winning_index(rack, card)
        return at_home if winning is None else winning

    def why(self) -> str:
        rack, card = self.seen
        index = winning_index(rack, card)
        return super().why() if index is None else f"The {card} in slot {index + 1} puts the whole rack in order."


def winning_index(rack: Rack, card: Card) -> int | None:
    """Where this card would win at once, if anywhere."""
    for index in range(SLOTS):
        if in_order([*rack[:index], card, *rack[index + 1 :]]):
            return index
    return None


BOTS: dict[str, type] = {bot.name.lower(): bot for bot in (Idler, HomeSlot, Finisher)}
