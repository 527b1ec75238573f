"""`cardtable.play` and `cardtable.watch`."""

from collections.abc import Callable
from typing import Any

from cardtable.notebook.own_helpers import warn_of_faulty_helpers
from cardtable.table.arranging import arrange
from cardtable.table.widget import Table


def play(
    game: str,
    *functions: Callable[..., Any],
    against: str | None = None,
    opponents: int = 1,
    seed: int | None = None,
    memory_aid: bool = False,
    large: bool = False,
) -> None:
    """Play "racko" or "queen", against a bot or a strategy's `functions`. Racko can also run on one's own code."""
    if len(functions) == 1 and isinstance(functions[0], str | int):
        value = functions[0]
        named = f"opponents={value}" if isinstance(value, int) else f'against="{value}"'
        raise TypeError(f"Say what {value!r} is for, as in cardtable.play({game!r}, {named}).".replace("'", '"'))
    lineup = arrange(game, against, opponents, seed, functions)
    warn_of_faulty_helpers(functions)
    Table(lineup, large, memory_aid).show()


def watch(
    game: str,
    *functions: Callable[..., Any],
    against: str | None = None,
    opponents: int = 1,
    seed: int | None = None,
    large: bool = False,
) -> None:
    """Watch the two `functions` of a strategy play "racko" or "queen", with every card face up."""
    lineup = arrange(game, against, opponents, seed, functions, watched=True)
    warn_of_faulty_helpers(functions)
    Table(lineup, large).show()
