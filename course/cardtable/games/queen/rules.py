"""How Worthless Queen is scored. A house rule is another value of `Rules`; the moves stay as they are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cardtable.games.queen.cards import Card, score


@dataclass(frozen=True)
class Rules:
    name: str
    title: str
    score: Callable[[Sequence[Card]], int]
    goal: str  # as it is said after the deal
    summary: tuple[str, ...]  # for somebody who is about to play


STANDARD = Rules(
    "queen",
    "Worthless Queen",
    score=score,
    goal="When the deck runs out, the lowest sum wins.",
    summary=(
        "In Worthless Queen your four cards lie face down. When the deck runs out, the lowest sum wins.",
        "A Queen is worth 0, an Ace 1, a Jack 11, a King 13, and every other card its number.",
        "On your turn, take a card from the deck or the discard pile. You may switch it with position 1, switch "
        "the card that you pick up with position 2, and so on. When you stop, you discard the card that you hold.",
    ),
)
