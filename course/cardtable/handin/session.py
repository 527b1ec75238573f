"""A student's program, running in a child that is started afresh whenever the program brings it down."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from cardtable.bench.history import Helpers
from cardtable.checks.mistake import RUNAWAYS, Fatal
from cardtable.checks.trial import Archive
from cardtable.child.lockstep import in_lockstep
from cardtable.child.process import REQUEST_SECONDS, Child, ChildEnded, Launcher
from cardtable.child.running import begin_cell, run_statement, set_up
from cardtable.handin.recovery import Block

MAX_SKIPPED = 8  # each costs seconds, so past this many only definitions are run
ACCIDENTS = {"crashed", "waits"}  # which may be this machine's doing, so they are tried once more

Place = tuple[str, int]  # a cell's text, and a line of it


@dataclass(frozen=True)
class Interpretation:
    """One way to run a student's notebook."""

    blocks: list[Block]
    given: Helpers  # by the lesson's setup
    keep_own: bool = False  # their own helpers, in place of the kit's
    skipped: dict[Place, str] = field(default_factory=dict)  # why a statement is not run again
    failed: dict[Place, tuple[str, str]] = field(default_factory=dict)  # the error that one ended in, and its words


class Session:
    def __init__(self, launch: Launcher, program: Interpretation) -> None:
        self.launch = launch
        self.program = program
        self.archive = Archive(in_lockstep)
        self._child: Child | None = None
        self._blocks_run = 0
        self._lent: set[str] = set()
        self._retried: set[Place] = set()
        self._request_seconds: float = REQUEST_SECONDS

    def begin_task(self, request_seconds: float, asks_for: Iterable[str] = (), lends: Iterable[str] = ()) -> None:
        """Give the next test its own allowance of time, and a child that was never lent what it asks for."""
        if self._lent & (set(asks_for) - set(lends)):
            self.close()
        self._lent.update(set(lends) - self.program.given.keys())
        self._request_seconds = request_seconds
        if self._child:
            self._child.begin_task(request_seconds)

    def go_on_to(self, program: Interpretation) -> None:
        """Change to a program that starts with this one."""
        if len(program.blocks) != len(self.program.blocks):
            self.archive.games.clear()
        self.program = program

    def run(self, probe: Callable[..., Any], /, *args: Any, **none: Any) -> Any:
        """Run a probe, as `Bench.run` does in a notebook."""
        try:
            if not self._child or self._blocks_run < len(self.program.blocks):
                self._catch_up()
            assert self._child
            return self._child.ask(probe, *args)
        except ChildEnded as ended:
            self._end_child()
            raise Fatal(ended.args[0]) from None

    def cpu_seconds(self) -> float:
        return self._child.cpu_seconds() if self._child else 0

    def close(self) -> None:
        self._end_child()
        self._lent.clear()

    def _end_child(self) -> None:
        if self._child:
            self._child.close()
        self._child, self._blocks_run = None, 0

    def _catch_up(self) -> None:
        while True:
            if not self._child:
                self._child = self._new_child()
                self._child.ask(set_up, self.program.given)
            self._child.begin_task()
            if self._run_blocks(self._child):
                return self._child.begin_task(self._request_seconds)
            self._end_child()

    def _new_child(self) -> Child:
        try:
            return Child(self.launch)
        except (OSError, EOFError, RuntimeError):  # it was ended from outside as it started
            raise ChildEnded("crashed") from None

    def _run_blocks(self, child: Child) -> bool:
        """False if a statement ran away. It may have left anything behind, so the rest needs a new child."""
        skipped, running = self.program.skipped, ("", 0)
        try:
            for number, block in enumerate(self.program.blocks[self._blocks_run :], start=self._blocks_run):
                cell = f"cell-{number}"
                child.ask(begin_cell, cell, block.source)
                for first, last, _, defines, _ in block.statements:
                    if (block.source, first) not in skipped and (defines or len(skipped) < MAX_SKIPPED):
                        running = (block.source, first)
                        self._note(running, child.ask(run_statement, cell, first, last))
            child.ask(begin_cell, "end", "")
        except ChildEnded as ended:
            if running in skipped or len(skipped) >= 2 * MAX_SKIPPED:
                raise
            if ended.args[0] in ACCIDENTS and running not in self._retried:
                self._retried.add(running)
            else:
                skipped[running] = ended.args[0]
            return False
        self._blocks_run = len(self.program.blocks)
        return True

    def _note(self, place: Place, error: object) -> None:
        if isinstance(error, dict):
            name = str(error.get("name"))
            if name in RUNAWAYS:
                raise ChildEnded(name)
            self.program.failed[place] = name, str(error.get("message"))
