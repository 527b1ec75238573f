"""Starts children for students' code, as well confined as this machine allows."""

import os
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from autograder.sandbox.confine import NO_LANDLOCK, NO_SECCOMP
from cardtable.child.pipe import Pipe
from cardtable.child.process import Launcher, plain_child, python_for

CAN_CONFINE = sys.platform == "linux"


class ForkServer:
    def __init__(self, hidden: tuple[str, ...]) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:
            # A plain subprocess: a child of `multiprocessing` would inherit our arguments and environment.
            self.process = subprocess.Popen(
                **python_for("autograder.sandbox.server"), stdin=theirs.fileno(), cwd="/"
            )
        self._server = Pipe(self._control.fileno(), self._control.fileno())
        self._server.send(hidden)
        self.gaps: list[str] = self._server.receive()

    @contextmanager
    def launch(self, folder: str) -> Iterator[tuple[int, Pipe]]:
        (requests, to_child), (from_child, replies) = os.pipe(), os.pipe()
        socket.send_fds(self._control, [os.fsencode(folder)], [requests, replies])
        os.close(requests)
        os.close(replies)
        try:
            yield self._server.receive(), Pipe(from_child, to_child)
        finally:
            os.close(from_child)
            os.close(to_child)
            with suppress(OSError, EOFError):
                self._control.sendall(b".")
                self._server.receive()


@cache
def _server_of(thread: int, seat: int, hidden: tuple[str, ...]) -> ForkServer:
    return ForkServer(hidden)


def launcher(hidden: tuple[str, ...], confine: bool, seat: int = 0) -> tuple[Launcher, list[str]]:
    """A launcher for this thread, and what the code that it starts could still do. It never sees `hidden`.

    A launcher has one child at a time, so children that are to meet each other need a `seat` each.
    """
    if not (confine and CAN_CONFINE):
        return plain_child, [f"{NO_LANDLOCK}; {NO_SECCOMP} (confinement needs Linux)"]
    if _server_of(threading.get_ident(), seat, hidden).process.poll() is not None:
        _server_of.cache_clear()
    server = _server_of(threading.get_ident(), seat, hidden)
    return server.launch, server.gaps
