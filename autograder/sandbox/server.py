"""The fork server: a warm Python that never holds a seed or a submission, so that its children inherit none."""

import os
import signal
import socket
import sys

from autograder.sandbox.confine import Confinement
from cardtable.child import serve
from cardtable.child.pipe import Pipe


def main() -> None:
    """Fork a child for each pipe that the grader sends, one at a time, until it hangs up."""
    control = socket.socket(fileno=sys.stdin.fileno())
    grader = Pipe(control.fileno(), control.fileno())
    confinement = Confinement(grader.receive())
    grader.send(confinement.gaps)
    while (request := socket.recv_fds(control, 4096, 2))[0]:
        folder, ends = os.fsdecode(request[0]), request[1]
        if not (pid := os.fork()):
            try:
                serve.settle_in(folder)  # which also closes the control socket
                confinement.apply(folder)
                serve.serve(*ends)
            finally:
                os._exit(1)
        try:
            for end in ends:
                os.close(end)
            grader.send(pid)
            if not control.recv(1):  # wait until the grader has finished with it, or has died
                return
        finally:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
        grader.send("ended")
