"""Shows a board that a student built, and under it what ipywidgets would hide: errors, prints and the lists."""

import builtins
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from inspect import signature
from typing import Any

from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import display
from ipywidgets import HTML, VBox, Widget

from cardtable.bench.boards import open_board
from cardtable.bench.buttons import Button, buttons_in, call_handlers
from cardtable.bench.console import MAX_PRINTED, Console, replaced
from cardtable.bench.copies import copied
from cardtable.bench.guard import Stop
from cardtable.bench.plain import Error, describe_error, plain
from cardtable.checks.mistake import RUNAWAYS, Mistake, literal
from cardtable.checks.trial import mistake_of
from cardtable.lessons.your_own_board.checks import make_swapper
from cardtable.lessons.your_own_board.slips import result_slip, widget_slip
from cardtable.notebook.kernel import between_cells, guard_clicks, history, hosts, name_in_notebook, open_bench
from cardtable.notebook.own_helpers import warn_of_faulty_helpers
from cardtable.notebook.trying import trial_of
from cardtable.views.pictures import picture, rows_of
from cardtable.views.report import Report, stopped

MOST_LINES = 20  # of what one click prints
ADVISER = make_swapper  # an exercise with all the advice on widgets, and none of its own on errors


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


class ShownBoard(VBox):  # type: ignore[misc]
    """A board, and the notes under it."""

    def __init__(self, board: Widget, lists: dict[str, Any]) -> None:
        self.board, self.lists, self.notes = board, lists, HTML()
        super().__init__([board, self.notes, KeyCatcher()])
        self.add_class("ct-board")
        guard_clicks()
        self._update(self._lists_now())

    def __repr__(self) -> str:
        return "A board. Run this cell to see it."

    def _lists_now(self) -> dict[str, Any]:
        return {name: plain(cards) for name, cards in self.lists.items()}

    def _click(self, button: Button) -> None:
        before, console, trouble = self._lists_now(), Console(), ""
        with between_cells(get_ipython()), _overheard(console):
            try:
                call_handlers(button)
            except (Exception, Stop, SystemExit) as error:
                trouble = _report(describe_error(error, history().namespace), "Your handler stopped").html
        self._update(before, "\n".join(console.printed.splitlines()[:MOST_LINES]), trouble)

    def _update(self, before: dict[str, Any], printed: str = "", trouble: str = "") -> None:
        rows = [row for name, cards in self._lists_now().items() for row in rows_of(name, cards, before[name])]
        facts = [("Printed", printed)] if printed else []
        self.notes.value = trouble + (picture([("", rows)], facts=facts).html if rows or facts else "")
        for button in buttons_in(self.board):  # a click may have brought new ones
            hosts[button] = self._click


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


def _report(error: Error, title: str) -> Report:
    mistake = mistake_of(error, Mistake(""))
    if widget_slip(error):
        mistake.name, mistake.seen = widget_slip(error), ""
    return stopped(ADVISER, mistake, title)


def _runaway(name: str, args: Sequence[Any]) -> Error | None:
    """Try the function off screen, since an endless loop that makes widgets would swamp the browser."""
    with open_bench() as bench:
        error = trial_of(bench.run, name).run(open_board, name, args)["error"]
    return error if error and error["name"] in RUNAWAYS else None


def show_board(function: Callable[..., Any], *args: Any) -> None:
    """Call a function on copies of `args`, and show the widget that it returns."""
    name = name_in_notebook(function)
    warn_of_faulty_helpers([name])
    args = tuple(map(copied, args))
    try:
        runaway = _runaway(name, args)
    except Mistake as missing:
        return stopped(None, missing, f"{name} cannot run").display()
    if runaway:
        return _report(runaway, f"{name} stopped").display()
    try:
        board = function(*args)
    except Exception as error:
        return _report(describe_error(error, history().namespace), f"{name} stopped").display()
    if not isinstance(board, Widget):
        result = plain(board)
        mistake = Mistake(result_slip(result), facts=[("Your result", literal(result))])
        return stopped(ADVISER, mistake, f"{name} gave nothing to show").display()
    given = zip(signature(function).parameters, args, strict=False)
    display(ShownBoard(board, {name: cards for name, cards in given if isinstance(cards, list)}))
