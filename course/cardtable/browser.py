"""Makes JupyterLite's kernel behave as the lessons expect of any. A site runs `adapt` when its kernel starts."""

import builtins
import re
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from IPython.core.getipython import get_ipython

from cardtable.bench import guard
from cardtable.bench.nodes import Node

INTERRUPT = "^C"  # what the page answers to `input` when the stop button is pressed
DRAWS_CHARTS = re.compile(r"\b(measure|compare|vote|histogram|survivors)\b")


class BusyClock:
    """A browser has no processor's clock. Without this one, time to think would pass for an endless loop."""

    def __init__(self) -> None:
        self.waited = 0.0

    def __call__(self) -> float:
        return time.monotonic() - self.waited

    def stopping_for(self, wait: Callable[..., Any]) -> Callable[..., Any]:
        def waiting(*args: Any) -> Any:
            start = time.monotonic()
            try:
                return wait(*args)
            finally:
                self.waited += time.monotonic() - start

        return waiting


def adapt() -> None:
    shell: Any = get_ipython()
    shell.Completer.use_jedi = False
    clock = BusyClock()
    vars(guard)["process_time"] = clock
    time.sleep = clock.stopping_for(time.sleep)
    Node.__del__ = _free_one_at_a_time  # type: ignore[attr-defined]

    def before_cell(cell: Any) -> None:
        """What other kernels tell of a cell. This one also adds a line break to it."""
        shell.parent_header = request = shell.kernel.get_parent()
        cell.cell_id, cell.raw_cell = request["metadata"].get("cellId"), request["content"]["code"]
        builtins.input = clock.stopping_for(lambda prompt="": _ask(shell, prompt))

    shell.events.register("pre_run_cell", before_cell)
    shell.kernel.run = _with_charts(shell.kernel.run)


def _ask(shell: Any, prompt: object) -> str:
    answer = shell.input(str(prompt))
    if answer == INTERRUPT:
        raise KeyboardInterrupt
    if not isinstance(answer, str):
        raise OSError("input() cannot work in this window. It needs an https address, and no private browsing.")
    return answer


def _with_charts(run: Callable[[str], Any]) -> Callable[[str], Any]:
    """matplotlib is large, so it is fetched when it is first wanted. Without it, charts are simple bars."""
    pyodide = import_module("pyodide_js")

    async def run_with_charts(code: str) -> Any:
        if DRAWS_CHARTS.search(code):
            with suppress(Exception):
                await pyodide.loadPackagesFromImports("import matplotlib")
        return await run(code)

    return run_with_charts


_to_free: list[object] = []


def _free_one_at_a_time(node: Node) -> None:
    """Python frees a chain by recursion, and a long one would overflow the browser's stack and end the kernel."""
    _to_free.append(getattr(node, "next", None))
    node.next = None
    if len(_to_free) == 1:
        _to_free.append(_to_free[0])
        _to_free[0] = None  # holds the first place, so that the calls which this one sets off only add to the list
        while len(_to_free) > 1:
            _to_free.pop()
        _to_free.clear()
