"""A position of Racko, played out both ways."""

from collections.abc import Sequence
from typing import Any

from cardtable.contests.dilemma import Dilemma, Option
from cardtable.games import racko
from cardtable.games.racko.bots import Idler, Planner
from cardtable.games.racko.cards import CARDS, SLOTS, USER, in_order


class RackoDilemma(Dilemma):
    """Planner plays on, and the result is the number of turns that it takes, this one included.

    The opponent only draws and discards. With a rack dealt at random, it would lose nearly every race anyway.
    """

    pack, places, row = CARDS, SLOTS, "rack"
    cards_are = "Racko has the numbers 1 to 60."
    taking, measure, unit = "Take the {card}, for slot {place}", "Turns to Racko", "turns"

    def __init__(self, cards: Sequence[Any], discard: Any, deck: int | None) -> None:
        super().__init__(cards, discard, deck)
        if in_order(cards):
            raise ValueError("That rack is in order, so it has won already.")

    def play_out(
        self, choice: Option, own: list[Any], other: list[Any], deck: list[Any], discard: list[Any], seed: int
    ) -> int:
        game, player = racko.Game.at(racko.Position((other, own), deck, discard), USER, seed), Planner()
        card = game.take("draw" if choice == "draw" else "discard")
        game.place(player.pick_index(own, card) if choice == "draw" else choice - 1)
        players: list[racko.Player] = [Idler(), player]
        while not game.over:
            game.play_turn(players[game.seat])
        return game.record().turns(USER)
