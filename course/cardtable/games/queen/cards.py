"""Worthless Queen's cards, tables and piles, all of them plain lists.

A player's table is their row of four cards. Index 0 is position 1, on the left.
The top of a pile is the end of its list.
"""

from collections.abc import Iterable, Sequence

Card = str
Table = list[Card]

VALUES = {"A": 1, **{str(number): number for number in range(2, 11)}, "J": 11, "Q": 0, "K": 13}
CARDS = tuple(VALUES) * 4
PLACES = 4
PLAYERS = range(2, 6)


def score(table: Iterable[Card]) -> int:
    return sum(VALUES[card] for card in table)


def lowest(scores: Sequence[int]) -> list[int]:
    """The seats that win. Equal lowest scores share the win."""
    return [seat for seat, points in enumerate(scores) if points == min(scores)]


def deal(deck: list[Card], players: int) -> list[Table]:
    """Deal one card at a time, round the players. Each table fills from the left."""
    tables: list[Table] = [[] for _ in range(players)]
    for _ in range(PLACES):
        for table in tables:
            table.append(deck.pop())
    return tables


def push(table: Table, card: Card, switches: int) -> Card:
    """Make a run of switches, and return the card that is left in the hand.

    Each switched card moves one place to the right, so the whole run is one insert and one pop.
    """
    table.insert(0, card)
    return table.pop(switches)
