"""A student's strategy at a game of Worthless Queen."""

from cardtable.bench.plain import Plain
from cardtable.contests.seat import Question, StudentSeat
from cardtable.games.queen.cards import Card
from cardtable.games.shape import Game

DRAW, SWITCH, NEW_GAME = range(3)  # the roles


class QueenSeat(StudentSeat):
    def begin(self, game: Game, luck: int) -> None:
        super().begin(game, luck)
        if self.trial.names[NEW_GAME]:
            self.ask(NEW_GAME)

    def pick_pile(self, discarded: Card) -> Plain:
        return self.ask(DRAW, discarded)

    def wants_switch(self, place: int, hand: Card) -> Plain:
        return self.ask(SWITCH, place, hand)

    def suspects(self, question: Question) -> dict[str, object]:
        return {
            "returns_nothing": question.answer is None,
            "returns_text": question.answer in ("True", "False"),
            "not_true_or_false": True,
        }
