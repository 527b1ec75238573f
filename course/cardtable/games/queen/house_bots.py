"""Computer players for Worthless Queen under a house rule.

To find a strategy is the student's project, so their names and their reasons give none away.
"""

from collections.abc import Sequence
from typing import ClassVar

from cardtable.games.queen.bots import DeckOnly, Pusher, Remember
from cardtable.games.queen.cards import PLACES, Card, Table, push
from cardtable.games.queen.house_rules import TWINS
from cardtable.games.queen.rules import Rules
from cardtable.games.referee import Pile


class Unaware:
    """For a bot of the standard game, whose own reasons would not be true here."""

    def why(self) -> str:
        return "It plays as if there were no house rule."


class Novice(Unaware, Pusher):
    name = "Novice"


class Apprentice(Unaware, DeckOnly):
    name = "Apprentice"


class Rival(Unaware, Remember):
    name = "Rival"


def tables_after(table: Sequence[Card], card: Card) -> list[Table]:
    """What a turn with this card can leave, by the number of switches."""
    tables = []
    for switches in range(PLACES + 1):
        tables.append(list(table))
        push(tables[-1], card, switches)
    return tables


class Weigher:
    """Sees its cards in its first turn. From then on it makes the run of switches that leaves the best table."""

    name = "Champion"
    rules: ClassVar[Rules]

    def __init__(self) -> None:
        self.known: Table = []

    def is_worth_taking(self, discarded: Card) -> bool:
        return min(map(self.rules.score, tables_after(self.known, discarded))) < self.rules.score(self.known)

    def pick_pile(self, discarded: Card) -> Pile:
        return "discard" if self.known and self.is_worth_taking(discarded) else "draw"

    def wants_switch(self, place: int, hand: Card) -> bool:
        if place == 1 and self.known:
            scores = [*map(self.rules.score, tables_after(self.known, hand))]
            self.switches = scores.index(min(scores))
        elif place == 1:
            self.known, self.switches = [hand] * PLACES, PLACES
        if place <= self.switches:
            self.known[place - 1] = hand
        return place <= self.switches

    def why(self) -> str:
        return "It liked its table better this way." if self.switches else "It saw no use for that card."


class TwinsChampion(Weigher):
    rules = TWINS
