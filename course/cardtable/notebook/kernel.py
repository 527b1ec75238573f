"""Joins the bench to a running notebook: cells and clicks get the loop guard, and the history sees each cell."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from math import inf
from threading import RLock, current_thread, main_thread
from types import TracebackType
from typing import Any
from weakref import WeakKeyDictionary

from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import ExecutionInfo, ExecutionResult, InteractiveShell

from cardtable.bench.bench import SECONDS, Bench
from cardtable.bench.buttons import Button, Route, click_plainly, route_by_default
from cardtable.bench.console import do_nothing, replaced
from cardtable.bench.guard import Stop, guard
from cardtable.bench.history import History
from cardtable.bench.plain import describe_error, error_at
from cardtable.notebook.flood import Floodgate
from cardtable.slips import explain_error
from cardtable.views.output import render

CELL_SECONDS = 10  # of processor time in a cell's own loops

_running: set[object] = set()  # a cell, and any clicks: JupyterLab may deliver those on a thread of their own
hosts: WeakKeyDictionary[Button, Route] = WeakKeyDictionary()  # for a button of a board that is on show


def history() -> History:
    shell = get_ipython()
    if shell is None:
        raise RuntimeError("This works in a notebook or in IPython, where cardtable can see your cells.")
    return _follow(shell)


@contextmanager
def open_bench(bench: Bench | None = None) -> Iterator[Bench]:
    """While it is open, pictures that the student's code draws are not shown, just as its prints are not."""
    bench, screen = bench or Bench(history()), get_ipython().display_pub  # type: ignore[union-attr]
    with bench.open(), replaced(screen, "publish", do_nothing), replaced(screen, "clear_output", do_nothing):
        yield bench


@cache
def between_cells(shell: Any) -> RLock:
    """A lock that every cell holds while it runs.

    JupyterLab can be set to deliver clicks on a thread of their own ("comms over subshells"), and a bench must
    not take the guard, `print` and `random` away from a running cell.
    """
    lock = RLock()

    def release(result: object) -> None:
        with suppress(RuntimeError):  # IPython reports the end of an empty cell, but not its start
            lock.release()

    if shell:
        if current_thread() is main_thread():  # for the cell that is running now
            lock.acquire()
        shell.events.register("pre_run_cell", lambda info: lock.acquire())
        shell.events.register("post_run_cell", release)
    return lock


@contextmanager
def _guarded_click() -> Iterator[None]:
    """A button's handlers run between cells, so they need a limit of their own. A running cell's comes first."""
    if not _running:
        guard.allow(inf, SECONDS)
    this_click = object()
    _running.add(this_click)
    try:
        yield
    finally:
        _finish(this_click)


def _finish(what: object) -> None:
    _running.discard(what)
    if not _running:
        guard.allow(inf, inf)


def _click(button: Button) -> None:
    """Every click outside a check comes here."""
    by_a_cell = "cell" in _running and current_thread() is main_thread()
    with _guarded_click():
        try:
            hosts.get(button, click_plainly)(button)
        except Stop as stop:  # with no cell to catch it, it would bring the kernel down
            if by_a_cell:
                raise
            _show_stop(get_ipython(), stop, "click")


def guard_clicks() -> None:
    route_by_default(_click)


@cache
def _follow(shell: InteractiveShell) -> History:
    cells = History(shell.user_ns)
    cells.adopt([name for name in shell.user_ns if not name.startswith("_") and name not in shell.user_ns_hidden])

    gate = ExitStack()  # of the running cell

    def before_cell(cell: ExecutionInfo) -> None:
        request = getattr(shell, "parent_header", None) or {}
        for deleted in request.get("metadata", {}).get("deletedCells") or ():  # JupyterLab tells of those
            cells.drop(deleted)
        cells.begin(cell.raw_cell or "", getattr(cell, "cell_id", None))  # IPython 7 has none
        gate.close()  # not every front end reports the end of every cell
        gate.callback(Floodgate(shell.display_pub).close)
        _running.add("cell")
        guard.allow(inf, CELL_SECONDS)

    def after_cell(result: ExecutionResult | None) -> None:
        _finish("cell")
        gate.close()
        if "ipywidgets" in sys.modules:
            guard_clicks()
        if result and result.info and isinstance(result.error_before_exec, SyntaxError):
            error = result.error_before_exec
            cells.refuse(cells.source, error)
            cells.stopped = cells.source, error_at(type(error).__name__, error.msg, source=error.text or "")
        elif result and result.error_in_exec:
            cells.stopped = cells.source, describe_error(result.error_in_exec, shell.user_ns)
        raised = (result.error_before_exec or result.error_in_exec) if result else None
        sentence = explain_error(raised, cells.source) if raised else None
        cells.settle()
        if sentence:
            render("sentence", sentence, sentence=sentence).display()

    shell.ast_transformers.append(cells)  # type: ignore[arg-type]
    shell.events.register("pre_run_cell", before_cell)
    shell.events.register("post_run_cell", after_cell)
    shell.set_custom_exc((Stop,), _explain_stop)
    return cells


def _explain_stop(
    shell: Any, kind: type, stop: Stop, traceback: TracebackType, tb_offset: object = None
) -> list[str]:
    return _show_stop(
        shell, stop, "cell", "If the cell really needs longer, start it with cardtable.allow_seconds(120)."
    )


def _show_stop(shell: Any, stop: Stop, what: str, *more: str) -> list[str]:
    where = describe_error(stop, shell.user_ns)
    lines = [
        f"This {what} was stopped after {guard.seconds:g} seconds, because it seems to be in an endless loop.",
        f"It was at line {where['line']}:  {where['source']}",
        "What has to change for the loop to end? Does anything inside the loop change it?",
        *more,
    ]
    shell._showtraceback(Stop, stop, lines)
    return lines


def name_in_notebook(function: object) -> str:
    """The name by which the notebook knows a function."""
    names = [name for name, value in history().namespace.items() if value is function and name[0] != "_"]
    if not (callable(function) and names):
        raise TypeError(f"Expected the name of a function, with no quotes and no brackets, not {function!r}.")
    own_name = getattr(function, "__name__", "")
    return own_name if own_name in names else names[0]
