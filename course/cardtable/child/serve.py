"""The process that runs a student's code. It holds no check, no deal and no mark: it only answers the grader."""

import ast
import linecache
import os
import random
import sys
import traceback
from contextlib import suppress
from typing import Any

import cardtable
from cardtable.bench import Bench, Workspace
from cardtable.bench.console import REAL_SEED, do_nothing, replaced
from cardtable.bench.guard import Stop, add_steps, guard
from cardtable.bench.helpers import HELPERS
from cardtable.child.pipe import Pipe

MAX_MEMORY = 2**30
MAX_FILE_BYTES = 16 * 2**20
MAX_CPU_SECONDS = 600  # the grader stops it long before; this is for a child whose grader has died
STATEMENT_LIMITS = (5_000_000, 5)  # steps and seconds
TEST_LIMITS = (float("inf"), 10)  # as in a notebook's cell


class NoShell:
    """What `get_ipython()` gives here, so that magics and `!` lines do nothing."""

    def __getattr__(self, name: str) -> Any:
        return do_nothing


class Notebook:
    """Runs cells as a kernel would, but goes on after an error, and shows nothing."""

    def __init__(self, givens: dict[str, list[str]]) -> None:
        self.namespace: dict[str, Any] = {"__name__": "__main__", "get_ipython": NoShell}
        self.namespace |= {"exit": sys.exit, "quit": sys.exit}
        self.workspace = Workspace(self.namespace)
        self.bench = Bench(self.workspace)
        self.givens = givens
        self.cells = 0
        vars(cardtable).update(dict.fromkeys(cardtable.__all__, do_nothing), setup=self.setup)
        REAL_SEED(0)

    def setup(self, lesson: str) -> None:
        for name in self.givens[lesson]:
            self.namespace.setdefault(name, HELPERS[name])

    def begin_cell(self, source: str) -> None:
        self.workspace.settle()
        self.cells += 1
        self.lines = [f"{line}\n" for line in source.split("\n")]
        self.filename = f"cell-{self.cells}"
        linecache.cache[self.filename] = (len(source), None, self.lines, self.filename)

    def run_statement(self, first: int, last: int) -> str | None:
        """Run some lines of the cell. Returns the name of what stopped them, if anything did."""
        source = "\n" * (first - 1) + "".join(self.lines[first - 1 : last])
        self.bench.console.begin()
        guard.allow(*STATEMENT_LIMITS)
        try:
            code = compile(self.workspace.visit(ast.parse(source)), self.filename, "exec")  # type: ignore[call-overload]
            with replaced(random, "seed", REAL_SEED):
                exec(code, self.namespace)
        except SyntaxError as error:
            self.workspace.refuse(source, error)
        except BaseException as error:
            return _name(error)
        return None

    def run_test(self, source: str) -> dict[str, Any]:
        """Run an instructor's test cell, as far as its first error. Its last value may be a mark."""
        self.begin_cell(source)
        self.bench.console.begin()
        guard.allow(*TEST_LIMITS)
        try:
            cell: Any = add_steps(ast.parse(source))
            shows = cell.body and isinstance(cell.body[-1], ast.Expr) and not source.rstrip().endswith(";")
            last = cell.body.pop().value if shows else ast.parse("None", mode="eval").body
            with replaced(random, "seed", REAL_SEED):
                exec(compile(cell, self.filename, "exec"), self.namespace)
                return {
                    "value": repr(eval(compile(ast.Expression(last), self.filename, "eval"), self.namespace))[:99]
                }
        except BaseException as error:
            frames = traceback.walk_tb(error.__traceback__)
            lines = [line for frame, line in frames if frame.f_code.co_filename == self.filename]
            return {"error": _name(error), "message": str(error)[:300], "line": lines[-1] if lines else 0}


def _name(error: BaseException) -> str:
    return str(error.args[0]) if isinstance(error, Stop) else type(error).__name__


def limit_resources() -> None:
    """What the system can enforce by itself. The grader watches as well, which is all that Windows gets."""
    if sys.platform != "win32":
        import resource

        limits = {
            resource.RLIMIT_AS: MAX_MEMORY,
            resource.RLIMIT_FSIZE: MAX_FILE_BYTES,
            resource.RLIMIT_CPU: MAX_CPU_SECONDS,
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_NPROC: 0,
        }
        for kind, limit in limits.items():
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (limit, limit))


def settle_in(folder: str) -> None:
    """Make a scratch folder the student's home, and cut the standard streams off."""
    os.chdir(folder)
    os.environ.pop("PYTHONPATH", None)
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "MPLCONFIGDIR"), folder))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    limit_resources()


def serve(pipe: Pipe) -> None:
    """Answer requests until the grader hangs up. A request is a probe of the bench, or a method of Notebook."""
    pipe.send("ready")
    notebook = Notebook(pipe.receive())
    methods: dict[str, Any] = {
        method.__name__: method for method in (notebook.begin_cell, notebook.run_statement, notebook.run_test)
    }
    with notebook.bench.open() as bench:
        pipe.send("ready")
        while True:
            verb, *args = pipe.receive()
            pipe.send(methods[verb](*args) if verb in methods else bench.run(verb, *args))


def main() -> None:
    """The child as a plain subprocess, started in its scratch folder, with the pipe on its standard streams."""
    pipe = Pipe(os.dup(0), os.dup(1))
    settle_in(os.getcwd())
    try:
        serve(pipe)
    finally:
        os._exit(1)
