"""Stops endless loops, with a call that is put at the top of every loop and function of the student's.

Signals do not exist on Windows, and a beginner's `while True: try: ... except:` swallows whatever a signal
or a tracer raises. It cannot swallow this: once the guard has stopped, every further step raises again.
"""

import ast
import builtins
from math import inf
from time import monotonic, process_time
from typing import NoReturn, TypeVar

STEP = "__cardtable_step__"

Step = TypeVar("Step", ast.Expr, ast.Call)


class Stop(BaseException):
    """The guard stopped the student's code. Its argument names the reason."""


class Guard:
    """Counts steps, so that a mark does not depend on the machine. Processor time is only a backstop."""

    def __init__(self) -> None:
        self.allow(inf, inf)

    def allow(self, steps: float, seconds: float) -> None:
        self.steps = steps
        self.seconds = seconds
        self.stopped: Stop | None = None
        self._busy_since: float | None = None
        self._next_look = monotonic() + 0.1

    def step(self) -> bool:
        self.steps -= 1
        if self.steps < 0:
            self.stop("endless_loop")
        if monotonic() > self._next_look:
            self._look_at_the_clock()
        return True

    def stop(self, reason: str) -> NoReturn:
        stop = Stop(*self.stopped.args) if self.stopped else Stop(reason)
        self.stopped = self.stopped or stop
        self.steps = 0
        raise stop

    def _look_at_the_clock(self) -> None:
        """The processor's clock is slow to read, but does not count the time spent waiting for a person."""
        self._next_look = monotonic() + 0.1
        if self._busy_since is None:
            self._busy_since = process_time()
        elif process_time() - self._busy_since > self.seconds:
            self.stop("endless_loop")


guard = Guard()
setattr(builtins, STEP, guard.step)


def stop(reason: str) -> NoReturn:
    """For a probe that is lent to another process, where it must use that process's guard."""
    guard.stop(reason)


def add_steps(tree: ast.AST) -> ast.AST:
    """Put the guard's step into each loop, comprehension and function. Line numbers stay as they were."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.While | ast.For | ast.FunctionDef):
            docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None
            node.body.insert(int(docstring), _at_the_start_of(node, ast.Expr(_step())))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _at_the_start_of(node.iter, _step()))
    return tree


def _step() -> ast.Call:
    return ast.Call(ast.Name(STEP, ast.Load()), [], [])


def _at_the_start_of(node: ast.stmt | ast.expr, step: Step) -> Step:
    step.lineno = step.end_lineno = node.lineno
    step.col_offset = step.end_col_offset = node.col_offset
    return ast.fix_missing_locations(step)
