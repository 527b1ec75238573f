"""Keeps the usual run short. With EVERY_CASE=1 every test runs, on all of its cases."""

import os
from random import Random

import pytest

EVERY_CASE = bool(os.environ.get("EVERY_CASE"))

slow = pytest.mark.skipif(not EVERY_CASE, reason="It is slow. EVERY_CASE=1 runs it.")


def some(cases, count):
    """A seeded few."""
    cases = list(cases)
    if EVERY_CASE or len(cases) <= count:
        return cases
    return [cases[at] for at in sorted(Random(0).sample(range(len(cases)), count))]
