"""`projector`: a notebook with large code, which keeps the latest step on the screen."""

from cardtable.demos.lists import follow_lists
from cardtable.views.output import render


def projector(*, draw_lists: bool = False) -> None:
    """Fit this notebook to a projector. With `draw_lists`, each later cell ends with a picture of the lists."""
    follow_lists(draw_lists)
    words = "Ready. Ctrl+B (⌘B on a Mac) hides the side bar."
    render("demos/projector", words, words=words).display()
