"""Probes for a board of widgets: they open one, click its buttons, and report what a player would see.

ipywidgets is imported only once a probe runs.
"""

import html
import re
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from types import FunctionType
from typing import TYPE_CHECKING, Any

from cardtable.bench.console import do_nothing, replaced
from cardtable.bench.copies import Copier, nested_code
from cardtable.bench.plain import MAX_ITEMS, Error, Plain, copied, plain
from cardtable.bench.probes import probe

if TYPE_CHECKING:
    from cardtable.bench.bench import Bench

MAX_WIDGETS = 200  # a box can even be put inside itself


@dataclass
class Opened:
    """A board under a check, and the lists that it was given. It is the bench's last result."""

    board: Any
    lists: list[Any]


def widgets_in(board: Any) -> list[Any]:
    """The widgets that a player can see, in the order of reading."""

    def walk(widget: Any) -> Iterator[Any]:
        layout = getattr(widget, "layout", None)
        if layout and layout.display != "none" and layout.visibility != "hidden":
            yield widget
            children = getattr(widget, "children", ())
            for child in reversed(children) if "-reverse" in (layout.flex_flow or "") else children:
                yield from walk(child)

    return list(islice(walk(board), MAX_WIDGETS))


def buttons_in(board: Any) -> list[Any]:
    return [widget for widget in widgets_in(board) if hasattr(widget, "_click_handlers")]


def click(button: Any) -> None:
    """Call a button's handlers. ipywidgets' own `click` would swallow their errors."""
    if not button.disabled:
        for handler in list(button._click_handlers.callbacks):
            handler(button)


@contextmanager
def off_screen() -> Iterator[None]:
    """Widgets that this thread makes are never sent to the browser, so they go when the check drops them."""
    from ipywidgets import Button, Output, Widget

    thread, connect = threading.current_thread(), Widget.open

    def open_elsewhere(widget: Any) -> None:
        if threading.current_thread() is not thread:
            connect(widget)

    with ExitStack() as stack:
        stack.enter_context(replaced(Widget, "open", open_elsewhere))
        stack.enter_context(replaced(Button, "click", click))
        for method in ("__enter__", "__exit__", "clear_output"):  # `with output:` swallows errors too
            stack.enter_context(replaced(Output, method, do_nothing))
        yield


class WidgetCopier(Copier):
    """Also copies widgets, with their handlers, so that a check never touches one that is on the screen."""

    def _copy(self, value: Any) -> Any:
        from ipywidgets.widgets.widget import LoggingHasTraits

        if type(value) is partial:
            return partial(self._copy(value.func), *self._copy(value.args), **self._copy(value.keywords))
        if not isinstance(value, LoggingHasTraits) or id(value) in self._seen:
            return super()._copy(value)
        twin = self._seen[id(value)] = value.__new__(type(value))
        self._seen[id(getattr(value, "comm", None))] = None  # its line to the browser
        vars(twin).update(self._copy(vars(value)))
        vars(twin).pop("click", None)  # `show_board` gives a button one that leads to the live board
        return twin

    def unshare(self, names: list[str]) -> None:
        """Copy these names of the target in place. A handler becomes the copy that the target has already."""
        for name in names:
            if isinstance(self.home.get(name), FunctionType):
                self._seen[id(self.home[name])] = self.target[name]
        self.target.update(self.copy_names(names))


@probe
def open_board(bench: "Bench", name: str, args: list[Plain]) -> Plain:
    """Call a function that returns a board. It is called twice, as it is by whoever runs a cell again."""
    namespace = bench.namespace
    with off_screen():
        WidgetCopier(dict(namespace), bench.workspace.namespace, namespace).unshare([*bench.program.reached])
        board = None
        for _ in range(2):
            first, lists = board, [*map(copied, args)]
            board, error = bench.attempt(name, lists)
            if error:
                break
        bench.last_result = Opened(board, lists)
        return _look(bench, error) | {"hidden_names": _hidden_names(bench), "reused": _share_a_button(first, board)}


@probe
def open_game(bench: "Bench", name: str, maker: str) -> Plain:
    """Open a board whose `maker` of boards is a stand-in, which only shows the lists that it is given."""
    from ipywidgets import Label, VBox

    def stand_in(rack: Any, computer_rack: Any, deck: Any, discard: Any, *more: Any, **named: Any) -> Any:
        board = VBox([Label("A board")])
        board.dealt = [*map(plain, (rack, computer_rack, deck, discard))]
        return board

    stand_in.__qualname__ = maker
    bench.namespace[maker] = stand_in
    return open_board(bench, name, [])


@probe
def click_board(bench: "Bench", number: int) -> Plain:
    """Click one of the open board's buttons."""
    with off_screen():
        return _look(bench, bench.attempt(click, [buttons_in(_opened(bench).board)[number]])[1])


@probe
def redraw_board(bench: "Bench", name: str, cards: list[Plain]) -> Plain:
    """Change the open board's list, and hand both to a function."""
    opened = _opened(bench)
    opened.lists[0][:] = cards
    with off_screen():
        return _look(bench, bench.attempt(name, [opened.board, *opened.lists])[1])


def _opened(bench: "Bench") -> Opened:
    assert isinstance(bench.last_result, Opened)
    return bench.last_result


def _share_a_button(first: Any, second: Any) -> bool:
    from ipywidgets import Widget

    are_widgets = isinstance(first, Widget) and isinstance(second, Widget)
    return are_widgets and not {*map(id, buttons_in(first))}.isdisjoint(map(id, buttons_in(second)))


def _look(bench: "Bench", error: Error | None) -> Plain:
    from ipywidgets import Widget

    opened = _opened(bench)
    is_widget = isinstance(opened.board, Widget)
    board = opened.board if is_widget else None
    widgets = widgets_in(board)
    return {
        "kind": type(board).__name__ if is_widget else None,
        "result": None if is_widget else plain(opened.board),
        "buttons": [
            {
                "text": button.description[:MAX_ITEMS],
                "disabled": button.disabled,
                "identity": id(button),
                "handlers": [*map(_code_number, button._click_handlers.callbacks[:MAX_WIDGETS])],
            }
            for button in buttons_in(board)
        ],
        "words": [words for widget in widgets if (words := _words_on(widget, bench.console.printed))],
        "dealt": [widget.dealt for widget in widgets if hasattr(widget, "dealt")],
        "after": [*map(plain, opened.lists)],
        "printed": bench.console.printed,
        "error": error,
    }


def _words_on(widget: Any, printed: str) -> str:
    text = printed if hasattr(widget, "outputs") else str(getattr(widget, "value", ""))
    if "HTML" in type(widget).__name__:
        text = html.unescape(re.sub(r"(?s)<style.*?</style>|<[^<>]*>", " ", text[:10_000]))
    return " ".join(text.split())[:MAX_ITEMS]


def _code_number(handler: Any) -> int | None:
    """The same number for handlers that one `def` made, and None for what cannot be called."""
    function = getattr(handler, "func", handler)
    return id(getattr(function, "__code__", function)) if callable(handler) else None


def _hidden_names(bench: "Bench") -> list[str]:
    """Names that one function assigns with `=`, while others read a name of that spelling further out."""
    reached = bench.program.reached
    outside = {name for name, value in reached.items() if not callable(value)}
    hidden: set[str] = set()
    for function in reached.values():
        if isinstance(function, FunctionType) and function.__globals__ is bench.workspace.namespace:
            outer = function.__code__
            for code in nested_code(outer):
                shared = outside if code is outer else outside.union(outer.co_cellvars)
                hidden |= shared.intersection(code.co_varnames[code.co_argcount :])
    return sorted(hidden)
