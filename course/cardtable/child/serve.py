"""The process that runs a student's code. It holds no check, no deal and no mark: it only answers the grader."""

import os
import sys
from contextlib import suppress

# Once confined, it could not import these
from cardtable.bench import boards, experiments, memories, objects, probes, retracing  # noqa: F401
from cardtable.child.pipe import Pipe
from cardtable.child.running import empty_notebook

MAX_MEMORY = 2**30
MAX_FILE_BYTES = 16 * 2**20
MAX_CPU_SECONDS = 600  # the grader stops it long before; this is for a child whose grader has died


def limit_resources(memory: int) -> None:
    """What the system can enforce by itself. The grader watches as well, which is all that Windows gets."""
    if sys.platform != "win32":
        import resource

        limits = {
            resource.RLIMIT_AS: memory,
            resource.RLIMIT_FSIZE: MAX_FILE_BYTES,
            resource.RLIMIT_CPU: MAX_CPU_SECONDS,
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_NPROC: 0,
        }
        for kind, limit in limits.items():
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (limit, limit))


def settle_in(folder: str, memory: int = MAX_MEMORY) -> None:
    """Make a scratch folder the student's home, and cut the standard streams off."""
    os.chdir(folder)
    os.environ.pop("PYTHONPATH", None)
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "MPLCONFIGDIR"), folder))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    limit_resources(memory)


def serve(reading: int, writing: int) -> None:
    """Run the probes that the grader sends, until it hangs up."""
    pipe = Pipe(reading, writing, in_the_child=True)
    with empty_notebook().open() as bench:
        pipe.send("ready")
        while True:
            probe, *args = pipe.receive()
            pipe.send(bench.run(probe, *args))


def main() -> None:
    """The child as a plain subprocess, started in its scratch folder, with the pipe on its standard streams."""
    ends = os.dup(0), os.dup(1)
    settle_in(os.getcwd())
    try:
        serve(*ends)
    finally:
        os._exit(1)
