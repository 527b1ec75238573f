"""How far a rack is from winning, as the strongest bots see it.

Choose some cards to keep that are in order already. The slots between two kept cards are a gap, which has to be
filled with cards that lie between them. One slot between 20 and 40 is soon filled; three between 20 and 25 may take
all day. The effort of a rack is that of its gaps, when the kept cards are chosen as well as they can be.
"""

from collections.abc import Collection, Iterable
from itertools import accumulate
from math import inf

from cardtable.games.racko.cards import CARDS, SLOTS, Card, Rack, home

TOO_HIGH = CARDS[-1] + 1


def gap_effort(slots: int, choices: int) -> float:
    """The effort of filling some slots in a row, when so many cards would fit. The numbers were found by trial."""
    if choices < slots:
        return 100 * slots
    return float(slots + 27 * slots**1.75 / (choices - slots + 1))


EFFORT = [[gap_effort(slots, choices) for choices in range(TOO_HIGH)] for slots in range(SLOTS + 1)]


class Plan:
    """The effort of one rack, and what a new card would make of it. Cards that are `gone` can fill no gap."""

    def __init__(self, rack: Rack, gone: Collection[Card] = ()) -> None:
        self.gone = gone
        self._cards = [0, *rack, TOO_HIGH]  # by slot, between two imaginary cards that are always kept
        self._left_below = [0, 0, *accumulate(card not in gone for card in CARDS)]
        self._up_to = [0.0] * (SLOTS + 2)  # by slot: if its card is kept, the least effort below it...
        self._on_from = [0.0] * (SLOTS + 2)  # ...and above it
        for slot in range(1, SLOTS + 2):
            self._up_to[slot] = self._below(slot, self._cards[slot])
        for slot in range(SLOTS, 0, -1):
            self._on_from[slot] = self._above(slot, self._cards[slot])
        self.effort = self._up_to[-1]

    def _below(self, slot: int, card: Card) -> float:
        """The least effort for the slots below this card. Try each lower card as the nearest one to keep."""
        least, left = inf, self._left_below
        for other, kept in enumerate(self._cards[:slot]):
            if kept < card:
                effort = self._up_to[other] + EFFORT[slot - other - 1][left[card] - left[kept + 1]]
                if effort < least:
                    least = effort
        return least

    def _above(self, slot: int, card: Card) -> float:
        least, left = inf, self._left_below
        for between, kept in enumerate(self._cards[slot + 1 :]):
            if kept > card:
                effort = self._on_from[slot + between + 1] + EFFORT[between][left[kept] - left[card + 1]]
                if effort < least:
                    least = effort
        return least

    def best(self, card: Card, indexes: Iterable[int] = range(SLOTS)) -> tuple[float, int | None]:
        """The least effort that the card can leave, and the index for it: None if it is of no use."""
        least, best = self.effort, None
        for index in indexes:
            effort = self._below(index + 1, card) + self._above(index + 1, card)
            if effort < least - 1e-9:  # more than a rounding error
                least, best = effort, index
        return least, best

    def after_a_draw(self) -> float:
        """The effort that a card from the deck leaves on average. For speed, each is tried near its home only."""
        efforts = [
            self.best(card, range(max(home(card) - 1, 0), min(home(card) + 2, SLOTS)))[0]
            for card in CARDS
            if card not in self.gone
        ]
        return sum(efforts) / len(efforts) if efforts else self.effort
