"""A position of Worthless Queen, played out both ways."""

from typing import Any

from cardtable.contests.dilemma import UNSEEN, Dilemma, Option
from cardtable.games import queen
from cardtable.games.queen.bots import UNKNOWN, Remember
from cardtable.games.queen.cards import CARDS, PLACES, VALUES, push, score


class QueenDilemma(Dilemma):
    """Remember plays on, against one other Remember. The result is the score."""

    pack, places, row = CARDS, PLACES, "table"
    cards_are = f'Cards are text, such as "7" or "Q", and "{UNSEEN}" is one on the table that has not been seen.'
    taking, measure, unit = "Take the {card}, drop card {place}", "Final score", "points"

    def known(self) -> list[Any]:
        return [card for card in self.cards if card != UNSEEN]

    def play_out(
        self, choice: Option, own: list[Any], other: list[Any], deck: list[Any], discard: list[Any], seed: int
    ) -> int:
        game, player = queen.Game.at(queen.Position([own, other], deck, discard)), Remember()
        notes = self.cards[:]
        if choice != "draw":
            push(notes, self.discard, choice)
        player.known = [VALUES.get(card, UNKNOWN) for card in notes]
        game.take("draw" if choice == "draw" else "discard")
        while turn := game.turn:
            place = turn.switches + 1
            game.decide(player.wants_switch(place, turn.discarded) if choice == "draw" else place <= choice)
        players = [player, Remember()]
        while not game.over:
            game.play_turn(players[game.seat])
        return score(game.position.tables[0])
