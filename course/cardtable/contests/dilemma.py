"""A position with a card on the discard pile, and what becomes of each way to play it.

A choice is "draw", or the slot or position whose card the discard replaces. Every card that the player cannot see
is shuffled afresh for each game, and all choices play the same shuffles, so that their luck cancels out.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar, Literal

from cardtable.checks.mistake import literal
from cardtable.contests.estimates import Estimate, mean_of

Option = int | Literal["draw"]

UNSEEN = "?"  # a card on the table that the player has never picked up
SWING = 5  # turns or points, by which one game may lie from the mean


class Dilemma(ABC):
    pack: ClassVar[Sequence[Any]]
    places: ClassVar[int]
    row: ClassVar[str]  # what the player's cards are called
    cards_are: ClassVar[str]
    taking: ClassVar[str]  # the words for a choice, with a {card} and a {place}
    measure: ClassVar[str]
    unit: ClassVar[str]

    def __init__(self, cards: Sequence[Any], discard: Any, deck: int | None) -> None:
        """`deck` is the number of cards left in it; by default, as many as after the deal."""
        if not isinstance(cards, list | tuple) or len(cards) != self.places:
            raise ValueError(f"The {self.row} must be a list of {self.places} cards, not {cards!r}.")
        self.cards, self.discard = list(cards), discard
        self.unseen = self._without([*self.known(), discard])
        full = len(self.pack) - 2 * self.places - 1
        self.deck = full if deck is None else deck
        if type(self.deck) is not int or not 1 <= self.deck <= full:
            raise ValueError(f"deck is the number of cards left, from 1 to {full}, not {deck!r}.")

    def known(self) -> list[Any]:
        return self.cards

    def _without(self, seen: list[Any]) -> list[Any]:
        for card in seen:
            if type(card) is not type(self.pack[0]) or card not in self.pack:
                raise ValueError(f"{card!r} is not a card. {self.cards_are}")
            if seen.count(card) > self.pack.count(card):
                raise ValueError(f"The card {literal(card)} is there {seen.count(card)} times, which is too often.")
        return list((Counter(self.pack) - Counter(seen)).elements())

    def play(self, choice: Option, seed: int) -> int:
        """The result of one game, in which the seed shuffles the unseen cards. Lower is better."""
        unseen = Random(f"{seed}/unseen").sample(self.unseen, len(self.unseen))
        own = [unseen.pop() if card == UNSEEN else card for card in self.cards]
        other = [unseen.pop() for _ in own]
        return self.play_out(choice, own, other, unseen[: self.deck], [*unseen[self.deck :], self.discard], seed)

    @abstractmethod
    def play_out(
        self, choice: Option, own: list[Any], other: list[Any], deck: list[Any], discard: list[Any], seed: int
    ) -> int:
        """Make the choice, and let bots finish the game."""


def average(results: Sequence[int]) -> Estimate:
    return mean_of(results, SWING)


def lead(first: Sequence[int], second: Sequence[int]) -> Estimate:
    """By how much the first choice is the better, on the same shuffles."""
    return average([other - one for one, other in zip(first, second, strict=True)])
