"""The deals of a series."""

from random import Random
from typing import NamedTuple


class Deal(NamedTuple):
    seed: int  # of the cards
    seat: int  # of the player who is being judged
    players: int
    luck: int  # seeds a student's `random`. It must say nothing about the cards


def seeds_of(seed: int, count: int) -> list[int]:
    """Seeds for whole games: the same for every check of this seed, whatever the student's code does."""
    rng = Random(f"{seed}/deals")
    return [rng.getrandbits(64) for _ in range(count)]
