"""One call of a student's function, and the ways in which a check can hold it against what was expected."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from cardtable.bench.plain import Plain
from cardtable.bench.probes import Observed
from cardtable.bench.retracing import Request
from cardtable.checks.mistake import Mistake, Replay, literal


def example(function: str, arguments: dict[str, Plain]) -> str:
    """Code that makes the call. Lists get names, so that the student can look at them afterwards."""
    lists = [
        f"{name} = {literal(value, runnable=True)}" for name, value in arguments.items() if isinstance(value, list)
    ]
    args = [name if isinstance(value, list) else literal(value) for name, value in arguments.items()]
    return "\n".join([*lists, f"{function}({', '.join(args)})"])


def first_true(suspects: Mapping[str, object], otherwise: str = "wrong") -> str:
    return next((name for name, fits in suspects.items() if fits), otherwise)


def same_cards(cards: Sequence[Plain], others: Sequence[Plain]) -> bool:
    """The same cards in any order, even if some of the student's are no cards at all."""
    return sorted(map(repr, cards)) == sorted(map(repr, others))


class Call:
    """Each `expect` takes suspects, as `mistake_name=evidence`. If it fails, the first that fits is named."""

    def __init__(
        self, function: str, parameters: Sequence[str], args: Sequence[Plain], typed: Sequence[str], seen: Observed
    ) -> None:
        self.function = function
        self.parameters = parameters
        self.args = args
        self.typed = typed
        self.seen = seen
        self.result = seen["result"]
        self.printed = seen["printed"]
        self.requests: tuple[Sequence[Request], int] = (), 0  # the trial's, and how many there were with this one

    @property
    def replay(self) -> Replay | None:
        """Of this very call, although a check may have made others since."""
        requests, count = self.requests
        return Replay(requests[: count - 1], requests[count - 1 : count], "") if count else None

    @cached_property
    def before(self) -> dict[str, Plain]:
        return dict(zip(self.parameters, self.args, strict=True))

    @cached_property
    def after(self) -> dict[str, Plain]:
        return dict(zip(self.parameters, self.seen["after"], strict=True))

    def changed(self, name: str) -> bool:
        return bool(self.after[name] != self.before[name])

    def mistake(self, name: str, *facts: tuple[str, str]) -> Mistake:
        typing = [("Then type", ", then ".join(map(literal, self.typed)))] if self.typed else []
        return Mistake(name, example(self.function, self.before), [*typing, *facts], replay=self.replay)

    def expect(self, name: str, expected: Plain, /, **suspects: object) -> None:
        """The list called `name` should now be `expected`."""
        if self.after[name] != expected:
            suspects["returns_instead"] = self.result == expected and not self.changed(name)
            self.reject(name, literal(expected), **suspects)

    def expect_unchanged(self, name: str, /, **suspects: object) -> None:
        if self.changed(name):
            self.reject(name, literal(self.before[name]), **suspects | {"changes_list": True})

    def reject(self, name: str, expected: str, /, **suspects: object) -> None:
        """The list called `name` is not as `expected` describes."""
        facts = (f"Expected {name}", expected), (f"Your {name}", literal(self.after[name]))
        raise self.mistake(first_true(suspects), *facts)

    def expect_result(self, expected: Plain, /, **suspects: object) -> None:
        if self.result != expected or isinstance(self.result, bool) != isinstance(expected, bool):
            raise self._wrong_result(literal(expected), str(expected) in self.printed, suspects)

    def reject_result(self, expected: str, /, printed: bool = True, **suspects: object) -> None:
        """The result is not as `expected` describes."""
        raise self._wrong_result(expected, printed, suspects)

    def _wrong_result(self, expected: str, printed: bool, suspects: dict[str, object]) -> Mistake:
        nothing = self.result is None
        not_called = literal(self.result) == "a function"
        causes = {
            "prints_instead": nothing and printed and self.printed.strip(),
            "not_called": not_called,
            **suspects,
        }
        causes |= {"returns_nothing": nothing, "returns_text": self.result == expected}
        causes |= {"not_true_or_false": expected in ("True", "False") and not isinstance(self.result, bool)}
        facts = ("Expected result", expected), ("Your result", literal(self.result))
        return self.mistake(first_true(causes), *facts)
