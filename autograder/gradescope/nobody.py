"""The child for students' code on Gradescope, where the grader is root and there may be no Landlock."""

import os
import sys

from autograder.sandbox.confine import NO_LANDLOCK, Confinement
from cardtable.child import serve

NOBODY = 65534
MAX_MEMORY = 512 * 2**20  # with the grader's own, within the machine's 768 MB


def main() -> None:
    """As `serve.main`, but it gives up root, and then whatever else this machine can take away."""
    ends, folder = (os.dup(0), os.dup(1)), os.getcwd()
    gaps = Confinement(()).gaps  # which also loads its libraries, while they can be read
    if os.geteuid() == 0:
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)
    elif any(NO_LANDLOCK in gap for gap in gaps):
        sys.exit("Students' code could read the seed here. Run the grader as root, or on a machine with Landlock.")
    confinement = Confinement(())
    serve.settle_in(folder, MAX_MEMORY)
    try:
        confinement.apply(folder)
        serve.serve(*ends)
    finally:
        os._exit(1)
