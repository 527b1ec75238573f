"""What a lesson and an exercise are, to the checks."""

import re
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from cardtable.bench.history import Helpers
from cardtable.checks.words import Prediction, Words, words_in

if TYPE_CHECKING:
    from cardtable.checks.trial import Trial

Judgement = Callable[["Trial"], str | None]  # raises a Mistake, or may return a sentence on what it measured
Bars = dict[str, Any]  # a check's `tiers`, `means` and `bars`, and its `require` and `forbid`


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
    test: Judgement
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
    helpers: Helpers  # that its answer may call
    words: Words = field(default_factory=Words)
    bars: Bars = field(default_factory=dict)  # the defaults, which a check cell may override
    contest: Any = None  # the `Contest` whose strategy it judges
    is_open_ended: bool = False  # as a strategy is: a change that passes the check need not have mended anything
    parts: list[Part] = field(default_factory=list)
    file: str = ""  # that an instructor's exercise comes from
    tested: str = ""  # the helper that its function is a test of

    @property
    def names(self) -> list[str]:
        """Of its functions, in every spelling."""
        return [name for function in self.functions for name in function.names]

    def prediction(self) -> Prediction:
        if not self.words.prediction:
            raise ValueError(f"{self.name} has no prediction: its TOML file has no [{self.name}.prediction].")
        return self.words.prediction

    def part(self, weight: int = 1) -> Callable[[Judgement], Judgement]:
        def add(test: Judgement) -> Judgement:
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
    given: Helpers = field(default_factory=dict)  # what its setup cell provides
    stand_ins: Helpers = field(default_factory=dict)  # the kit's versions of its exercises, for the later ones
    tables: dict[str, Any] = field(default_factory=dict)  # its TOML file
    exercises: list[Exercise] = field(default_factory=list)

    @classmethod
    def in_package(
        cls, package: str | None, name: str, given: Helpers | None = None, stand_ins: Helpers | None = None
    ) -> "Lesson":
        """One of the kit's, whose words are in its folder."""
        tables = tomllib.loads(files(str(package)).joinpath("words.toml").read_text(encoding="utf-8"))
        return cls(name, given or {}, stand_ins or {}, tables)

    @property
    def lent(self) -> Helpers:
        """What the next exercise may call: what the lesson gives, and the exercises so far."""
        earlier = [exercise.name for exercise in self.exercises if exercise.name in self.stand_ins]
        return {**self.given, **{name: self.stand_ins[name] for name in earlier}}

    def words_from(self, table: object) -> Words:
        """An exercise's words, with the lesson's advice for any mistake on which it has none."""
        words = words_in(table)
        return replace(words, mistakes=self.tables.get("mistakes", {}) | words.mistakes)

    def exercise(self, *functions: str | Function, name: str = "", contest: Any = None, **bars: Any) -> Exercise:
        parsed = tuple(Function.parse(each) if isinstance(each, str) else each for each in functions)
        name = name or parsed[0].names[0]
        exercise = Exercise(name, self.name, parsed, self.lent, self.words_from(self.tables[name]), bars, contest)
        self.exercises.append(exercise)
        return exercise
