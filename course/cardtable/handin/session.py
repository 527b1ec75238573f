"""A student's program, running in a child that is started afresh whenever the program brings it down."""

from collections.abc import Sequence

from cardtable.bench.plain import Plain
from cardtable.checks.mistake import RUNAWAYS, Fatal
from cardtable.child.process import REQUEST_SECONDS, Child, ChildEnded, Launcher
from cardtable.handin.recovery import Block
from cardtable.lessons.catalogue import all_lessons

MAX_SKIPPED = 8  # each costs seconds, so past this many only definitions are run


class Session:
    def __init__(self, launch: Launcher, program: Sequence[Block], skipped: dict[tuple[int, int], str]) -> None:
        self.launch = launch
        self.program = program
        self.skipped = skipped  # by block and line, why a statement is not run again
        self.played: dict[object, object] = {}  # the games that this program's checks share
        self._child: Child | None = None
        self._request_seconds: float = REQUEST_SECONDS

    def begin_task(self, request_seconds: float) -> None:
        """Give the next check or test its own allowance of time."""
        self._request_seconds = request_seconds
        if self._child:
            self._child.begin_task(request_seconds)

    def run(self, *request: Plain) -> Plain:
        """Run a probe, as `Bench.run` does in a notebook."""
        try:
            return (self._child or self._start()).ask(request)
        except ChildEnded as ended:
            self.close()
            raise Fatal(ended.args[0]) from None

    def close(self) -> None:
        if self._child:
            self._child.close()
        self._child = None

    def _start(self) -> Child:
        while True:
            self.close()
            self._child = child = Child(self.launch)
            child.ask({name: lesson.given for name, lesson in all_lessons().items()})
            if self._run_program(child):
                child.begin_task(self._request_seconds)
                return child

    def _run_program(self, child: Child) -> bool:
        """False if a statement ran away. It may have left anything behind, so the rest needs a new child."""
        running = (-1, 0)
        try:
            for number, block in enumerate(self.program):
                child.ask(("begin_cell", block.source))
                for first, last, _, defines, _ in block.statements:
                    if (number, first) not in self.skipped and (defines or len(self.skipped) < MAX_SKIPPED):
                        running = (number, first)
                        stopped = child.ask(("run_statement", first, last))
                        if isinstance(stopped, str) and stopped in RUNAWAYS:
                            raise ChildEnded(stopped)
            child.ask(("begin_cell", ""))
        except ChildEnded as ended:
            if running in self.skipped or len(self.skipped) >= 2 * MAX_SKIPPED:
                raise
            self.skipped[running] = ended.args[0]
            return False
        return True
