"""The one function that a worker runs, on this machine or on a cluster. It reads and writes no record."""

from dataclasses import dataclass

from autograder.sandbox.launcher import launcher
from cardtable.handin.marker import mark_cells
from cardtable.handin.marks import Marked
from cardtable.handin.outline import Outline
from cardtable.handin.reading import Cell


@dataclass(frozen=True)
class Sandbox:
    hidden: tuple[str, ...]  # folders that students' code must not see, even if they lie among Python's own
    confine: bool = True

    def gaps(self) -> list[str]:
        """What students' code could still do on the machine that this runs on."""
        return launcher(self.hidden, self.confine)[1]


@dataclass(frozen=True)
class Job:
    cells: list[Cell]
    outline: Outline
    seed: int
    sandbox: Sandbox


def mark(job: Job) -> Marked:
    launch, _ = launcher(job.sandbox.hidden, job.sandbox.confine)
    return mark_cells(job.cells, job.outline, job.seed, launch)
