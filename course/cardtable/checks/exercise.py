"""What a lesson and an exercise are, to the checks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from cardtable.bench.helpers import HELPERS

if TYPE_CHECKING:
    from cardtable.checks.trial import Trial

Test = Callable[["Trial"], str | None]  # raises a Mistake, or may return a sentence on what it measured


@dataclass(frozen=True)
class Function:
    """A function that the student writes."""

    names: tuple[str, ...]  # the lesson's name first, then other accepted spellings
    parameters: tuple[str, ...]
    optional: bool = False

    @classmethod
    def parse(cls, signature: str, *spellings: str, optional: bool = False) -> "Function":
        name, *parameters = re.findall(r"\w+", signature)
        return cls((name, *spellings), tuple(parameters), optional)


@dataclass(frozen=True)
class Part:
    test: Test
    weight: int

    @property
    def rule(self) -> str:
        """What the part asks for, in the words of its docstring."""
        return " ".join((self.test.__doc__ or "").split())


@dataclass
class Exercise:
    """A check, in parts. The first part is the heart of the exercise: without it the others earn nothing."""

    name: str
    lesson: str
    functions: tuple[Function, ...]
    helpers: tuple[str, ...]
    bars: dict[str, Any]  # the defaults, which a check cell may override
    parts: list[Part] = field(default_factory=list)
    file: str = ""  # that an instructor's own exercise comes from
    words: dict[str, Any] = field(default_factory=dict)  # its table in the TOML file beside that one

    def part(self, weight: int = 1) -> Callable[[Test], Test]:
        def add(test: Test) -> Test:
            self.parts.append(Part(test, weight))
            return test

        return add

    def require_strategy(self, count: int) -> None:
        """Refuse a number of functions that cannot be a strategy for this exercise."""
        if not 2 <= count <= len(self.functions):
            first, second, *_ = (function.names[0] for function in self.functions)
            raise TypeError(f"A strategy is two functions, like {first} and {second}. You gave {count}.")

    def played_by(self, names: Sequence[str]) -> "Exercise":
        """The exercise, with the functions of these names in its first roles."""
        roles = [replace(role, names=(name,)) for role, name in zip(self.functions, names, strict=False)]
        return replace(self, functions=(*roles, *self.functions[len(roles) :]))


@dataclass
class Lesson:
    name: str
    given: tuple[str, ...] = ()  # the functions that its setup cell provides
    exercises: list[Exercise] = field(default_factory=list)

    def exercise(self, *functions: str | Function, name: str = "", **bars: Any) -> Exercise:
        """Add an exercise. It may call what the lesson gives, and the exercises before it."""
        parsed = tuple(Function.parse(each) if isinstance(each, str) else each for each in functions)
        earlier = [exercise.name for exercise in self.exercises if exercise.name in HELPERS]
        exercise = Exercise(name or parsed[0].names[0], self.name, parsed, (*self.given, *earlier), bars)
        self.exercises.append(exercise)
        return exercise
