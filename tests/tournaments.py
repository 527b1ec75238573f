"""Strategies for a tournament, and tournaments among bots whose real strength is known."""

from itertools import combinations_with_replacement
from random import Random
from statistics import fmean

from autograder.intake.naming import owner
from autograder.records.attempts import Attempt, Result
from autograder.records.store import save
from autograder.sandbox.job import Sandbox
from autograder.tournament.director import DEALS
from autograder.tournament.match import Match, play_match
from autograder.tournament.ratings import MatchScore
from autograder.tournament.rounds import play_stages
from cardtable.handin.marks import Marked
from cardtable.handin.reading import read_cells
from classes import saved

RACKO = "03-racko-strategy"


def enter(course, lesson, student, notebook, name=""):
    """Put a submission in the records without marking it. A tournament reads only its cells."""
    attempt = Attempt(number=1)
    if notebook:
        attempt.read_as(read_cells("work.ipynb", saved(notebook)))
        attempt.marked = Marked([], [], [])
    result = Result(owner(student, name), lesson, [attempt])
    save(course.records / "results" / lesson / f"{student}.json", result)


def spoilt(strategy, statement):
    """The strategy, with this at the top of its second function."""
    head, _, rest = strategy.rpartition("\ndef ")
    signature, _, body = rest.partition("\n")
    return f"{head}\ndef {signature}\n    {statement}\n{body}"


def real_deals(game, bots, count):
    """For each pair of bots, the first one's points on many mirrored deals."""
    pools = {}
    for pair in combinations_with_replacement(bots, 2):
        names = (pair[0].name, pair[1].name)
        games = play_match(Match(game, names, "pool", 1 if len(set(pair)) == 1 else count, Sandbox(())))
        pools[pair] = [one.points + other.points for one, other in zip(games[::2], games[1::2], strict=True)]
        pools[pair[::-1]] = [2 - points for points in pools[pair]]
    return pools


def redrawn(pools, kinds, seed, rounds=10):
    """The ratings from a tournament on deals drawn from the pools, and the shares that those hold in truth."""
    rng, field = Random(seed), {f"{number:03}": kind for number, kind in enumerate(kinds)}

    def play(pairs):
        return [MatchScore(a, b, sum(rng.choices(pools[field[a], field[b]], k=DEALS)), 2 * DEALS) for a, b in pairs]

    means = {pair: fmean(points) / 2 for pair, points in pools.items()}
    truth = {kind: (sum(means[kind, other] for other in kinds) - 0.5) / (len(kinds) - 1) for kind in set(kinds)}
    ratings, _ = play_stages(field, rounds, rng, play)
    return [(field[name], rating, truth[field[name]]) for name, rating in ratings.items()]
