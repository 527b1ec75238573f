"""Computer players for Racko, from the weakest to the strongest."""

from cardtable.racko.cards import SLOTS, Card, Rack, home, in_order
from cardtable.referee import Pile


class Idler:
    """Draws a card and throws it away, every turn."""

    def pick_pile(self, rack: Rack, discarded: Card) -> Pile:
        return "draw"

    def pick_index(self, rack: Rack, card: Card) -> int | None:
        return None


class HomeSlot:
    """Sends each card to its home, unless the card that is there is at home already."""

    def pick_pile(self, rack: Rack, discarded: Card) -> Pile:
        return "draw" if self.pick_index(rack, discarded) is None else "discard"

    def pick_index(self, rack: Rack, card: Card) -> int | None:
        index = home(card)
        return None if home(rack[index]) == index else index


class Finisher(HomeSlot):
    """Plays like `HomeSlot`, but takes any card that wins at once."""

    def pick_index(self, rack: Rack, card: Card) -> int | None:
        for index in range(SLOTS):
            if in_order([*rack[:index], card, *rack[index + 1 :]]):
                return index
        return super().pick_index(rack, card)
