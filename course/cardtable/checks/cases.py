"""Where a part's random cases come from."""

from collections.abc import Iterator
from random import Random

from cardtable.checks.trial import Trial

SEEDED = 3


def draws(trial: Trial, fixed: int = 100) -> Iterator[Random]:
    """A generator for each case. Most cases are the same on every seed, so that luck does not decide a mark.

    The last few follow the seed, which stops an answer that has only learnt the cases by heart.
    """
    yield from [Random(0)] * fixed
    yield from [trial.rng] * SEEDED
