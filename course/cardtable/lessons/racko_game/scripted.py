"""A probe for the student's game loop. It is lent to the bench, as helpers are."""

import random
from collections.abc import Callable
from typing import Any

from cardtable.bench.bench import Bench
from cardtable.bench.console import replaced
from cardtable.bench.guard import stop
from cardtable.bench.plain import Plain, plain
from cardtable.bench.probes import Observed, call


class Scripted(Observed):
    shuffles: list[Plain]  # the deck after each one that came before the first turn
    turns: list[Plain]  # whose each was, and the three lists that it was handed


def scripted_racko(bench: Bench, name: str, winner: str, turns: int) -> Scripted:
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
                stop("endless_loop")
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
    return {**observed, "shuffles": shuffles, "turns": seen}
