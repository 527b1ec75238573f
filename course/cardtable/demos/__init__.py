"""What the lecturer's notebooks call. Everything is drawn for the back row, and is the same on every run."""

from cardtable.demos.chances import histogram, survivors
from cardtable.demos.screen import projector
from cardtable.demos.voting import vote

__all__ = ["histogram", "projector", "survivors", "vote"]
