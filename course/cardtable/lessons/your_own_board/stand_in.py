"""A probe for the student's whole game. It is lent to the bench, as helpers are."""

from typing import Any

from cardtable.bench.bench import Bench
from cardtable.bench.boards import Look, open_board
from cardtable.bench.plain import plain


def open_game(bench: Bench, name: str, maker: str) -> Look:
    """Open a board whose `maker` of boards is a stand-in, which only shows the lists that it is given."""
    from ipywidgets import Label, VBox

    def stand_in(rack: Any, computer_rack: Any, deck: Any, discard: Any, *more: Any, **named: Any) -> Any:
        board = VBox([Label("A board")])
        board.dealt = [*map(plain, (rack, computer_rack, deck, discard))]
        return board

    stand_in.__qualname__ = maker
    bench.namespace[maker] = stand_in
    return open_board(bench, name, [])
