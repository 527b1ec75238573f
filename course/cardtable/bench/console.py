"""The world that the student's code sees under a check: a scripted keyboard, a quiet screen, no waiting."""

import builtins
import random
import sys
import threading
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from cardtable.bench import chance
from cardtable.bench.guard import guard

MAX_PRINTED = 10_000  # characters kept from one call

REAL_SLEEP = time.sleep


def do_nothing(*args: object, **kwargs: object) -> None:
    pass


@contextmanager
def replaced(owner: Any, name: str, value: object) -> Iterator[None]:
    missing = object()
    original = getattr(owner, name, missing)
    setattr(owner, name, value)
    try:
        yield
    finally:
        if original is missing:
            delattr(owner, name)
        else:
            setattr(owner, name, original)


class Console:
    def __init__(self) -> None:
        self.begin()

    def begin(self, typed: Sequence[str] | None = None) -> None:
        """Start a call. `typed` holds the answers to `input()`; None means that it should not ask."""
        self.printed = ""
        self.asked: list[tuple[int, str]] = []
        self.typed = None if typed is None else list(typed)

    def write(self, text: str) -> int:
        if len(self.printed) < MAX_PRINTED:
            self.printed += text[:MAX_PRINTED]
        return len(text)

    def input(self, prompt: object = "", /, *more: object) -> str:
        if more:
            raise TypeError(f"input expected at most 1 argument, got {len(more) + 1}")
        self.asked.append((sys._getframe(1).f_lineno, str(prompt)[:200]))
        if not self.typed:
            guard.stop("asks_for_input" if self.typed is None else "asks_too_often")
        self.write(f"{prompt}{self.typed[0]}\n")
        return self.typed.pop(0)

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Put this console in place, and afterwards everything back, the state of `random` included."""
        thread = threading.current_thread()

        def sleep(seconds: float) -> None:
            if threading.current_thread() is not thread:  # the kernel's own threads do need their sleep
                REAL_SLEEP(seconds)

        replacements = [
            (sys.stdout, "write", self.write),  # not the stream itself: a logger may hold the old one
            (sys.stderr, "write", self.write),  # nbgrader gives 0 for anything on stderr
            (builtins, "input", self.input),
            (builtins, "display", do_nothing),
            (time, "sleep", sleep),
            (random, "seed", do_nothing),
            (random, "_urandom", chance.entropy.randbytes),  # behind SystemRandom, `secrets` and NumPy's seeds
            (random.Random, "seed", chance.seed_from_entropy),
        ]
        with ExitStack() as stack:
            chance.restore_at_exit(stack)
            stack.enter_context(warnings.catch_warnings(action="ignore"))
            for replacement in replacements:
                stack.enter_context(replaced(*replacement))
            yield
