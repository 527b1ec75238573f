"""Stacked and random cards, for the checks of every lesson on Racko."""

import re
from collections.abc import Iterator

from cardtable.checks.trial import Trial
from cardtable.games.racko.cards import CARDS, SLOTS, Rack

DECK = list(CARDS)
ORDERED = [3, 9, 15, 22, 28, 34, 41, 47, 52, 58]
JUMBLED = [22, 9, 47, 3, 58, 15, 34, 52, 28, 41]


def random_racks(trial: Trial, count: int = 20) -> Iterator[Rack]:
    return (trial.rng.sample(CARDS, SLOTS) for _ in range(count))


def stores_a_shuffle(trial: Trial) -> bool:
    return bool(re.search(r"=\s*(random\.)?shuffle\(", trial.source))
