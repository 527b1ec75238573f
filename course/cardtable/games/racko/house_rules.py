"""Racko under a house rule. Only the test for a win changes."""

from collections.abc import Callable, Sequence

from cardtable.games.racko.cards import SLOTS, Card, in_order
from cardtable.games.racko.rules import STANDARD, Rules

HALF = SLOTS // 2


def house_rule(name: str, title: str, sentence: str, has_won: Callable[[Sequence[Card]], bool]) -> Rules:
    _, *moves = STANDARD.summary
    summary = (f"Racko has the cards 1 to 60, and this game has a house rule. {sentence}", *moves)
    return Rules(name, title, has_won, goal=sentence, summary=summary, winning="meets the house rule")


def is_run(rack: Sequence[Card]) -> bool:
    return in_order(rack) and any(rack[index] + 2 == rack[index + 2] for index in range(len(rack) - 2))


def is_peak(rack: Sequence[Card]) -> bool:
    return in_order(rack[:HALF]) and in_order(rack[HALF:][::-1])


RUN = house_rule(
    "racko-run",
    "Racko with a run",
    "A rack wins if it goes up from slot 1 to slot 10 and has three consecutive cards, such as 21, 22, 23.",
    is_run,
)
PEAK = house_rule(
    "racko-peak", "Racko with a peak", "A rack wins if slots 1 to 5 go up, and slots 6 to 10 go down.", is_peak
)
