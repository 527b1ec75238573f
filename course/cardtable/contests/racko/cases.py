"""Stacked and random cards, for the checks of every lesson on Racko."""

from collections.abc import Iterator
from itertools import chain

from cardtable.checks.cases import draws
from cardtable.checks.trial import Trial
from cardtable.games.racko.cards import CARDS, SLOTS, Rack

DECK = list(CARDS)
ORDERED = [3, 9, 15, 22, 28, 34, 41, 47, 52, 58]
JUMBLED = [22, 9, 47, 3, 58, 15, 34, 52, 28, 41]


def random_racks(trial: Trial, count: int = 20) -> Iterator[Rack]:
    return (rng.sample(CARDS, SLOTS) for rng in draws(trial, count))


def near_wins(trial: Trial) -> Iterator[Rack]:
    """Racks in order, and each with one pair of neighbours exchanged. Some have no gaps, or hold 1 or 60."""
    for rack in chain([DECK[:SLOTS], DECK[-SLOTS:], [*DECK[:5], *DECK[-5:]]], map(sorted, random_racks(trial, 5))):
        yield rack
        yield from ([*rack[:at], rack[at + 1], rack[at], *rack[at + 2 :]] for at in range(SLOTS - 1))
