"""Runs many tasks in step, so that one trip through the pipe carries a request from each."""

from collections.abc import Callable, Sequence
from typing import Any

from greenlet import getcurrent, greenlet

from cardtable.bench.bench import Run
from cardtable.bench.memories import answer_round

ROUND_SECONDS = 0.05  # slower code gains nothing, and must not lose its time on games that are played again


def in_lockstep(run: Run, tasks: Sequence[Callable[[Run], Any]]) -> list[Any] | None:
    """What each task returns, or None if the child has given up. A task is paused whenever it asks."""
    runners = [greenlet(task) for task in tasks]
    ask = getcurrent().switch
    try:
        latest = [runner.switch(ask) for runner in runners]  # a request, and in the end the task's result
        while waiting := [number for number, runner in enumerate(runners) if runner]:
            replies = run(answer_round, [(number, *latest[number]) for number in waiting], ROUND_SECONDS)
            if replies is None:
                return None
            for number, reply in zip(waiting, replies, strict=True):
                latest[number] = runners[number].switch(reply)
        return latest
    finally:
        for runner in filter(None, runners):
            runner.throw()
