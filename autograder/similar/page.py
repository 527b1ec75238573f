"""The page that shows the pairs side by side."""

from typing import NamedTuple

from autograder.files.pages import PAGES, counted
from autograder.similar.comparison import CLASS, Comparison
from autograder.similar.pairs import Pair, Side

MOST_PAIRS, MOST_LINES, LONGEST_LINE = 300, 300, 300
CONTEXT = 3  # lines around those that are alike


class ShownLine(NamedTuple):
    text: str
    style: str  # "alike", "other" or "gap"


def similar_page(comparison: Comparison, pairs: list[Pair]) -> str:
    return PAGES.get_template("similar/page.html").render(
        comparison=comparison, pairs=pairs[:MOST_PAIRS], found=len(pairs), excerpt=excerpt, this_class=CLASS
    )


def excerpt(side: Side) -> list[ShownLine]:
    near = {line + step for line in side.alike for step in range(-CONTEXT, CONTEXT + 1)}
    wanted = set(sorted(line for line in near if line >= 0)[:MOST_LINES])
    shown, left_out = [], 0
    for number, text in enumerate(side.lines):
        if number not in wanted:
            left_out += bool(text.strip())
            continue
        shown += _gap(left_out)
        left_out = 0
        shown.append(ShownLine(text[:LONGEST_LINE], "alike" if number in side.alike else "other"))
    return shown + _gap(left_out)


def _gap(lines: int) -> list[ShownLine]:
    return [ShownLine(counted(lines, "more line"), "gap")] if lines else []
