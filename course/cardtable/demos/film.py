"""A result that waits behind a button, and then builds up a frame at a time.

The browser plays it by itself, so Run All gives nothing away, and a saved notebook needs no kernel to show it.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, NamedTuple

from cardtable.views.bars import Group, image_of_bars
from cardtable.views.canvas import canvas
from cardtable.views.output import render

if TYPE_CHECKING:
    from matplotlib.figure import Figure

WIDTH = 6  # inches. Across a screen of 1,024 pixels, that makes the charts' words 24 pixels high.
SECONDS = 5


class Slide(NamedTuple):
    headline: str
    chart: str


def wide_canvas(height: float, top: float, bottom: float, left: float) -> AbstractContextManager["Figure"]:
    return canvas(height, top, bottom, left, WIDTH)


def wide_bars(group: Group) -> str:
    return image_of_bars(group, width=80 * WIDTH)


def show_film(button: str, frames: Sequence[Slide], note: str) -> None:
    """The `note` comes with the last frame."""
    text = f"{frames[-1].headline}\n{note}"
    render("demos/film", text, button=button, frames=frames, note=note, pace=SECONDS / len(frames)).display()
