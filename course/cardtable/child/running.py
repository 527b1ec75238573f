"""Probes that run cells as a kernel would, except that they go on after an error, and show nothing."""

import __future__

import ast
import linecache
import os
import random
import re
import sys
import traceback
from typing import Any, NotRequired, TypedDict

import cardtable
from cardtable.bench.bench import Bench
from cardtable.bench.chance import REAL_SEED
from cardtable.bench.console import do_nothing, replaced
from cardtable.bench.guard import add_steps, guard
from cardtable.bench.history import Helpers, History
from cardtable.bench.plain import Error, describe_error, error_at, name_of

STATEMENT_LIMITS = (5_000_000, 5)  # steps and seconds
TEST_LIMITS = (float("inf"), 10)  # as in a notebook's cell
RECURSION_LIMIT = 3000  # as in a kernel
LATE_ANNOTATIONS = __future__.annotations.compiler_flag  # as in Python 3.14, or after a cell that asks for them


class Asserted(TypedDict):
    """How an instructor's test cell ended: with a value, or with an error."""

    value: NotRequired[str]
    error: NotRequired[str]
    message: NotRequired[str]
    line: NotRequired[int]


class NoShell:
    """What `get_ipython()` gives here, so that magics and `!` lines do nothing."""

    def __getattr__(self, name: str) -> Any:
        return do_nothing


def empty_notebook() -> Bench:
    vars(cardtable).update(dict.fromkeys(cardtable.__all__, do_nothing))
    cardtable.__path__.clear()  # so that no more of the kit can be imported, even where files are not hidden
    REAL_SEED(0)
    os.urandom = random.Random(1).randbytes
    sys.setrecursionlimit(RECURSION_LIMIT)
    return Bench(History({"__name__": "__main__", "get_ipython": NoShell, "exit": sys.exit, "quit": sys.exit}))


def set_up(bench: Bench, given: Helpers) -> None:
    """What `cardtable.setup` does for the lesson that is being marked. No other lesson's functions are here."""
    vars(cardtable)["setup"] = lambda lesson: bench.history.provide(given)


def begin_cell(bench: Bench, name: str, source: str) -> None:
    bench.history.begin(source)
    linecache.cache[name] = (len(source), None, [f"{line}\n" for line in source.split("\n")], name)


def run_statement(bench: Bench, cell: str, first: int, last: int) -> Error | None:
    """Run some lines of a cell. Returns what stopped them, if anything did."""
    source = "".join(linecache.getlines(cell)[first - 1 : last])
    bench.console.begin()
    guard.allow(*STATEMENT_LIMITS)
    try:
        tree: Any = bench.history.visit(_parsed(source, first))
        code = compile(tree, cell, "exec", LATE_ANNOTATIONS)
        with replaced(random, "seed", REAL_SEED):
            exec(code, bench.history.namespace)
    except SyntaxError as error:
        bench.history.refuse(source, error)
        return error_at("SyntaxError", str(error.msg))
    except BaseException as error:
        return describe_error(error)
    return None


def _parsed(source: str, first: int) -> ast.AST:
    """With the line numbers that it has in its cell."""
    try:
        return ast.increment_lineno(ast.parse(source), first - 1)
    except SyntaxError as error:
        error.lineno = (error.lineno or 1) + first - 1
        error.msg = re.sub(r"(?<=line )\d+", lambda number: str(int(number[0]) + first - 1), error.msg)
        raise


def run_test(bench: Bench, name: str, source: str) -> Asserted:
    """Run an instructor's test cell, as far as its first error. Its last value may be a mark."""
    begin_cell(bench, name, source)
    bench.console.begin()
    guard.allow(*TEST_LIMITS)
    namespace = bench.history.namespace
    try:
        cell: Any = add_steps(ast.parse(source))
        shows = cell.body and isinstance(cell.body[-1], ast.Expr) and not source.rstrip().endswith(";")
        last = cell.body.pop().value if shows else ast.parse("None", mode="eval").body
        with replaced(random, "seed", REAL_SEED):
            exec(compile(cell, name, "exec"), namespace)
            return {"value": repr(eval(compile(ast.Expression(last), name, "eval"), namespace))[:99]}
    except BaseException as error:
        lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == name]
        return {"error": name_of(error), "message": str(error)[:300], "line": lines[-1] if lines else 0}
