"""A slow test tries a seeded few of its cases, so that the whole run stays short. EVERY_CASE=1 tries them all."""

import os
from random import Random

EVERY_CASE = bool(os.environ.get("EVERY_CASE"))


def some(cases, count):
    cases = list(cases)
    if EVERY_CASE or len(cases) <= count:
        return cases
    return [cases[at] for at in sorted(Random(0).sample(range(len(cases)), count))]
