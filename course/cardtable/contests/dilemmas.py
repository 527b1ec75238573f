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
from cardtable.contests.contests import QUEEN
from cardtable.contests.estimates import Estimate, mean_of
from cardtable.games import queen, racko
from cardtable.games.queen import cards as queen_cards
from cardtable.games.queen.bots import UNKNOWN, Remember
from cardtable.games.racko import cards as racko_cards
from cardtable.games.racko.bots import Idler, Planner

Choice = int | Literal["draw"]

UNSEEN = "?"  # a card on the table that the player has never picked up


class Dilemma(ABC):
    pack: ClassVar[Sequence[Any]]
    places: ClassVar[int]
    row: ClassVar[str]  # what the player's cards are called
    cards_are: ClassVar[str]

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

    def play(self, choice: Choice, seed: int) -> int:
        """The result of one game, in which the seed shuffles the unseen cards. Lower is better."""
        unseen = Random(f"{seed}/unseen").sample(self.unseen, len(self.unseen))
        own = [unseen.pop() if card == UNSEEN else card for card in self.cards]
        other = [unseen.pop() for _ in own]
        return self.play_out(choice, own, other, unseen[: self.deck], [*unseen[self.deck :], self.discard], seed)

    @abstractmethod
    def play_out(
        self, choice: Choice, own: list[Any], other: list[Any], deck: list[Any], discard: list[Any], seed: int
    ) -> int:
        """Make the choice, and let bots finish the game."""


class RackoDilemma(Dilemma):
    """Planner plays on, and the result is the number of turns that it takes, this one included.

    The opponent only draws and discards. With a rack dealt at random, it would lose nearly every race anyway.
    """

    pack, places, row = racko_cards.CARDS, racko_cards.SLOTS, "rack"
    cards_are = "Racko has the numbers 1 to 60."

    def __init__(self, cards: Sequence[Any], discard: Any, deck: int | None) -> None:
        super().__init__(cards, discard, deck)
        if racko_cards.in_order(cards):
            raise ValueError("That rack is in order, so it has won already.")

    def play_out(
        self, choice: Choice, own: list[Any], other: list[Any], deck: list[Any], discard: list[Any], seed: int
    ) -> int:
        game, player = racko.Game.at(racko.Position((other, own), deck, discard), racko_cards.USER, seed), Planner()
        card = game.take("draw" if choice == "draw" else "discard")
        game.place(player.pick_index(own, card) if choice == "draw" else choice - 1)
        players: list[racko.Player] = [Idler(), player]
        while not game.over:
            game.play_turn(players[game.seat])
        return game.record().turns(racko_cards.USER)


class QueenDilemma(Dilemma):
    """Remember plays on, against one other Remember. The result is the score."""

    pack, places, row = queen_cards.CARDS, queen_cards.PLACES, "table"
    cards_are = f'Cards are text, such as "7" or "Q", and "{UNSEEN}" is one on the table that has not been seen.'

    def known(self) -> list[Any]:
        return [card for card in self.cards if card != UNSEEN]

    def play_out(
        self, choice: Choice, own: list[Any], other: list[Any], deck: list[Any], discard: list[Any], seed: int
    ) -> int:
        game, player = queen.Game.at(queen.Position([own, other], deck, discard)), Remember()
        notes = self.cards[:]
        if choice != "draw":
            queen_cards.push(notes, self.discard, choice)
        player.known = [queen_cards.VALUES.get(card, UNKNOWN) for card in notes]
        game.take("draw" if choice == "draw" else "discard")
        while turn := game.turn:
            place = turn.switches + 1
            game.decide(player.wants_switch(place, turn.discarded) if choice == "draw" else place <= choice)
        players = [player, Remember()]
        while not game.over:
            game.play_turn(players[game.seat])
        return queen_cards.score(game.position.tables[0])


DILEMMAS: dict[str, type[Dilemma]] = {"racko": RackoDilemma, "queen": QueenDilemma}


def average(results: Sequence[int]) -> Estimate:
    """Each game has a shuffle of its own, and swings by a few turns or points, as in the kata's games."""
    return mean_of(results, QUEEN)


def lead(first: Sequence[int], second: Sequence[int]) -> Estimate:
    """By how much the first choice is the better, on the same shuffles."""
    return average([other - one for one, other in zip(first, second, strict=True)])
