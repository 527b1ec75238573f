"""Worthless Queen under a house rule. Only the score changes."""

from collections.abc import Callable, Sequence

from cardtable.games.queen.cards import VALUES, Card
from cardtable.games.queen.rules import STANDARD, Rules


def house_rule(name: str, title: str, sentence: str, score: Callable[[Sequence[Card]], int]) -> Rules:
    _, values, moves = STANDARD.summary
    ending = "When the deck runs out, the lowest score wins."
    summary = (f"In Worthless Queen your four cards lie face down. {ending}", values, f"The house rule: {sentence}")
    return Rules(name, title, score, goal=f"{sentence} {ending}", summary=(*summary, moves))


def score_with_twins(table: Sequence[Card]) -> int:
    """Of three equal cards, one is left over."""
    return sum(VALUES[card] for card in set(table) if table.count(card) % 2 == 1)


TWINS = house_rule(
    "queen-twins",
    "Worthless Queen with twins",
    "Two equal cards cancel, and are worth 0 together.",
    score_with_twins,
)
