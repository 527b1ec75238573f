"""Workers behind one interface: processes on this machine, or a Dask cluster."""

import gc
import logging
import multiprocessing
import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TypeVar

from autograder.course import CourseError
from autograder.sandbox.job import Job, Sandbox, mark
from autograder.terminal import warn
from cardtable.handin.marks import Marked

Tag = TypeVar("Tag")
Task = TypeVar("Task")
Done = TypeVar("Done")

AHEAD = 10  # jobs for each worker, to last while the grader enters a lesson in the gradebook


class Workers:
    """Worker processes on this machine."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.executor = self._executor()

    def _executor(self) -> Executor:
        pool = ProcessPoolExecutor(self.count, multiprocessing.get_context("spawn"), _start_work)
        for _ in range(self.count):
            pool.submit(int)  # so that they all start now, while the records are being opened
        return pool

    def gaps(self, sandbox: Sandbox) -> list[str]:
        return self._submit(sandbox.gaps).result()

    def close(self) -> None:
        for worker in multiprocessing.active_children():
            worker.kill()
        self.executor.shutdown()  # and wait: Python's exit would race the pool's own thread, and print a traceback

    def mark_all(self, jobs: Iterable[tuple[Tag, Job]]) -> Iterator[tuple[Tag, Marked | Exception]]:
        return self.run_all(mark, jobs)

    def run_all(
        self, work: Callable[[Task], Done], jobs: Iterable[tuple[Tag, Task]]
    ) -> Iterator[tuple[Tag, Done | Exception]]:
        """Do the jobs in any order. Only a few are taken at a time, so a class of any size fits in memory."""
        waiting = iter(jobs)
        running: dict[Future[Done], tuple[Tag, Task]] = {}
        while True:
            running |= {
                self._submit(partial(work, job)): (tag, job)
                for tag, job in islice(waiting, AHEAD * self.count - len(running))
            }
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                tag, job = running.pop(future)
                if isinstance(future.exception(), BrokenProcessPool):
                    wait(running)
                    future = self._submit(partial(work, job))  # alone, so that only the one to blame can fail
                error = future.exception()
                yield tag, error if isinstance(error, Exception) else future.result()

    def _submit(self, work: Callable[[], Done]) -> Future[Done]:
        try:
            return self.executor.submit(work)
        except BrokenProcessPool:
            self.executor = self._executor()
            return self.executor.submit(work)


class Cluster(Workers):
    """The workers of a Dask scheduler, which sends a dead worker's jobs to another."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise CourseError('--scheduler needs Dask. Install it with: pip install ".[cluster]"') from None
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # it logs tracebacks as it reconnects
        try:
            self.client = Client(address, timeout=5, set_as_default=False)
            self.client.wait_for_workers(1, timeout=60)
        except (OSError, ValueError) as error:
            raise CourseError(f"There is no Dask scheduler with a worker at {address}: {error}") from None
        self.address = address
        super().__init__(sum(self.client.nthreads().values()))

    def _executor(self) -> Executor:
        executor: Executor = self.client.get_executor(pure=False)
        return executor

    def gaps(self, sandbox: Sandbox) -> list[str]:
        return sorted({gap for gaps in self.client.run(sandbox.gaps).values() for gap in gaps})

    def run_all(
        self, work: Callable[[Task], Done], jobs: Iterable[tuple[Tag, Task]]
    ) -> Iterator[tuple[Tag, Done | Exception]]:
        from distributed.client import ClosedClientError

        try:
            yield from super().run_all(work, jobs)
        except (CancelledError, ClosedClientError):
            raise CourseError(
                f"The Dask scheduler at {self.address} has stopped. Any marks so far are kept, so run this again."
            ) from None

    def close(self) -> None:
        self.client.close()


def start_workers(jobs: int | None, scheduler: str | None) -> Workers:
    """The workers that `--jobs` and `--scheduler` ask for."""
    return Cluster(scheduler) if scheduler else Workers(jobs or min(os.cpu_count() or 1, 32))


def warn_of_gaps(workers: Workers, sandbox: Sandbox) -> None:
    for gap in workers.gaps(sandbox):
        warn(f"Students' code is not fully confined here. It has limits on time and memory, but it could {gap}.")


def _start_work() -> None:
    _follow_the_grader()
    _keep_to_one_core()
    gc.set_threshold(500_000)  # or the collector would search a check's 500 games for garbage over and over


def _keep_to_one_core() -> None:
    """A worker and its children only ever take turns, and waking another core costs more than most calls do."""
    if sys.platform == "linux":
        cores = sorted(os.sched_getaffinity(0))
        number = int(re.split(r"\D", multiprocessing.current_process().name)[-1])  # as in SpawnProcess-2
        with suppress(OSError):  # each grader starts at a core of its own, in case two are running
            os.sched_setaffinity(0, {cores[(os.getppid() + number) % len(cores)]})


def _follow_the_grader() -> None:
    """Leave Ctrl+C to the grader, and end when it does, even if it is killed."""

    def follow() -> None:
        if grader := multiprocessing.parent_process():
            grader.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
