"""Who meets whom: everybody in the first stage, and in the other two those who could be the best."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle, islice
from random import Random

from autograder.tournament.ratings import MatchScore, rate
from cardtable.contests.estimates import Estimate

Pair = tuple[str, str]

FEWEST_LEADERS = 10


def stage_sizes(entrants: int) -> list[int]:
    return [min(entrants, max(size, FEWEST_LEADERS)) for size in (entrants, entrants // 4, entrants // 25)]


def pairings(names: Sequence[str], rounds: int, rng: Random) -> Iterator[list[Pair]]:
    """Rounds of a round robin, taken at random, so that no two meet again before all have met."""
    *circle, hub = rng.sample([*names, *[""] * (len(names) % 2)], len(names) + len(names) % 2)
    size = len(circle)
    for turn in islice(cycle(rng.sample(range(size), size)), rounds):
        across = [(circle[(turn + step) % size], circle[turn - step]) for step in range(1, size // 2 + 1)]
        yield [pair for pair in [(hub, circle[turn]), *across] if all(pair)]


def play_stages(
    field: Mapping[str, object], rounds: int, rng: Random, play: Callable[[list[Pair]], list[MatchScore]]
) -> tuple[dict[str, Estimate], list[MatchScore]]:
    """The ratings, and the results that they rest on. `play` may take entrants out of the `field`."""
    scores: list[MatchScore] = []
    leaders = sorted(field)
    for size in stage_sizes(len(field)):
        for pairs in pairings(leaders[:size], rounds, rng):
            scores += play([pair for pair in pairs if pair[0] in field and pair[1] in field])
        scores = [score for score in scores if score.first in field and score.second in field]
        ratings = rate(sorted(field), scores)
        leaders = sorted(ratings, key=lambda name: -ratings[name].high)
    return ratings, scores
