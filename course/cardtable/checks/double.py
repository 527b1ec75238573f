"""Runs a student's test on a double for the function that it tests.

The double is the same for every version of that function. It only looks each call up in a table of answers, so
a test that inspects it can learn nothing that a call would not tell.
"""

import builtins
import json
import sys
from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter, Signature
from types import ModuleType, SimpleNamespace
from typing import Any, TypedDict

from cardtable.bench.bench import Bench
from cardtable.bench.console import do_nothing
from cardtable.bench.guard import stop
from cardtable.bench.plain import Error, Plain, plain

MOST_CALLS = 5000  # in one run of a test
LONGEST_CALL, LONGEST_RUN = 1000, 500_000  # characters of arguments
LARGEST_NUMBER = 10**6
MOST_LINES = 20_000  # that a version runs for one call

Version = Callable[..., Any]  # of the function under test, right or faulty


class TestRun(TypedDict):
    calls: list[str]  # the arguments of each different call, as JSON
    last_call: str
    error: Error | None


def restored(value: Plain) -> Any:
    """What `plain` was given, if that held only lists, tuples and single values."""
    if isinstance(value, dict) and "items" in value:
        return tuple(map(restored, value["items"]))
    if isinstance(value, list):
        return [restored(item) for item in value]
    return value


def is_small(call: str) -> bool:
    """The grader runs the versions on these arguments in its own process."""
    if len(call) > LONGEST_CALL:
        return False
    numbers: list[str] = []
    json.loads(call, parse_int=numbers.append, parse_float=numbers.append)
    return all(abs(float(number)) <= LARGEST_NUMBER for number in numbers)


def answer_of(version: Version, call: str) -> str:
    """As JSON: what it returns, its arguments afterwards, and the name and the words of any error."""
    args = restored(json.loads(call))
    result, error = None, None
    try:
        result = _with_a_limit(version, args)
    except Exception as raised:
        error = [type(raised).__name__, str(raised)[:200]]
    return json.dumps([plain(result), [plain(arg) for arg in args], error])


def _with_a_limit(version: Version, args: Sequence[Any]) -> Any:
    """A faulty version may loop for ever, and it has none of the guard's steps."""
    lines = 0

    def count(*event: object) -> Any:
        nonlocal lines
        lines += 1
        if lines > MOST_LINES:
            raise RuntimeError("this version seems to run for ever")
        return count

    tracer = sys.gettrace()
    sys.settrace(count)
    try:
        return version(*args)
    finally:
        sys.settrace(tracer)


def run_test(
    bench: Bench, test: str, name: str, parameters: Sequence[str], answers: Mapping[str, str], guess: Version
) -> TestRun:
    """Run the test, with a double for the function `name`. `guess` answers any call that is not in the table."""
    signature = Signature([Parameter(each, Parameter.POSITIONAL_OR_KEYWORD) for each in parameters])
    given: dict[str, str] = {}
    calls = length = 0
    seen: TestRun = {"calls": [], "last_call": "", "error": None}

    def double(*positional: Any, **keywords: Any) -> Any:
        nonlocal calls, length
        try:
            args = list(signature.bind(*positional, **keywords).args)
        except TypeError:
            stop("miscounts_arguments")
        call = _call_with(args)
        calls, length = calls + 1, length + len(call)
        if calls > MOST_CALLS or length > LONGEST_RUN:
            stop("too_many_calls")
        if call not in given:
            given[call] = answers.get(call) or answer_of(guess, call)
        seen["last_call"] = call
        return _act_out(given[call], args)

    original = bench.namespace[name]
    for alias, value in list(bench.namespace.items()):
        if value is original:
            bench.namespace[alias] = double
        elif isinstance(value, ModuleType) and value.__name__ == "cardtable":  # in the grader it draws nothing
            bench.namespace[alias] = SimpleNamespace(**dict.fromkeys(value.__all__, do_nothing))
    _, seen["error"] = bench.attempt(test, [])
    seen["calls"] = list(given)
    return seen


def _call_with(args: list[Any]) -> str:
    values = [plain(arg) for arg in args]
    call = json.dumps(values)
    if not is_small(call) or restored(values) != args:
        stop("odd_argument")
    return call


def _act_out(answer: str, args: list[Any]) -> Any:
    result, after, error = restored(json.loads(answer))
    _change(args, after)
    if error:
        raise getattr(builtins, error[0], RuntimeError)(error[1])
    return result


def _change(old: list[Any], new: list[Any]) -> None:
    """In place, the lists inside it too, since the test may have names for those."""
    for index, (before, after) in enumerate(zip(old, new, strict=False)):
        if isinstance(before, list) and isinstance(after, list):
            _change(before, after)
            new[index] = before
    old[:] = new
