"""What the two games have in common: two piles to take from, and a referee who refuses illegal moves."""

from collections.abc import Iterable
from typing import Literal

Pile = Literal["draw", "discard"]


class IllegalMove(Exception):
    """A player asked for something that the rules do not allow. The game is left as it was."""


def legal_pile(answer: object) -> Pile:
    """The pile that a player named."""
    if answer == "draw":
        return "draw"
    if answer == "discard":
        return "discard"
    raise IllegalMove(f'The pile must be "draw" or "discard", not {answer!r}.')


def names_of(players: Iterable[object]) -> tuple[str, ...]:
    """What a record calls its players. A player need not have a name."""
    return tuple(getattr(player, "name", "") for player in players)
