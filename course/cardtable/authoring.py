"""For instructors: exercises and lessons of your own, in the files of `course/exercises/`. See docs/your-own.md.

What is here without an underscore keeps working from one release to the next.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any

from cardtable.bench.plain import MAX_ITEMS, plain
from cardtable.checks import call, exercise, trial
from cardtable.checks.double import Version, restored
from cardtable.checks.faults import mark_by_faults
from cardtable.checks.mistake import Mistake
from cardtable.checks.names import Found, look_up
from cardtable.checks.words import Words
from cardtable.lessons import own_rule
from cardtable.lessons.catalogue import KIT
from cardtable.lessons.house_rule import check_in_tiers, usual_words
from cardtable.lessons.instructor import RUNNING, Fault, RunningFile, broken_check

__all__ = ["add_exercise", "add_house_rule", "add_lesson", "add_tests"]


def add_lesson(name: str, given: Sequence[str] = ()) -> None:
    """Make a name for `cardtable.setup`, which then provides the kit's versions of the functions `given`."""
    added = _running_file().added
    if name in added.lessons:
        raise Fault(f"your course has a lesson called {name!r} already.")
    if isinstance(given, str):
        raise Fault(f'given is a list, as in given=["{given}"].')
    helpers = {function: _look_up(function, KIT.helpers, "function of the kit's") for function in given}
    added.lessons[name] = exercise.Lesson(name, helpers)


def add_exercise(lesson: str, signature: str, name: str = "") -> "Exercise":
    """Ask for a function, such as "count_rises(rack)". The exercise takes its name, unless it is given another."""
    file = _running_file()
    home = _look_up(lesson, KIT.lessons | file.added.lessons, "lesson")
    if not re.fullmatch(r"\s*[^\W\d]\w*\s*\([\w\s,]*\)\s*", signature):
        raise Fault(f'{signature!r} should be a name and its parameters, as in "count_rises(rack)".')
    function = exercise.Function.parse(signature)
    name = name or function.names[0]
    if name in file.added.exercises:
        raise Fault(
            f'{file.added.exercises[name].file} has an exercise called {name!r} too. Add name="my_{name}" here, '
            "and use that name in the TOML file and in the calls of `cardtable`. The function can keep its name."
        )
    lent = {each: helper for each, helper in sorted(home.lent.items()) if each not in function.names}
    added = exercise.Exercise(name, lesson, (function,), lent, _words(file, name, home), file=file.name)
    file.added.exercises[name] = added
    return Exercise(added)


def add_tests(lesson: str, right: Version, faulty: Sequence[Version], name: str = "") -> None:
    """Ask for a test of the function `right`, to be marked by the `faulty` versions that it catches."""
    if not (isinstance(faulty, list | tuple) and faulty and all(map(inspect.isfunction, [right, *faulty]))):
        raise Fault("add_tests takes a function and a list of its faulty versions, with no quotes and no brackets.")
    parameters = list(inspect.signature(right).parameters)
    for version in [right, *faulty]:
        if version.__code__.co_argcount != len(parameters) or version.__defaults__:
            raise Fault(f"{version.__name__} should take just ({', '.join(parameters)}), with no defaults.")
    if not right.__name__.isidentifier():
        raise Fault("the right version needs a `def`, since students call it by its name.")
    added = add_exercise(lesson, f"test_{right.__name__}()", name)._added
    _require_advice(added, [version.__name__ for version in faulty])
    mark_by_faults(added, f"{right.__name__}({', '.join(parameters)})", right, faulty)


def add_house_rule(
    lesson: str,
    name: str,
    sentence: str,
    *,
    has_won: own_rule.Test | None = None,
    example: list[int] | None = None,
    tiers: dict[int, float] | None = None,
    score: own_rule.Test | None = None,
    means: dict[float, float] | None = None,
) -> None:
    """Make a game of Racko with this test for a win, or of Worthless Queen with this score, and its check."""
    file = _running_file()
    home = _look_up(lesson, KIT.lessons | file.added.lessons, "lesson")
    own_rule.require_words(name, sentence, taken=file.added)
    if callable(has_won) and score is None and means is None:
        contest = own_rule.racko_under(name, sentence, has_won, example, tiers, file.name)
    elif callable(score) and has_won is None and example is None and tiers is None:
        contest = own_rule.queen_under(name, sentence, score, means, file.name)
    else:
        raise Fault("give one function: has_won, with any example and tiers; or score, with any means.")
    words = _words(file, name, home) if name in file.tables else Words(usual_words(contest).hints)
    added = exercise.Exercise(name, lesson, contest.roles, home.lent, words, contest.bars, contest, file=file.name)
    check_in_tiers(added)
    file.added.exercises[name] = added


