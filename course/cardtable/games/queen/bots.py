"""Computer players for Worthless Queen. Each one plays a single game, since it remembers its table.

A bot has a `name`, and `why()` gives one sentence on the turn that it has just played.
"""

from cardtable.games.queen.cards import PLACES, VALUES, Card
from cardtable.games.referee import Pile
from cardtable.games.shape import Bot

UNKNOWN = 14  # worse than any card, so that an unknown card is always worth pushing out
PATIENCE = 50  # turns; a game is only that long if the players are passing the same low cards round


class Idler:
    """Draws a card and throws it away, every turn."""

    name = "Idler"

    def pick_pile(self, discarded: Card) -> Pile:
        return "draw"

    def wants_switch(self, place: int, hand: Card) -> bool:
        return False

    def why(self) -> str:
        return "It throws every card away, whatever it is."


class KeepLow:
    """Remembers no cards: takes any card of 4 or less, and lays any such card down."""

    name = "Keep Low"
    low = 4

    def __init__(self) -> None:
        self.turns = 0

    def pick_pile(self, discarded: Card) -> Pile:
        self.turns += 1
        return "discard" if VALUES[discarded] <= self.low and self.turns <= PATIENCE else "draw"

    def wants_switch(self, place: int, hand: Card) -> bool:
        return VALUES[hand] <= self.low

    def why(self) -> str:
        return "It lays down any card worth 4 or less, and stops as soon as it holds a higher one."


class Pusher(KeepLow):
    """Remembers no cards: one of 3 or less goes in at the left, and the fourth card drops out."""

    name = "Pusher"
    low = 3

    def wants_switch(self, place: int, hand: Card) -> bool:
        return place > 1 or VALUES[hand] <= self.low

    def why(self) -> str:
        return "A card worth 3 or less goes in at the left and pushes the last card out; any other is thrown away."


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


class DeckOnly(Remember):
    """Switches like `Remember`, but never takes the discard."""

    name = "Deck Only"

    def pick_pile(self, discarded: Card) -> Pile:
        self.pile = "draw"
        return self.pile

    def why(self) -> str:
        return "It always draws, and switches on while a worse or unknown card lies ahead."


class Champion(Remember):
    """A `Remember` that counts its turns, and is choosy while there is time. Its numbers were found by trial.

    Whoever takes a discard gives up a draw, and it is the draws that bring Queens and Aces. So early on it leaves
    middling cards on the pile, and even throws them there, for the next player to spend a turn on.
    """

    name = "Champion"

    def __init__(self) -> None:
        super().__init__()
        self.turns = 0
        self.baited = False

    def pick_pile(self, discarded: Card) -> Pile:
        worst = max(self.known)
        low_enough = 0.6 + 0.15 * self.turns + 0.3 * min(worst, 9)
        self.turns += 1
        self.pile = "discard" if VALUES[discarded] < min(worst, low_enough) else "draw"
        return self.pile

    def wants_switch(self, place: int, hand: Card) -> bool:
        self.baited = self.turns <= 3 and hand in ("4", "5") and (place > 1 or self.pile == "draw")
        self.last = place, hand, False
        return not self.baited and super().wants_switch(place, hand)

    def why(self) -> str:
        if self.baited:
            return (
                f"This early it can do better than the {self.last[1]}, so it leaves that to tempt the next player."
            )
        return super().why()


LADDER: tuple[type[Bot], ...] = (Idler, KeepLow, Pusher, DeckOnly, Remember, Champion)
