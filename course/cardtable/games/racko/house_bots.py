"""Computer players for Racko under a house rule.

To find a strategy is the student's project, so their names and their reasons give none away.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import ClassVar

from cardtable.games.racko.cards import CARDS, SLOTS, Card, Rack, home
from cardtable.games.racko.gaps import EFFORT, TOO_HIGH
from cardtable.games.racko.house_rules import HALF, PEAK, RUN
from cardtable.games.racko.rules import Rules
from cardtable.games.referee import Pile

PATIENCE = 30  # turns; a card that has not come by then is probably in the other rack

Homes = dict[Card, tuple[int, ...]]  # the indexes at which each card belongs

RISING: Homes = {card: (home(card),) for card in CARDS}


def homes_like(example: Sequence[Card]) -> Homes:
    """Share the cards out in the shape of this rack: the six lowest go where its lowest card is, and so on."""
    indexes = sorted(range(SLOTS), key=lambda index: example[index])
    return {card: (indexes[home(card)],) for card in CARDS}


def with_card(rack: Sequence[Card], index: int, card: Card) -> Rack:
    return [*rack[:index], card, *rack[index + 1 :]]


def winning_index(rules: Rules, rack: Sequence[Card], card: Card) -> int | None:
    """Where this card would win at once, if anywhere."""
    for index in range(SLOTS):
        if rules.has_won(with_card(rack, index, card)):
            return index
    return None


class Homebody:
    """Fills the homes. If that does not win, it goes on exchanging their cards, and so never waits for ever."""

    name: str
    rules: ClassVar[Rules]
    homes: ClassVar[Homes] = RISING
    takes_discards: ClassVar[bool] = True
    sees_wins: ClassVar[bool] = True
    shakes: ClassVar[int] = PATIENCE  # in a long game, the turns of every PATIENCE that it spends on homes

    def __init__(self) -> None:
        self.turns = 0

    def pick_pile(self, rack: Rack, discarded: Card) -> Pile:
        self.turns += 1
        return "discard" if self.takes_discards and self.is_worth_taking(rack, discarded) else "draw"

    def is_worth_taking(self, rack: Rack, discarded: Card) -> bool:
        return self.index_for(rack, discarded) is not None

    def pick_index(self, rack: Rack, card: Card) -> int | None:
        index = self.index_for(rack, card)
        if index is None and self.is_stuck():
            index = self.homes[card][0]
        self.seen = rack, card, index
        return index

    def is_stuck(self) -> bool:
        return self.turns > PATIENCE and self.turns % PATIENCE < self.shakes

    def index_for(self, rack: Rack, card: Card) -> int | None:
        index = winning_index(self.rules, rack, card) if self.sees_wins else None
        return self.useful_index(rack, card) if index is None else index

    def useful_index(self, rack: Rack, card: Card) -> int | None:
        for index in self.homes[card]:
            if index not in self.homes[rack[index]]:
                return index
        return None

    def why(self) -> str:
        rack, card, index = self.seen
        if index is None:
            return f"It saw no use for the {card}."
        if self.rules.has_won(with_card(rack, index, card)):
            return f"The {card} in slot {index + 1} wins."
        return f"It would rather have the {card} in slot {index + 1} than the {rack[index]}."


class Weigher(Homebody):
    """Tries a card at each index, and keeps the rack that leaves the least to do."""

    choosy: ClassVar[float] = 0  # the share of the effort that a discard has to save

    def effort(self, rack: Rack) -> float:
        raise NotImplementedError

    def indexes(self, card: Card) -> Sequence[int]:
        return range(SLOTS)

    def useful_index(self, rack: Rack, card: Card) -> int | None:
        if self.is_stuck():
            return super().useful_index(rack, card)
        least, best = self.effort(rack), None
        for index in self.indexes(card):
            effort = self.effort(with_card(rack, index, card))
            if effort < least:
                least, best = effort, index
        return best

    def is_worth_taking(self, rack: Rack, discarded: Card) -> bool:
        index = self.index_for(rack, discarded)
        if index is None or self.is_stuck():
            return index is not None
        return self.effort(with_card(rack, index, discarded)) <= (1 - self.choosy) * self.effort(rack)


@lru_cache(maxsize=4096)
def effort_to_rise(cards: tuple[Card, ...], low: int = 0, high: int = TOO_HIGH) -> float:
    """The effort of making these cards go up, from above `low` to below `high`. `gaps.py` has the idea."""
    row, up_to = (low, *cards, high), [0.0]
    for slot in range(1, len(row)):
        least = inf
        for other in range(slot):
            if row[other] < row[slot]:
                effort = up_to[other] + EFFORT[slot - other - 1][row[slot] - row[other] - 1]
                if effort < least:
                    least = effort
        up_to.append(least)
    return up_to[-1]


class PeakNovice(Homebody):
    name, rules, takes_discards, sees_wins = "Novice", PEAK, False, False
    homes = homes_like([1, 3, 5, 7, 9, 10, 8, 6, 4, 2])


class PeakApprentice(PeakNovice):
    name, takes_discards, sees_wins = "Apprentice", True, True


class PeakRival(Homebody):
    name, rules, sees_wins = "Rival", PEAK, False
    homes: ClassVar[Homes] = {card: (home(card) // 2, SLOTS - 1 - home(card) // 2) for card in CARDS}


class PeakExpert(PeakRival):
    name, sees_wins = "Expert", True


class PeakChampion(Weigher):
    name, rules, homes, choosy = "Champion", PEAK, PeakRival.homes, 0.15

    def effort(self, rack: Rack) -> float:
        return effort_to_rise(tuple(rack[:HALF])) + effort_to_rise(tuple(rack[HALF:][::-1]))


class RunRival(Homebody):
    """Fills the homes, but also makes one pair of consecutive cards, guards it, and adds a third."""

    name, rules = "Rival", RUN
    shakes = 10  # homes alone would seldom make a run
    first_turn = 1  # in which it thinks of the run

    def useful_index(self, rack: Rack, card: Card) -> int | None:
        at_home = super().useful_index(rack, card)
        if self.is_stuck() or self.turns < self.first_turn:
            return at_home
        for first in range(SLOTS - 1):
            if rack[first] + 1 == rack[first + 1] and home(rack[first]) in (first, first + 1):
                return self.beside_the_pair(rack, card, first, at_home)
        index = home(card)
        if rack[index] == card - 1 and index < SLOTS - 1:
            return index + 1
        if rack[index] == card + 1 and index > 0:
            return index - 1
        return at_home

    def beside_the_pair(self, rack: Rack, card: Card, first: int, at_home: int | None) -> int | None:
        if card == rack[first] - 1 and first > 0:
            return first - 1
        if card == rack[first] + 2 and first < SLOTS - 2:
            return first + 2
        if at_home is None or rack[at_home] - at_home == rack[first] - first:  # that card is part of the run
            return None
        return at_home


class RunApprentice(RunRival):
    name, first_turn = "Apprentice", 18


class RunNovice(RunApprentice):
    name, takes_discards = "Novice", False


class RunChampion(Weigher):
    """Plans round the run that is easiest to finish, and counts on no card that it has seen go by."""

    name, rules, choosy, shakes = "Champion", RUN, 0.1, 10
    missing = (0, 20, 32)  # the effort of waiting for so many cards of a run. The numbers were found by trial

    def __init__(self) -> None:
        super().__init__()
        self.gone: set[Card] = set()

    def pick_pile(self, rack: Rack, discarded: Card) -> Pile:
        if self.is_stuck():
            self.gone.clear()  # the discards will have been shuffled back by now
        self.gone.update(rack)
        pile = super().pick_pile(rack, discarded)
        self.gone.add(discarded)
        return pile

    def pick_index(self, rack: Rack, card: Card) -> int | None:
        index = super().pick_index(rack, card)
        self.gone.add(card)
        return index

    def indexes(self, card: Card) -> Sequence[int]:
        return range(max(home(card) - 2, 0), min(home(card) + 3, SLOTS))

    def effort(self, rack: Rack) -> float:
        least = inf
        for start in range(SLOTS - 2):
            firsts = [rack[start + step] - step for step in range(3)]
            for first in set(firsts):
                if first < 1 or first + 2 >= TOO_HIGH or abs(home(first + 1) - start - 1) > 2:
                    continue
                wanted = [first + step for step in range(3) if firsts[step] != first]
                effort = self.missing[len(wanted)] + 30 * len(self.gone.intersection(wanted))
                if effort < least:
                    below, above = tuple(rack[:start]), tuple(rack[start + 3 :])
                    least = min(
                        least, effort + effort_to_rise(below, high=first) + effort_to_rise(above, first + 2)
                    )
        return least
