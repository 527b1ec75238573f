"""Racko's cards, racks and piles, all of them plain lists.

Index 0 of a rack is slot 1. The top of a pile is the end of its list.
"""

from collections.abc import Callable, Sequence

Card = int
Rack = list[Card]

CARDS = range(1, 61)
SLOTS = 10
COMPUTER, USER = SEATS = (0, 1)


def in_order(rack: Sequence[Card]) -> bool:
    """Has this rack won?"""
    return list(rack) == sorted(rack)


def home(card: Card) -> int:
    """Share the 60 cards out among the 10 indexes: 1 to 6 belong at index 0, 7 to 12 at index 1..."""
    return (card - 1) // 6


def first_seat(deck: Sequence[Card]) -> int:
    """The computer draws the top card and the user the next one. The higher card starts."""
    return USER if deck[-2] > deck[-1] else COMPUTER


def deal(deck: list[Card]) -> tuple[Rack, Rack]:
    """Deal in turn, the computer first. Each rack fills from slot 10 down to slot 1."""
    racks: tuple[Rack, Rack] = ([], [])
    for _ in range(SLOTS):
        for rack in racks:
            rack.insert(0, deck.pop())
    return racks


def recycle(deck: list[Card], discard: list[Card], shuffle: Callable[[list[Card]], None]) -> None:
    """If the deck has run out, shuffle the discards into it. The top discard stays face up."""
    if not deck:
        deck.extend(discard[:-1])
        del discard[:-1]
        shuffle(deck)
