"""The kit's working versions of this lesson's functions, for the exercises and the lessons that build on them."""

import random
from typing import Any

from cardtable.bench.history import Helpers
from cardtable.games.racko.cards import CARDS, deal, in_order


def _racko_deck() -> list[int]:
    return list(CARDS)


def _mix(cards: list[Any]) -> None:
    random.shuffle(cards)


def _take(pile: list[Any]) -> Any:
    return pile.pop()


def _lay(card: Any, discard: list[Any]) -> None:
    discard.append(card)


def _print_rack(rack: list[int]) -> None:
    for slot in range(len(rack), 0, -1):
        print(f"slot {slot:2}: {rack[slot - 1]}")


def _swap(new_card: int, old_card: int, rack: list[int], discard: list[int]) -> bool:
    """It does nothing unless `old_card` is one of the rack's cards."""
    if old_card not in rack:
        return False
    rack[rack.index(old_card)] = new_card
    discard.append(old_card)
    return True


STAND_INS: Helpers = {
    "make_deck": _racko_deck,
    "get_top_card": _take,
    "add_card_to_discard": _lay,
    "shuffle": _mix,
    "print_top_to_bottom": _print_rack,
    "check_racko": in_order,
    "deal_initial_hands": deal,
    "find_and_replace": _swap,
}
