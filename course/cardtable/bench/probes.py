"""Probes: small named functions that run beside the student's code and return plain observations."""

import random
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from cardtable.bench.console import REAL_SEED, replaced
from cardtable.bench.copies import functions_of, source_of
from cardtable.bench.guard import guard
from cardtable.bench.helpers import HELPERS
from cardtable.bench.plain import Error, Plain, copied, plain

if TYPE_CHECKING:
    from cardtable.bench.bench import Bench

Probe = TypeVar("Probe", bound=Callable[..., Plain])
PROBES: dict[str, Callable[..., Plain]] = {}


def probe(function: Probe) -> Probe:
    PROBES[function.__name__] = function
    return function


@probe
def load(bench: "Bench", functions: list[str], helpers: list[str], keep_own: bool) -> Plain:
    """Get ready to run these functions. Says which exist, and which of the student's helpers they use."""
    own = bench.load(functions, helpers, keep_own)
    used = [name for name in helpers if name in bench.program.reached and callable(own.get(name))]
    written = {name: own[name] for name in functions if callable(own.get(name))}
    borrowed = [variable for name in written for variable in bench.workspace.borrowed_by(name)]
    classes = [each for each in written.values() if isinstance(each, type)]
    written |= {method.__code__.co_qualname: method for each in classes for method in functions_of(each)}
    return {
        "sources": {name: source_of(code) for name, code in written.items()},
        "own_helpers": [name for name in used if own[name] is not HELPERS[name]],
        "borrowed": borrowed,
        "withdrawn": sorted(bench.workspace.withdrawn),
        "unreadable": {
            name: Error(
                name="SyntaxError",
                message=str(error.msg),
                function=name,
                line=error.lineno or 0,
                source=(error.text or "").strip(),
                in_a_helper=False,
            )
            for name, error in bench.workspace.unreadable.items()
        },
    }


@probe
def restart(bench: "Bench", seed: int | None) -> None:
    """Go back to the memory as the answer cell left it, and seed `random`."""
    bench.namespace = bench.program.start()
    bench.last_result = None
    REAL_SEED(seed)


@probe
def call(bench: "Bench", name: str, args: list[Plain], typed: list[str] | None) -> Plain:
    """Call a function, and report everything that it did."""
    args = [*map(copied, args)]
    result, error = bench.attempt(name, args, typed)
    shared = type(result) in (list, tuple) and _repeats_a_list([bench.last_result, result, *result[:10]])
    bench.last_result = result
    return {
        "result": plain(result),
        "after": [*map(plain, args)],
        "printed": bench.console.printed,
        "unread": bench.console.typed or [],
        "shared": shared,  # one list turned up twice, in this result or in the last
        "error": error,
    }


def _repeats_a_list(items: list[object]) -> bool:
    lists = [id(item) for item in items if type(item) is list]
    return len(set(lists)) < len(lists)


@probe
def decide(bench: "Bench", name: str, args: list[Plain]) -> Plain:
    """Ask a strategy for one decision. It is `call` cut down for speed."""
    result, error = bench.attempt(name, [*map(copied, args)])
    return plain(result), bench.console.printed, error


@probe
def scripted_racko(bench: "Bench", name: str, winner: str, turns: int) -> Plain:
    """Call a game loop with stand-in players who draw and discard, until `winner` wins after `turns` turns."""
    shuffles: list[Plain] = []
    seen: list[Plain] = []
    real_shuffle = random.shuffle

    def shuffle(cards: list[Any]) -> None:
        real_shuffle(cards)
        if not seen and len(shuffles) < 10:
            shuffles.append(plain(cards))

    def stand_in(who: str) -> Callable[..., None]:
        def take_turn(rack: list[int], deck: list[int], discard: list[int]) -> None:
            if len(seen) > turns + 10:
                guard.stop("endless_loop")
            seen.append([who, plain(rack), plain(deck), plain(discard)])
            if deck:
                discard.append(deck.pop())
            if len(seen) >= (turns if who == winner else turns + 5):  # the winner may never get a turn
                rack.sort()

        return take_turn

    bench.namespace |= {
        "shuffle": shuffle,
        "user_play": stand_in("user"),
        "computer_play": stand_in("computer"),
    }
    with replaced(random, "shuffle", shuffle):
        observed = call(bench, name, [], [""] * 500)  # it may pause with "press Enter"
    return observed | {"shuffles": shuffles, "turns": seen}
