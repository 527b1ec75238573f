"""A student's strategy functions, seated at a game as one more player."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardtable.bench.plain import Plain
from cardtable.checks.call import example, first_true
from cardtable.checks.mistake import Mistake, literal
from cardtable.checks.trial import Trial
from cardtable.referee import IllegalMove


class Strategy:
    """Passes the game's questions on to the exercise's functions, in the order in which it lists them."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.functions = [(function, trial.name_of(function) or "") for function in trial.exercise.functions]

    def ask(self, number: int, *args: Plain) -> Plain:
        function, name = self.functions[number]
        answer, printed = self.trial.decide(function, name, *args)
        self._last = (number, args, answer, printed)
        return answer

    def suspects(self, answer: Plain) -> dict[str, object]:
        """Why an answer of the second function may have been illegal."""
        return {}

    @contextmanager
    def refereed(self) -> Iterator[None]:
        """Turn the referee's objection into a mistake, with the call that it was about."""
        try:
            yield
        except IllegalMove:
            number, args, answer, printed = self._last
            function, name = self.functions[number]
            suspects: dict[str, object] = {"prints_instead": answer is None and printed.strip()}
            if number == 0:
                suspects |= {"returns_nothing": answer is None, "not_a_pile": True}
            else:
                suspects |= self.suspects(answer)
            call = example(name, dict(zip(function.parameters, args, strict=True)))
            raise Mistake(first_true(suspects), call, [("Your result", literal(answer))]) from None
