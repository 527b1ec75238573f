"""The kit's working versions of this lesson's functions, for the exercises and the lessons that build on them."""

from cardtable.bench.history import Helpers
from cardtable.games.queen.cards import CARDS, PLACES, VALUES, deal, lowest, score


def _value(card: str) -> int:
    return VALUES[card]


def _queen_deck() -> list[str]:
    return list(CARDS)


def _exchange(table: list[str], position: int, hand: str) -> str:
    table[position - 1], hand = hand, table[position - 1]
    return hand


def _simple_pile(discarded: str) -> str:
    return "discard" if VALUES[discarded] <= 2 else "draw"


def _simple_switch(position: int, hand: str) -> bool:
    return VALUES[hand] <= 3 + position


def _simple_turn(table: list[str], deck: list[str], discard: list[str]) -> None:
    hand = deck.pop() if _simple_pile(discard[-1]) == "draw" else discard.pop()
    for position in range(1, PLACES + 1):
        if not _simple_switch(position, hand):
            break
        hand = _exchange(table, position, hand)
    discard.append(hand)


GIVEN: Helpers = {"pick_pile": _simple_pile, "wants_switch": _simple_switch}
STAND_INS: Helpers = {
    "card_value": _value,
    "table_score": score,
    "make_queen_deck": _queen_deck,
    "deal_tables": deal,
    "switch": _exchange,
    "play_turn": _simple_turn,
    "find_winners": lowest,
}
