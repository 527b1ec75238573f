"""Every source of randomness that a student may reach for, tied to a check's seed."""

import random
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any

REAL_SEED = random.seed
SEED_A_GENERATOR = random.Random.seed

entropy = random.Random(0)  # in place of the system's


def seed_from_entropy(generator: random.Random, a: Any = None, version: int = 2) -> None:
    """For `random.Random()`, which would ask the system."""
    SEED_A_GENERATOR(generator, entropy.getrandbits(64) if a is None else a, version)


def reseed(seed: int | None, values: Iterable[Any]) -> None:
    """Seed the shared generators, and those among a student's own values."""
    REAL_SEED(seed)
    SEED_A_GENERATOR(entropy, None if seed is None else ~seed << 64)  # a stream of its own
    numpy = sys.modules.get("numpy")
    if numpy:
        numpy.random.seed(None if seed is None else seed % 2**32)
    for value in values:
        if type(value) is random.Random or (numpy and type(value) is numpy.random.RandomState):
            value.seed(entropy.getrandbits(32))
        elif numpy and type(value) is numpy.random.Generator:
            value.bit_generator.state = type(value.bit_generator)(entropy.getrandbits(32)).state


def restore_at_exit(stack: ExitStack) -> None:
    """Put the shared generators back as they are now."""
    stack.callback(random.setstate, random.getstate())
    numpy = sys.modules.get("numpy")
    if numpy:
        stack.callback(numpy.random.set_state, numpy.random.get_state())
