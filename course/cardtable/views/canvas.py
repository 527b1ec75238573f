"""The look of the charts, and their way into the page.

A chart is an SVG image that follows the notebook's theme. It brings its own background, so it can still be read
where a browser guesses the theme wrongly, and as an image it survives in a notebook that is not trusted.
"""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from io import StringIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

WIDTH = 8.4
PAPER, INK, FAINT, BOT = "#fffffe", "#1d2733", "#6b7480", "#c3c9d1"
YOU, GOOD, BAD = "#4d9de8", "#1b7a43", "#c62f2a"
IN_THE_DARK = {
    PAPER: "#111111",
    INK: "#ebeef2",
    FAINT: "#a3abb6",
    BOT: "#515a66",
    YOU: "#2b76c2",
    GOOD: "#5fd08d",
    BAD: "#ff8079",
}

STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "cardtable",
    "font.size": 11,
    "font.sans-serif": ["Arial", "Liberation Sans", "Helvetica", "DejaVu Sans"],
    "text.parse_math": False,
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": FAINT,
    **dict.fromkeys(["figure.facecolor", "axes.facecolor"], PAPER),
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], INK),
}


def can_plot() -> bool:
    """A site or a hub may lack matplotlib, and then there are simple bars."""
    return find_spec("matplotlib") is not None


@contextmanager
def canvas(
    height: float, top: float = 0.3, bottom: float = 0.5, left: float = 1, width: float = WIDTH
) -> Iterator[Figure]:
    """A figure with margins in inches. `pyplot`, and any style that the student has set, are left alone.

    The page stretches it to fit, so a narrower one has larger words.
    """
    from matplotlib import style
    from matplotlib.figure import Figure

    with style.context(["default", STYLE]):
        figure = Figure(figsize=(width, height))
        figure.subplots_adjust(left / width, bottom / height, 0.98, 1 - top / height)
        yield figure


def as_image(figure: Figure) -> str:
    """The `src` of an `<img>`."""
    file = StringIO()
    figure.savefig(file, format="svg", metadata={"Date": None})
    return themed(file.getvalue())


def themed(svg: str) -> str:
    svg = re.sub("|".join(IN_THE_DARK), lambda colour: f"var(--c{colour[0][1:]}, {colour[0]})", svg)
    dark = "".join(f"--c{light[1:]}: {dark};" for light, dark in IN_THE_DARK.items())
    svg = svg.replace("</style>", f"@media (prefers-color-scheme: dark) {{ svg {{ {dark} }} }}</style>", 1)
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
