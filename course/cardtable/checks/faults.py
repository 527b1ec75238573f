"""Marks a student's test by the faulty versions of a function that it catches."""

import ast
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from cardtable.bench.plain import Error
from cardtable.bench.stubs import CANNOT_PARSE
from cardtable.checks.call import example
from cardtable.checks.double import MOST_CALLS, TestRun, Version, answer_of, is_small, run_test
from cardtable.checks.exercise import Exercise, Function
from cardtable.checks.mistake import Fatal, Mistake, Replay, error_facts, literal
from cardtable.checks.trial import Trial

MOST_ROUNDS = 20  # for one version, where each faulty answer leads the test on to new calls
REPEATS = 4  # of the right version, among the faulty ones
NOTHING = Replay((), (), "")  # to step through, where the case that is missing is for the student to find


def mark_by_faults(exercise: Exercise, signature: str, right: Version, faulty: Sequence[Version]) -> None:
    """Make the exercise's function a test of the one in `signature`. A faulty version's name is its mistake's."""
    tested = Function.parse(signature)
    exercise.helpers = {**exercise.helpers, tested.names[0]: right}
    exercise.tested = tested.names[0]

    @exercise.part()
    def catches_the_faults(trial: Trial) -> str:
        """Your test should pass on a right version, and fail on every faulty one."""
        caught = Examination(trial, tested, right).caught_among(faulty)
        missed = [version for version in faulty if version not in caught]
        if missed:
            count = [("It caught", f"{len(caught)} of {len(faulty)} faulty versions")]
            raise Mistake(missed[0].__name__, facts=count, share=len(caught) / len(faulty), replay=NOTHING)
        return f"It passes on a right version, and catches every faulty one: {len(faulty)} of {len(faulty)}."


class Examination:
    """A student's test, run on one version after another. Their answers are worked out on the check's side."""

    def __init__(self, trial: Trial, tested: Function, right: Version) -> None:
        self.trial, self.tested, self.right = trial, tested, right
        self.answer = cache(answer_of)
        self.usual_calls: list[str] = []  # that it makes of the right version

    def caught_among(self, faulty: Sequence[Version]) -> list[Version]:
        """The order is drawn by lot, so that a test gains nothing by counting its runs or remembering the first."""
        rng = self.trial.rng
        for _ in range(rng.randint(1, 2)):
            self._run({}, guess=rng.choice(faulty))
        self._require_a_pass(self._run({}, self.right))
        versions = [*faulty, *[self.right] * REPEATS]
        rng.shuffle(versions)
        errors: dict[Version, Error] = {}
        for version in [*versions, self.right]:
            seen = self._run_on(version)
            if not seen["error"]:
                continue
            if not self._shows_a_fault(version, seen["calls"]):
                raise Mistake("unsteady_test", facts=error_facts(seen["error"]))
            errors[version] = seen["error"]
        if all(error["in_a_helper"] for error in errors.values()):  # a crash alone is none of the test's doing
            raise Mistake("catches_nothing" if re.search(r"\bassert\b", self.trial.source) else "no_assert")
        return list(errors)

    def _run(self, answers: dict[str, str], guess: Version) -> TestRun:
        trial, tested = self.trial, self.tested
        trial.mind_the_time()
        trial.restart()
        seen = trial.run(run_test, trial.names[0], tested.names[0], tested.parameters, answers, guess)
        if len(seen["calls"]) > MOST_CALLS or not all(map(is_small, seen["calls"])):
            raise Fatal("garbled")
        return seen

    def _run_on(self, version: Version) -> TestRun:
        """A call that is not in the table gets the right answer. If this version's differs, try again with it."""
        answers = {call: self.answer(version, call) for call in self.usual_calls}
        for _ in range(MOST_ROUNDS):
            seen = self._run(answers, self.right)
            if not self._shows_a_fault(version, [call for call in seen["calls"] if call not in answers]):
                break
            answers = {call: self.answer(version, call) for call in seen["calls"]}
        return seen

    def _shows_a_fault(self, version: Version, calls: Sequence[str]) -> bool:
        return any(self.answer(version, call) != self.answer(self.right, call) for call in calls)

    def _require_a_pass(self, seen: TestRun) -> None:
        error, call, self.usual_calls = seen["error"], seen["last_call"], seen["calls"]
        if not error:
            if not seen["calls"]:
                raise Mistake("never_calls", facts=[("It should call", self.tested.names[0])])
            return
        facts = [(f"Line {error['line']}, in {error['function']}", error["source"])]
        slip = _slip_in(error["source"]) if error["name"] == "AssertionError" else ""
        if slip:
            raise Mistake(slip, facts=facts)
        if call in self.usual_calls:
            before = dict(zip(self.tested.parameters, json.loads(call), strict=True))
            result, after, refusal = json.loads(self.answer(self.right, call))
            facts.append(("Its latest call", example(self.tested.names[0], before)))
            if refusal and refusal[0] == error["name"]:
                raise Mistake("impossible_case", facts=[*facts, ("A right version stops with", refusal[0])])
            facts.append(("A right version returns", literal(result)))
            lists = [(name, value) for name, value in zip(before, after, strict=True) if isinstance(value, list)]
            facts += [(f"and leaves {name} as", literal(value)) for name, value in lists]
        if error["name"] == "AssertionError":
            raise Mistake("fails_on_right", facts=facts)
        raise self.trial.failure(error, Mistake(""))


def _slip_in(line: str) -> str:
    """Of an `assert` that failed, if it cannot mean what it was written for."""
    if "cardtable." in line:
        return "asserts_a_picture"
    with suppress(*CANNOT_PARSE):
        match ast.parse(line).body:
            case [ast.Assert(ast.Call(), ast.List() | ast.Constant(int() | None))]:
                return "comma_for_equals"
    return ""