class Exercise:
    def __init__(self, added: exercise.Exercise) -> None:
        self._added = added

    def part(self, weight: int = 1) -> Callable[[Callable[["Trial"], object]], exercise.Judgement]:
        """Add the function below as a part of the check. Its docstring tells the student what it asks for."""
        if type(weight) is not int or weight < 1:
            raise Fault("write `.part()` with its brackets, and with any weight as a whole number from 1 up.")

        def add(test: Callable[[Trial], object]) -> exercise.Judgement:
            if not test.__doc__:
                raise Fault(f"{test.__name__} needs a docstring, which tells the student what it asks for.")

            @wraps(test)
            def guarded(real: trial.Trial) -> None:
                try:
                    if test(Trial(real)) is not None:
                        raise Fault(f"{test.__name__} returns a value. A part judges with `call.expect_result`.")
                except Mistake:
                    raise
                except (Exception, SystemExit) as error:
                    raise broken_check(self._added.file, error) from None

            return self._added.part(weight)(guarded)

        return add


class Trial:
    """What a part is handed: the student's function, and a source of random cases."""

    def __init__(self, real: trial.Trial) -> None:
        self._real = real
        self.rng = real.rng

    def call(self, *args: Any, typed: Sequence[str] | None = None) -> "Call":
        """Call the function on copies of the arguments. `typed` lists the answers to `input()`."""
        added = self._real.exercise
        parameters = added.functions[0].parameters
        if len(args) != len(parameters):
            raise Fault(f"the function takes ({', '.join(parameters)}), but the call gives {len(args)} value(s).")
        if any(plain(arg) != arg for arg in args):  # anything else would change on its way to the grader's child
            raise Fault(f"arguments are numbers, text, True, False, None, or lists of up to {MAX_ITEMS} of these.")
        if typed is not None and not (isinstance(typed, list) and all(isinstance(each, str) for each in typed)):
            raise Fault('typed is a list of text, as in typed=["draw", "17"].')
        return Call(self._real.call(*args, typed=typed), added)


class Call:
    """What one call did. Each method takes `mistake_name=evidence`, and on failing names the first that is true."""

    def __init__(self, real: call.Call, added: exercise.Exercise) -> None:
        self._real, self._added = real, added
        self.result = restored(real.result)
        self.printed = real.printed
        self.after = real.after

    def expect_result(self, expected: Any, /, **mistakes: object) -> None:
        self._real.expect_result(_comparable(expected), **self._advised(mistakes))

    def expect(self, parameter: str, expected: list[Any], /, **mistakes: object) -> None:
        """The list that was passed as `parameter` should now be `expected`."""
        _look_up(parameter, self.after, "parameter")
        self._real.expect(parameter, _comparable(expected), **self._advised(mistakes))

    def expect_unchanged(self, parameter: str, /, **mistakes: object) -> None:
        _look_up(parameter, self.after, "parameter")
        self._real.expect_unchanged(parameter, **self._advised(mistakes))

    def require(self, holds: object, expected: str, found: object, /, **mistakes: object) -> None:
        """For anything else. Unless it `holds`, show the words `expected` beside what was `found`."""
        name = call.first_true(self._advised(mistakes))
        if not holds:
            raise self._real.mistake(name, ("Expected", str(expected)), ("Found", str(found).rstrip() or "nothing"))

    def _advised(self, mistakes: dict[str, Any]) -> dict[str, Any]:
        _require_advice(self._added, mistakes)
        return mistakes


def _require_advice(added: exercise.Exercise, mistakes: Iterable[str]) -> None:
    for name in mistakes:
        if name not in added.words.mistakes:
            raise Fault(f"{name} has no advice under [{added.name}.mistakes] in {_words_file(added.file)}.")


def _running_file() -> RunningFile:
    file = RUNNING.get(None)
    if file is None:
        raise RuntimeError("This works in a file in course/exercises/, which the kit runs by itself.")
    return file


def _words(file: RunningFile, name: str, lesson: exercise.Lesson) -> Words:
    toml = _words_file(file.name)
    if name not in file.tables:
        raise Fault(f'{name} has no hints. In {toml}, write [{name}], and under it hints = ["..."].')
    try:
        return lesson.words_from(file.tables[name])
    except ValueError as error:
        raise Fault(f"in {toml}, under [{name}]: {error}.") from None


def _look_up(name: str, known: Mapping[str, Found], kind: str) -> Found:
    try:
        return look_up(name, known, kind)
    except ValueError as error:
        raise Fault(error) from None


def _words_file(file: str) -> str:
    return file.removesuffix(".py") + ".toml"


def _comparable(expected: Any) -> Any:
    if restored(plain(expected)) != expected:
        raise Fault(f"a check can expect numbers, text, True, False, None, a list or a tuple, not {expected!r}.")
    return plain(expected)
