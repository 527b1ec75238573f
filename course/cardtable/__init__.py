"""The library behind the card-game lessons.

The names in `__all__` are what notebooks use, and everything else is internal. A curious reader will find the rules
of the two games in `racko/` and `queen/`.
"""

from importlib import import_module
from typing import Any

from cardtable.missing import explaining

# Loaded on first use, so that importing the rules, or the bench that runs students' code, loads nothing else.
_MODULES = {
    "setup": "notebook",
    "check": "notebook",
    "allow_seconds": "notebook",
    "predict": "views.coaching",
    "hint": "views.coaching",
    "show": "views.pictures",
    "show_call": "views.before_and_after",
    "show_board": "board",
    "play": "table.calls",
    "watch": "table.calls",
    "replay": "table.replay",
    "measure": "strategy.calls",
    "keep": "strategy.calls",
    "compare": "strategy.calls",
    "review": "strategy.review",
}

__all__ = list(_MODULES)


@explaining
def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"cardtable has no {name!r}. It has: {', '.join(_MODULES)}.")
    return getattr(import_module(f"cardtable.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
