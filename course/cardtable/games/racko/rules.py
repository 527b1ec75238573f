"""What wins a game of Racko. A house rule is another value of `Rules`; the moves stay as they are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cardtable.games.racko.cards import Card, in_order


@dataclass(frozen=True)
class Rules:
    name: str
    title: str
    has_won: Callable[[Sequence[Card]], bool]
    goal: str  # as it is said after the deal
    summary: tuple[str, ...]  # for somebody who is about to play
    winning: str = "is in order"  # what is said of a rack that has won


STANDARD = Rules(
    "racko",
    "Racko",
    has_won=in_order,
    goal="The first rack to go up from slot 1 to slot 10 wins.",
    summary=(
        "Racko has the cards 1 to 60. Be the first whose ten cards go up from slot 1 to slot 10.",
        "On your turn, take a card from the deck or the discard pile. It replaces one card of your rack.",
        "You may throw a drawn card away, but a discard has to be kept. You may never rearrange your rack.",
    ),
)
