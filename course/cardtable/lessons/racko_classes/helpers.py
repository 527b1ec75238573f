"""What lesson 06 is given, and stand-ins for its pile and its rack while the game is checked."""

import random
from collections.abc import Iterable
from typing import Any, NoReturn

from cardtable.bench.history import Helpers
from cardtable.bench.nodes import Node
from cardtable.games.racko.cards import SLOTS, Card, home, in_order


def link(cards: Iterable[Card]) -> Node | None:
    """Make a chain of new nodes, with the first card on top, and return its head."""
    head = None
    for card in reversed(list(cards)):
        head = Node(card, head)
    return head


class FixedSizeError(TypeError):
    pass


class Array(list[Any]):
    """A row of places that can be read and assigned by index, but never grows, shrinks or shifts."""

    def _refuse(self, *args: Any, **keywords: Any) -> NoReturn:
        raise FixedSizeError("An Array can only be changed by assigning to one index.")

    append = extend = insert = pop = remove = clear = sort = reverse = _refuse
    __delitem__ = __iadd__ = __imul__ = _refuse

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(index, slice):
            self._refuse()
        super().__setitem__(index, value)

    def __reduce__(self) -> tuple[type, tuple[list[Any]]]:
        return Array, (list(self),)


class Computer:
    """Plays as Home Slot. It is not that bot, which would then be lent to students' code."""

    def pick_pile(self, rack: list[Card], discarded: Card) -> str:
        """Take the discarded card if `pick_index` has a use for it."""
        return "draw" if self.pick_index(list(rack), discarded) is None else "discard"

    def pick_index(self, rack: list[Card], card: Card) -> int | None:
        """The index for the card, or None to throw it away."""
        return None if home(rack[home(card)]) == home(card) else home(card)


class ListPile:
    """A list in disguise, so that it does the pile's job without being the answer."""

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self._list = list(cards)[::-1]

    def _read(self) -> list[Card]:
        return self._list[::-1]

    def _lay(self, card: Card) -> None:
        self._list.append(card)

    def _take(self) -> Card | None:
        return self._list.pop() if self._list else None

    def _give(self, other: "ListPile") -> None:
        other._list, self._list = self._list[:-1], self._list[-1:]

    def peek(self) -> Card | None:
        return self._list[-1] if self._list else None

    def shuffle(self) -> None:
        random.shuffle(self._list)

    head = property(lambda self: link(self._read()))
    size = property(lambda self: len(self._list))
    cards, push, pop, move_rest_to = _read, _lay, _take, _give


class ListRack:
    def __init__(self, cards: Iterable[Card | None] = (None,) * SLOTS) -> None:
        self.slots = Array(cards)

    def _receive(self, card: Card) -> None:
        self.slots[self.slots.count(None) - 1] = card

    def _exchange(self, index: int, card: Any) -> Any:
        self.slots[index], card = card, self.slots[index]
        return card

    def _has_won(self) -> bool:
        return in_order(self.slots)

    add, replace, has_racko = _receive, _exchange, _has_won


ListPile.__name__, ListRack.__name__ = "Pile", "Rack"  # as Python's error messages should call them

GIVEN: Helpers = {"Node": Node, "link": link, "Array": Array, "Computer": Computer}
STAND_INS: Helpers = {"Pile": ListPile, "Rack": ListRack}
