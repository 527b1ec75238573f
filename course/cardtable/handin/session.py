"""A student's program, running in a child that is started afresh whenever the program brings it down."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from cardtable.bench.history import Helpers
from cardtable.checks.mistake import RUNAWAYS, Fatal
from cardtable.checks.trial import Archive
from cardtable.child.process import REQUEST_SECONDS, Child, ChildEnded, Launcher
from cardtable.child.running import begin_cell, run_statement, set_up
from cardtable.handin.recovery import Block

MAX_SKIPPED = 8  # each costs seconds, so past this many only definitions are run


@dataclass(frozen=True)
class Interpretation:
    """One way to run a student's notebook."""

    blocks: list[Block]
    given: Helpers  # by the lesson's setup
    keep_own: bool = False  # their own helpers, in place of the kit's
    skipped: dict[tuple[int, int], str] = field(default_factory=dict)  # by block and line, why it is not run again


class Session:
    def __init__(self, launch: Launcher, program: Interpretation) -> None:
        self.launch = launch
        self.program = program
        self.skipped = program.skipped
        self.archive: Archive = {}
        self._child: Child | None = None
        self._request_seconds: float = REQUEST_SECONDS

    def begin_task(self, request_seconds: float) -> None:
        """Give the next check or test its own allowance of time."""
        self._request_seconds = request_seconds
        if self._child:
            self._child.begin_task(request_seconds)

    def run(self, probe: Callable[..., Any], /, *args: Any, **none: Any) -> Any:
        """Run a probe, as `Bench.run` does in a notebook."""
        try:
            return (self._child or self._start()).ask(probe, *args)
        except ChildEnded as ended:
            self.close()
            raise Fatal(ended.args[0]) from None

    def cpu_seconds(self) -> float:
        return self._child.cpu_seconds() if self._child else 0

    def close(self) -> None:
        if self._child:
            self._child.close()
        self._child = None

    def _start(self) -> Child:
        while True:
            self.close()
            self._child = child = Child(self.launch)
            child.ask(set_up, self.program.given)
            if self._run_program(child):
                child.begin_task(self._request_seconds)
                return child

    def _run_program(self, child: Child) -> bool:
        """False if a statement ran away. It may have left anything behind, so the rest needs a new child."""
        running = (-1, 0)
        try:
            for number, block in enumerate(self.program.blocks):
                cell = f"cell-{number}"
                child.ask(begin_cell, cell, block.source)
                for first, last, _, defines, _ in block.statements:
                    if (number, first) not in self.skipped and (defines or len(self.skipped) < MAX_SKIPPED):
                        running = (number, first)
                        stopped = child.ask(run_statement, cell, first, last)
                        if isinstance(stopped, str) and stopped in RUNAWAYS:
                            raise ChildEnded(stopped)
            child.ask(begin_cell, "end", "")
        except ChildEnded as ended:
            if running in self.skipped or len(self.skipped) >= 2 * MAX_SKIPPED:
                raise
            self.skipped[running] = ended.args[0]
            return False
        return True
