"""Probes: small functions that run beside the student's code, and return plain observations."""

from collections.abc import Callable, Sequence
from types import MethodType
from typing import TypedDict

from cardtable.bench.bench import Bench
from cardtable.bench.chance import reseed
from cardtable.bench.code import functions_of, holds_answers, is_the_kits, source_of
from cardtable.bench.copies import copied
from cardtable.bench.digest import digest_of
from cardtable.bench.history import Helpers, Names
from cardtable.bench.origins import drawn_on
from cardtable.bench.plain import Error, Plain, plain, unreadable_at
from cardtable.bench.stubs import holds_a_stub

Decision = tuple[Plain, str, Error | None]  # the answer, what was printed, and any error


class Loaded(TypedDict):
    sources: dict[str, str]  # of the functions that exist, and of their methods
    code: list[tuple[str, int, str]]  # the name, first line and text of each own function that they may call
    stubs: list[str]  # those of them that are still to be written
    own_helpers: list[str]  # the student's own versions of the helpers, where the functions use them
    borrowed: list[str]  # variables that only other cells have set
    withdrawn: list[str]  # names that the functions use, but that no cell holds any more
    kit: str  # how the functions reach the kit's own code, if they do
    unsteady: str  # and what they read that no seed can pin down
    unreadable: dict[str, Error]


class Observed(TypedDict):
    """What one call did."""

    result: Plain
    after: list[Plain]  # its arguments
    printed: str
    asked: list[tuple[int, str]]  # the line and the words of each `input()`
    unread: list[str]  # of what was to be typed
    shared: bool  # one list turned up twice, in this result or in the last
    error: Error | None


def load(bench: Bench, functions: Sequence[str], helpers: Helpers, keep_own: bool) -> Loaded:
    """Get ready to run these functions."""
    names, history = bench.load(functions, helpers, keep_own), bench.history
    own = names.values
    needed = drawn_on(functions, names.origins, but_not=() if keep_own else helpers)
    origins = [names.origins[name] for name in needed if name in names.origins]
    used = [name for name in helpers if name in bench.program.reached and callable(own.get(name))]
    written = {name: own[name] for name in functions if callable(own.get(name))}
    sources = {name: source_of(code) for name, code in written.items()}
    classes = [each for each in written.values() if isinstance(each, type)]
    methods = {method.__code__.co_qualname: source_of(method) for each in classes for method in functions_of(each)}
    reached = [function for value in bench.program.reached.values() for function in functions_of(value)]
    codes = [function.__code__ for function in reached if function.__globals__ is history.namespace]
    return {
        "sources": sources | methods,
        "code": [(each.co_qualname, each.co_firstlineno, source_of(each)) for each in codes],
        "stubs": [name for name, source in sources.items() if holds_a_stub(source)],
        "own_helpers": [name for name in used if not is_the_kits(own[name])],
        "borrowed": [variable for name in written for variable in history.borrowed_by(name)],
        "withdrawn": [name for name in history.withdrawn if name in {*needed} - {*helpers, *history.unreadable}],
        "kit": _reach_for_the_kit(needed, names, helpers),
        "unsteady": next((origin.unsteady for origin in origins if origin.unsteady), ""),
        "unreadable": {name: unreadable_at(error) for name, error in history.unreadable.items()},
    }


def _reach_for_the_kit(needed: Sequence[str], names: Names, lent: Helpers) -> str:
    """In a notebook nothing can be hidden, so it is enough to look at what an answer names and imports."""
    for name in needed:
        value = names.values.get(name)
        source = type(value.__self__) if isinstance(value, MethodType) else value
        if any(source is helper for helper in lent.values()):
            continue
        if name in names.origins and names.origins[name].kit:
            return names.origins[name].kit
        if holds_answers(value):
            return name
    return ""


def fingerprint(bench: Bench, functions: Sequence[str], helpers: Helpers) -> str:
    """It is the same for two notebooks only if a check of these functions would find the same."""
    loaded = load(bench, functions, helpers, keep_own=True)
    return digest_of([loaded, bench.program.reached, bench.history.attributes.left])


def restart(bench: Bench, seed: int | None) -> None:
    """Go back to the memory as the answer cell left it, and seed `random` and its like."""
    bench.namespace = bench.program.start()
    bench.history.attributes.reset()
    bench.last_result = None
    reseed(seed, [bench.namespace[name] for name in bench.program.reached])


def call(bench: Bench, name: str, args: Sequence[Plain], typed: Sequence[str] | None) -> Observed:
    """Call a function, and report everything that it did."""
    args = [*map(copied, args)]
    result, error = bench.attempt(name, args, typed)
    shared = type(result) in (list, tuple) and _repeats_a_list([bench.last_result, result, *result[:10]])
    bench.last_result = result
    return observed(bench, plain(result), [*map(plain, args)], error, shared)


def observed(
    bench: Bench, result: Plain, after: list[Plain], error: Error | None, shared: bool = False
) -> Observed:
    printed, unread = bench.console.printed, bench.console.typed or []
    return {
        "result": result,
        "after": after,
        "printed": printed,
        "asked": bench.console.asked,
        "unread": unread,
        "shared": shared,
        "error": error,
    }


def _repeats_a_list(items: list[object]) -> bool:
    lists = [id(item) for item in items if type(item) is list]
    return len(set(lists)) < len(lists)


def decide(bench: Bench, name: str | Callable[..., object], args: Sequence[Plain]) -> Decision:
    """Ask a strategy for one decision. It is `call` cut down for speed."""
    result, error = bench.attempt(name, [*map(copied, args)])
    return plain(result), bench.console.printed, error
