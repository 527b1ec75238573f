"""The library behind the card-game lessons.

The names in `__all__` are what notebooks use, and everything else is internal. A curious reader will find the rules
of the two games in `games/`.
"""

from importlib import import_module
from typing import Any

from cardtable.missing import explaining

# Loaded on first use, so that importing the rules, or the bench that runs students' code, loads nothing else.
_MODULES = {
    "setup": "notebook.checking",
    "check": "notebook.checking",
    "total": "notebook.total",
    "allow_seconds": "notebook.checking",
    "save_tests": "notebook.save_tests",
    "predict": "notebook.coaching",
    "hint": "notebook.coaching",
    "show": "notebook.show",
    "show_call": "notebook.show_call",
    "step": "notebook.step",
    "show_board": "notebook.show_board",
    "play": "table.play",
    "watch": "table.play",
    "replay": "table.replay",
    "measure": "strategy.measure",
    "keep": "strategy.compare",
    "compare": "strategy.compare",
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
