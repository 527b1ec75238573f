"""A student's strategy functions, seated at a game as one more player."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardtable.bench.plain import Plain
from cardtable.checks.call import example, first_true
from cardtable.checks.mistake import Mistake, literal
from cardtable.checks.trial import Trial
from cardtable.games.referee import IllegalMove


class Strategy:
    """Passes the game's questions on to the exercise's functions, in the order in which it lists them."""

    name = "You"

    def __init__(self, trial: Trial) -> None:
        self.trial = trial

    def begin(self) -> None:
        """A game is about to start."""

    def ask(self, number: int, *args: Plain) -> Plain:
        answer, printed, error = self.trial.run("decide", self.trial.names[number], args)
        self._last = (number, args, answer, printed)
        if error:
            raise self.trial.failure(error, Mistake(error["name"], self._last_call()))
        self.trial.mind_the_time()
        return answer

    def _last_call(self) -> str:
        number, args, *_ = self._last
        parameters = self.trial.exercise.functions[number].parameters
        return example(self.trial.names[number], dict(zip(parameters, args, strict=True)))

    def suspects(self, answer: Plain) -> dict[str, object]:
        """Why an answer of the second function may have been illegal."""
        return {}

    @contextmanager
    def refereed(self) -> Iterator[None]:
        """Turn the referee's objection into a mistake, with the call that it was about."""
        try:
            yield
        except IllegalMove:
            number, _, answer, printed = self._last
            suspects: dict[str, object] = {"prints_instead": answer is None and printed.strip()}
            if number == 0:
                suspects |= {"returns_nothing": answer is None, "not_a_pile": True}
            else:
                suspects |= self.suspects(answer)
            raise Mistake(first_true(suspects), self._last_call(), [("Your result", literal(answer))]) from None
