"""Shows a board that a student built, and under it what ipywidgets would hide: errors, prints and the lists."""

import builtins
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from inspect import signature
from typing import Any

from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import display
from ipywidgets import HTML, VBox, Widget

from cardtable.bench.boards import buttons_in, click
from cardtable.bench.console import MAX_PRINTED, Console, replaced
from cardtable.bench.copies import source_of
from cardtable.bench.guard import Stop, guard
from cardtable.bench.helpers import HELPERS
from cardtable.bench.plain import Error, copied, describe_error, plain
from cardtable.checks.mistake import RUNAWAYS, Mistake, error_facts, literal
from cardtable.checks.trial import cause_of
from cardtable.lessons.catalogue import find_exercise
from cardtable.lessons.your_own_board.player import result_slip, widget_slip
from cardtable.notebook.kernel import between_cells, guarded_click, name_in_notebook, open_bench, workspace
from cardtable.views.pictures import picture, rows_of
from cardtable.views.report import Report, explain

MOST_LINES = 20  # of what one click prints
ADVISER = "make_swapper"  # an exercise with all the advice on widgets, and none of its own on errors


class KeyCatcher(AnyWidget):
    """Keeps a board's keys from JupyterLab, for which `d d` on a focused button means "delete this cell"."""

    _esm = """export default { render() {
        const keep = (event) => {
            const isCommand = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
            if (!isCommand && event.target.closest(".ct-board")) event.stopPropagation();
        };
        document.body.addEventListener("keydown", keep);
        return () => document.body.removeEventListener("keydown", keep);
    } }"""


class Frame(VBox):  # type: ignore[misc]
    """A board, and the notes under it."""

    def __init__(self, board: Widget, lists: dict[str, Any]) -> None:
        self.board, self.lists, self.notes = board, lists, HTML()
        super().__init__([board, self.notes, KeyCatcher()])
        self.add_class("ct-board")
        self._update(self._lists_now())

    def __repr__(self) -> str:
        return "A board. Run this cell to see it."

    def _lists_now(self) -> dict[str, Any]:
        return {name: plain(cards) for name, cards in self.lists.items()}

    def _click(self, button: Any) -> None:
        before, console, trouble = self._lists_now(), Console(), ""
        with between_cells(get_ipython()), guarded_click(), _overheard(console):
            try:
                click(button)
            except (Exception, Stop, SystemExit) as error:
                trouble = _report(_described(error), "Your handler stopped").html
        self._update(before, "\n".join(console.printed.splitlines()[:MOST_LINES]), trouble)

    def _update(self, before: dict[str, Any], printed: str = "", trouble: str = "") -> None:
        rows = [row for name, cards in self._lists_now().items() for row in rows_of(name, cards, before[name])]
        facts = [("Printed", printed)] if printed else []
        self.notes.value = trouble + (picture([("", rows)], facts=facts).html if rows or facts else "")
        for button in buttons_in(self.board):  # a click may have brought new ones
            button.click = partial(self._click, button)


@contextmanager
def _overheard(console: Console) -> Iterator[None]:
    """Copy what is printed to the console, and stop a flood. `input` would wait for a box that never appears."""
    write = sys.stdout.write

    def copy(text: str) -> int:
        if len(console.printed) < MAX_PRINTED:
            write(text)  # the board may have an Output widget of its own
        return console.write(text)

    with replaced(sys.stdout, "write", copy), replaced(builtins, "input", console.input):
        yield


def _described(raised: BaseException) -> Error:
    raised = guard.stopped or raised
    name = raised.args[0] if isinstance(raised, Stop) else type(raised).__name__
    return describe_error(name, raised, workspace().namespace)


def _report(error: Error, title: str) -> Report:
    cause = widget_slip(error) or cause_of(error, source_of(workspace().namespace.get(error["function"])))
    if cause == "not_started":
        return explain(None, Mistake(cause), f"{error['function']}: not started")
    return explain(find_exercise(ADVISER), Mistake(cause, facts=error_facts(error)), title)


def _runaway(name: str, args: Sequence[Any]) -> Error | None:
    """Try the function off screen, since an endless loop that makes widgets would swamp the browser."""
    with open_bench() as bench:
        bench.run("load", [name], list(HELPERS), True)
        bench.run("restart", None)
        error: Error | None = bench.run("open_board", name, args)["error"]
    return error if error and error["name"] in RUNAWAYS else None


def show_board(function: Callable[..., Any], *args: Any) -> None:
    """Call a function on copies of `args`, and show the widget that it returns."""
    name = name_in_notebook(function)
    args = tuple(map(copied, args))
    if runaway := _runaway(name, args):
        return _report(runaway, f"{name} stopped").display()
    try:
        board = function(*args)
    except Exception as error:
        return _report(_described(error), f"{name} stopped").display()
    if not isinstance(board, Widget):
        result = plain(board)
        mistake = Mistake(result_slip(result), facts=[("Your result", literal(result))])
        return explain(find_exercise(ADVISER), mistake, f"{name} gave nothing to show").display()
    given = zip(signature(function).parameters, args, strict=False)
    display(Frame(board, {name: cards for name, cards in given if isinstance(cards, list)}))
