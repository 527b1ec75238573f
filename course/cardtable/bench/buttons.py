"""Finds the buttons of a board, and decides who answers a click. Nothing else alters ipywidgets' Button."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import Any

Button = Any  # ipywidgets has no types
Route = Callable[[Button], None]

_routes: list[Route] = []  # the last one gets every click


MAX_WIDGETS = 200  # a box can even be put inside itself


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


def call_handlers(button: Button) -> None:
    """A click whose errors come out. ipywidgets' own would swallow them."""
    if not button.disabled:
        for handler in list(button._click_handlers.callbacks):  # private, hence the pin on ipywidgets<9
            handler(button)


@cache
def _take_over() -> Route:
    """Returns ipywidgets' own way of clicking."""
    from ipywidgets import Button

    plain_click: Route = Button.click

    def click(button: Any) -> None:
        (_routes[-1] if _routes else plain_click)(button)

    Button.click = click
    return plain_click


def click_plainly(button: Button) -> None:
    _take_over()(button)


def route_by_default(route: Route) -> None:
    _take_over()
    if route not in _routes:
        _routes.insert(0, route)


@contextmanager
def routed(route: Route) -> Iterator[None]:
    _take_over()
    _routes.append(route)
    try:
        yield
    finally:
        _routes.remove(route)
