"""Probes for a board of widgets: they open one, click its buttons, and report what a player would see.

ipywidgets is imported only once a probe runs.
"""

import html
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from types import FunctionType
from typing import Any, NotRequired, TypedDict

from cardtable.bench.bench import Bench
from cardtable.bench.buttons import MAX_WIDGETS, buttons_in, call_handlers, routed, widgets_in
from cardtable.bench.code import nested_code
from cardtable.bench.console import do_nothing, replaced
from cardtable.bench.copies import Copier, copied
from cardtable.bench.plain import MAX_ITEMS, Error, Plain, plain


class ButtonLook(TypedDict):
    text: str
    disabled: bool
    identity: int
    handlers: list[int | None]


class Look(TypedDict):
    """What a player would see of a board."""

    kind: str | None  # of widget, or None if the result is none
    result: Plain  # in that case
    buttons: list[ButtonLook]
    words: list[str]
    dealt: list[Plain]  # what each stand-in for a board was given
    after: list[Plain]
    printed: str
    error: Error | None
    hidden_names: NotRequired[list[str]]
    reused: NotRequired[bool]  # a second call gave a button of the first


@dataclass
class Opened:
    """A board under a check, and the lists that it was given. It is the bench's last result."""

    board: Any
    lists: list[Any]


@contextmanager
def off_screen() -> Iterator[None]:
    """Widgets that this thread makes are never sent to the browser, so they go when the check drops them."""
    from ipywidgets import Output, Widget

    thread, connect = threading.current_thread(), Widget.open

    def open_elsewhere(widget: Any) -> None:
        if threading.current_thread() is not thread:
            connect(widget)

    with ExitStack() as stack:
        stack.enter_context(replaced(Widget, "open", open_elsewhere))
        stack.enter_context(routed(call_handlers))
        for method in ("__enter__", "__exit__", "clear_output"):  # `with output:` swallows errors too
            stack.enter_context(replaced(Output, method, do_nothing))
        yield


class WidgetCopier(Copier):
    """Also copies widgets, with their handlers, so that a check never touches one that is on the screen."""

    def copy(self, value: Any) -> Any:
        from ipywidgets.widgets.widget import LoggingHasTraits

        if not isinstance(value, LoggingHasTraits) or id(value) in self._seen:
            return super().copy(value)
        twin = self._seen[id(value)] = value.__new__(type(value))
        self._seen[id(getattr(value, "comm", None))] = None  # its line to the browser
        vars(twin).update(self.copy(vars(value)))
        return twin

    def unshare(self, names: list[str]) -> None:
        """Copy these names of the target in place. A handler becomes the copy that the target has already."""
        for name in names:
            if isinstance(self.home.get(name), FunctionType):
                self._seen[id(self.home[name])] = self.target[name]
        self.target.update(self.copy_names(names))


def open_board(bench: Bench, name: str, args: Sequence[Plain]) -> Look:
    """Call a function that returns a board. It is called twice, as it is by whoever runs a cell again."""
    namespace = bench.namespace
    with off_screen():
        WidgetCopier(dict(namespace), bench.history.namespace, namespace).unshare([*bench.program.reached])
        board = None
        for _ in range(2):
            first, lists = board, [*map(copied, args)]
            board, error = bench.attempt(name, lists)
            if error:
                break
        bench.last_result = Opened(board, lists)
        look = _look(bench, error)
        look["hidden_names"], look["reused"] = _hidden_names(bench), _share_a_button(first, board)
    return look


def click_board(bench: Bench, number: int) -> Look:
    """Click one of the open board's buttons."""
    with off_screen():
        return _look(bench, bench.attempt(call_handlers, [buttons_in(_opened(bench).board)[number]])[1])


def redraw_board(bench: Bench, name: str, cards: list[Plain]) -> Look:
    """Change the open board's list, and hand both to a function."""
    opened = _opened(bench)
    opened.lists[0][:] = cards
    with off_screen():
        return _look(bench, bench.attempt(name, [opened.board, *opened.lists])[1])


def _opened(bench: Bench) -> Opened:
    assert isinstance(bench.last_result, Opened)
    return bench.last_result


def _share_a_button(first: Any, second: Any) -> bool:
    from ipywidgets import Widget

    are_widgets = isinstance(first, Widget) and isinstance(second, Widget)
    return are_widgets and not {*map(id, buttons_in(first))}.isdisjoint(map(id, buttons_in(second)))


def _look(bench: Bench, error: Error | None) -> Look:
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
    text = printed if hasattr(widget, "outputs") else str(widget.value if widget.has_trait("value") else "")
    if "HTML" in type(widget).__name__:
        text = html.unescape(re.sub(r"(?s)<style.*?</style>|<[^<>]*>", " ", text[:10_000]))
    return " ".join(text.split())[:MAX_ITEMS]


def _code_number(handler: Any) -> int | None:
    """The same number for handlers that one `def` made, and None for what cannot be called."""
    function = getattr(handler, "func", handler)
    return id(getattr(function, "__code__", function)) if callable(handler) else None


def _hidden_names(bench: Bench) -> list[str]:
    """Names that one function assigns with `=`, while others read a name of that spelling further out."""
    reached = bench.program.reached
    outside = {name for name, value in reached.items() if not callable(value)}
    hidden: set[str] = set()
    for function in reached.values():
        if isinstance(function, FunctionType) and function.__globals__ is bench.history.namespace:
            outer = function.__code__
            for code in nested_code(outer):
                shared = outside if code is outer else outside.union(outer.co_cellvars)
                hidden |= shared.intersection(code.co_varnames[code.co_argcount :])
    return sorted(hidden)
