"""The grader's end of a child: starting it, asking it, and stopping it when it goes past a limit."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

import psutil

from cardtable.child import serve
from cardtable.child.pipe import Pipe

# From a scratch folder to a process id and its pipe
Launcher = Callable[[str], AbstractContextManager[tuple[int, Pipe]]]

# Processor time, so that a busy machine costs nobody a mark.
REQUEST_SECONDS = 6  # for a call that the guard cannot stop, such as 10 ** 10 ** 10
TASK_SECONDS = 30  # for one check, or for all the cells
IDLE_SECONDS = 8  # of waiting for something, with no processor time used at all
WALL_SECONDS = 600
MAX_SCRATCH_BYTES, MAX_SCRATCH_FILES = 64 * 2**20, 1000
TICK = 0.25


class ChildEnded(Exception):
    """Its argument is the cause, as the name of a mistake."""


def python_for(module: str) -> dict[str, Any]:
    """Popen's arguments to run a module's `main` with none of this process's arguments or environment."""
    packages = {sys.modules[name].__path__[0] for name in ("cardtable", module.partition(".")[0])}
    environment = {name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}
    environment |= {
        "PYTHONPATH": os.pathsep.join(sorted(str(Path(package).parent) for package in packages)),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "OPENBLAS_NUM_THREADS": "1",
        "MPLBACKEND": "agg",
        "NBGRADER_EXECUTION": "autograde",
    }
    command = [sys.executable, "-P", "-c", f"from {module} import main; main()"]
    return {"args": command, "env": environment, "start_new_session": True}


@contextmanager
def plain_child(folder: str, module: str = serve.__name__) -> Iterator[tuple[int, Pipe]]:
    """A child with limits but no confinement. This works on every system."""
    streams: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(**python_for(module), **streams, cwd=folder) as process:
        try:
            assert process.stdin and process.stdout
            yield process.pid, Pipe(process.stdout.fileno(), process.stdin.fileno())
        finally:
            process.kill()


class Child:
    def __init__(self, launch: Launcher) -> None:
        with ExitStack() as stack:
            self._folder = stack.enter_context(TemporaryDirectory(prefix="cardtable-", ignore_cleanup_errors=True))
            pid, self._pipe = stack.enter_context(launch(self._folder))
            try:
                self._pipe.receive()
            except EOFError:
                raise RuntimeError("The process for running students' code did not start.") from None
            self._process = psutil.Process(pid)
            if sys.platform == "win32":  # there, a venv's python.exe only starts the real one
                self._process = next(iter(self._process.children()), self._process)
            self._cleanup = stack.pop_all()
        self._requests = self._replies = 0
        self._cause = "crashed"
        self._closed = threading.Event()
        self.begin_task()
        self._watchdog = threading.Thread(target=self._watch, daemon=True)
        self._watchdog.start()

    def ask(self, *request: object) -> Any:
        self._requests += 1
        try:
            self._pipe.send(request)
            return self._pipe.receive()
        except (EOFError, OSError, ValueError, RecursionError):
            raise ChildEnded(self._cause) from None
        finally:
            self._replies += 1

    def begin_task(self, request_seconds: float = REQUEST_SECONDS) -> None:
        self._task = (self.cpu_seconds(), monotonic(), request_seconds)

    def close(self) -> None:
        self._closed.set()
        self._watchdog.join()
        self._kill()
        self._cleanup.close()

    def cpu_seconds(self) -> float:
        with suppress(psutil.Error):
            return float(sum(self._process.cpu_times()[:2]))
        return 0

    def _kill(self) -> None:
        with suppress(psutil.Error):
            self._process.kill()

    def _watch(self) -> None:
        request, request_began, last_cpu, idle = -1, 0.0, 0.0, 0.0
        while not self._closed.wait(TICK):
            cpu = self.cpu_seconds()
            if request != self._requests:
                request, request_began, idle = self._requests, cpu, 0
            is_idle = self._replies < request and cpu == last_cpu and not self._wants_a_core()
            idle, last_cpu = idle + TICK if is_idle else 0, cpu
            task_cpu, task_began, request_seconds = self._task
            passed = {
                "endless_loop": cpu - request_began > request_seconds,
                "too_slow": cpu - task_cpu > TASK_SECONDS or monotonic() - task_began > WALL_SECONDS,
                "waits": idle > IDLE_SECONDS,
                "MemoryError": self._memory() > serve.MAX_MEMORY,
                "fills_the_disk": self._scratch_is_full(),
            }
            if any(passed.values()):
                self._cause = next(cause for cause in passed if passed[cause])
                return self._kill()

    def _wants_a_core(self) -> bool:
        """On a busy machine. Other systems call a process running even while it waits."""
        with suppress(psutil.Error):
            return sys.platform == "linux" and bool(self._process.status() == psutil.STATUS_RUNNING)
        return False

    def _memory(self) -> int:
        with suppress(psutil.Error):
            return int(self._process.memory_info().rss)
        return 0

    def _scratch_is_full(self) -> bool:
        size = 0
        with suppress(OSError):
            for count, path in enumerate(Path(self._folder).rglob("*")):
                size += path.lstat().st_size
                if count > MAX_SCRATCH_FILES or size > MAX_SCRATCH_BYTES:
                    return True
        return False
