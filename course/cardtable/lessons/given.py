"""What the lessons' setup cells give, for a file of tests: `from cardtable.lessons.given import check_racko`."""

from collections.abc import Callable
from typing import Any

from cardtable.lessons.instructor import catalogue_with, sources_here


def __getattr__(name: str) -> Callable[..., Any]:
    helpers = {} if name.startswith("__") else catalogue_with(sources_here()).helpers
    if name not in helpers:
        raise AttributeError(f"No lesson gives a function called {name}.")
    return helpers[name]
