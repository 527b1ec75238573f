"""A student's code at a game of Racko: two functions, a class, or one function that plays a whole turn."""

from typing import Any

from cardtable.bench.objects import ask_object, run_lines
from cardtable.bench.plain import Plain
from cardtable.checks.lines import Lines
from cardtable.checks.mistake import literal
from cardtable.contests.racko.turns import move_made
from cardtable.contests.seat import Question, StudentSeat
from cardtable.games.racko.cards import SLOTS, Card, Rack
from cardtable.games.shape import Game

PILE, INDEX = range(2)  # the roles


class RackoSeat(StudentSeat):
    def pick_pile(self, rack: Rack, discarded: Card) -> Plain:
        return self.ask(PILE, rack, discarded)

    def pick_index(self, rack: Rack, card: Card) -> Plain:
        return self.ask(INDEX, rack, card)

    def suspects(self, question: Question) -> dict[str, object]:
        answer, rack = question.answer, question.args[0]
        return {
            "returns_the_discard": answer is None,
            "slot_for_index": answer == SLOTS,
            "card_for_index": answer in rack and type(answer) is int,
            "not_an_index": True,
        }


class ClassSeat(RackoSeat):
    """Each game gets a new object of the student's class."""

    METHODS = ("pick_pile", "pick_index")

    @property
    def _making(self) -> str:
        return f"computer = {self.trial.names[0]}()"

    def begin(self, game: Game, luck: int) -> None:
        super().begin(game, luck)
        self.trial.accept(Lines(self._making, (), (), self.trial.run(run_lines, self._making, ())))

    def ask(self, role: int, *args: Plain) -> Plain:
        return self.answered(role, args, self.trial.run(ask_object, "computer", self.METHODS[role], args))

    def example(self, question: Question) -> str:
        return f"{self._making}\ncomputer.{self.METHODS[question.role]}({', '.join(map(literal, question.args))})"


class TurnSeat(StudentSeat):
    """The student's function is handed the lists themselves, and its move is read from what it did to them."""

    def play_turn(self, game: Any) -> None:
        cards = game.position
        pile, index = move_made(self.trial.call(cards.racks[game.seat], cards.deck, cards.discard))
        game.take(pile)
        game.place(index)
