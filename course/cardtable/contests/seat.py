"""Who can sit at a game: a bot, or a student's code. It serves checks, the lab, the table and tournaments."""

from collections import defaultdict
from typing import Any, NamedTuple, Protocol

from cardtable.bench import probes
from cardtable.bench.plain import Plain
from cardtable.checks.call import example, first_true
from cardtable.checks.mistake import Illegal, Mistake, literal
from cardtable.checks.trial import Trial
from cardtable.games.referee import IllegalMove
from cardtable.games.shape import Bot, Game


class Seat(Protocol):
    """A `Mistake` from either method forfeits the game."""

    name: str

    def begin(self, game: Any, luck: int) -> None: ...

    def play_turn(self, game: Any) -> None: ...


class BotSeat:
    """It can fill several places of a game, each with a bot of its own."""

    def __init__(self, kind: type[Bot]) -> None:
        self.kind, self.name = kind, kind.name

    def begin(self, game: Game, luck: int) -> None:
        self._bots: dict[int, Bot] = defaultdict(self.kind)

    def play_turn(self, game: Game) -> None:
        game.play_turn(self._bots[game.seat])


class Question(NamedTuple):
    role: int  # an index of the exercise's functions
    args: tuple[Plain, ...]
    answer: Plain = None
    printed: str = ""


class StudentSeat:
    """Puts the game's questions to a student's code. A game's subclass has the methods of its `Player`."""

    name = "You"

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.questions: list[Question] = []  # of this game

    def begin(self, game: Game, luck: int) -> None:
        """Each game starts on a fresh memory."""
        self.questions = []
        self.trial.restart(luck)

    def play_turn(self, game: Game) -> None:
        try:
            game.play_turn(self)
        except IllegalMove:
            raise self._illegal(self.questions[-1]) from None

    def ask(self, role: int, *args: Plain) -> Plain:
        return self.answered(role, args, self.trial.run(probes.decide, self.trial.names[role], args))

    def answered(self, role: int, args: tuple[Plain, ...], reply: probes.Decision) -> Plain:
        answer, printed, error = reply
        self.questions.append(Question(role, args, answer, printed))
        if error:
            raise self.trial.failure(error, Mistake(error["name"], self.example(self.questions[-1])))
        self.trial.mind_the_time()
        return answer

    def example(self, question: Question) -> str:
        """Code that asks the question again."""
        parameters = self.trial.exercise.functions[question.role].parameters
        return example(self.trial.names[question.role], dict(zip(parameters, question.args, strict=True)))

    def suspects(self, question: Question) -> dict[str, object]:
        """Why an answer about the card in hand may have been illegal."""
        return {}

    def _illegal(self, question: Question) -> Illegal:
        suspects: dict[str, object] = {"prints_instead": question.answer is None and question.printed.strip()}
        if question.role == 0:  # in every game, the choice of a pile
            suspects |= {"returns_nothing": question.answer is None, "not_a_pile": True}
        else:
            suspects |= self.suspects(question)
        return Illegal(first_true(suspects), self.example(question), [("Your result", literal(question.answer))])
