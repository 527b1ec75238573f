"""The kit's working versions of the functions that a later exercise may call."""

import random
from collections.abc import Callable
from typing import Any

from cardtable.bench import classes
from cardtable.games.queen import cards as queen
from cardtable.games.racko import cards as racko


def _racko_deck() -> list[int]:
    return list(racko.CARDS)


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
    if old_card not in rack:
        return False
    rack[rack.index(old_card)] = new_card
    discard.append(old_card)
    return True


def _user_is_first(deck: list[int]) -> bool:
    return racko.first_seat(deck) == racko.USER


def _recycle(deck: list[int], discard: list[int]) -> None:
    racko.recycle(deck, discard, _mix)


def _would_win(rack: list[int], index: int, card: int) -> bool:
    pretend = list(rack)
    pretend[index] = card
    return racko.in_order(pretend)


def _value(card: str) -> int:
    return queen.VALUES[card]


def _queen_deck() -> list[str]:
    return list(queen.CARDS)


def _exchange(table: list[Any], position: int, hand: Any) -> Any:
    table[position - 1], hand = hand, table[position - 1]
    return hand


def _simple_pile(discarded: str) -> str:
    return "discard" if queen.VALUES[discarded] <= 2 else "draw"


def _simple_switch(position: int, hand: str) -> bool:
    return queen.VALUES[hand] <= 3 + position


def _simple_turn(table: list[str], deck: list[str], discard: list[str]) -> None:
    hand = deck.pop() if _simple_pile(discard[-1]) == "draw" else discard.pop()
    for position in range(1, queen.PLACES + 1):
        if not _simple_switch(position, hand):
            break
        hand = _exchange(table, position, hand)
    discard.append(hand)


def _worst(known: list[int], position: int) -> int:
    return max(known[position - 1 :])


def _opponent(rack: list[int], deck: list[int], discard: list[int]) -> None:
    bot = classes.Computer()
    card = (deck if bot.pick_pile(rack, discard[-1]) == "draw" else discard).pop()
    index = bot.pick_index(rack, card)
    discard.append(card if index is None else _exchange(rack, index + 1, card))


def _button(text: object) -> Any:
    from ipywidgets import Button

    return Button(description=str(text))


def _column(rack: list[int]) -> Any:
    from ipywidgets import VBox

    return VBox([*map(_button, reversed(rack))])


def _relabel(box: Any, rack: list[int]) -> None:
    for button, card in zip(box.children, reversed(rack), strict=False):
        button.description = str(card)


def _answer(rack: list[int], computer_rack: list[int], deck: list[int], discard: list[int]) -> str:
    if racko.in_order(rack):
        return "You win!"
    _recycle(deck, discard)
    _opponent(computer_rack, deck, discard)
    _recycle(deck, discard)
    return "The computer wins." if racko.in_order(computer_rack) else "Your turn."


HELPERS: dict[str, Callable[..., Any]] = {
    "make_deck": _racko_deck,
    "shuffle": _mix,
    "get_top_card": _take,
    "add_card_to_discard": _lay,
    "check_racko": racko.in_order,
    "print_top_to_bottom": _print_rack,
    "deal_initial_hands": racko.deal,
    "find_and_replace": _swap,
    "does_user_begin": _user_is_first,
    "refill_deck": _recycle,
    "home_index": racko.home,
    "wins_with": _would_win,
    "card_value": _value,
    "table_score": queen.score,
    "make_queen_deck": _queen_deck,
    "deal_tables": queen.deal,
    "switch": _exchange,
    "pick_pile": _simple_pile,
    "wants_switch": _simple_switch,
    "play_turn": _simple_turn,
    "find_winners": queen.lowest,
    "worst_ahead": _worst,
    "Node": classes.Node,
    "link": classes.link,
    "Array": classes.Array,
    "Computer": classes.Computer,
    "Pile": classes.ListPile,
    "Rack": classes.ListRack,
    "computer_turn": _opponent,
    "make_card": _button,
    "make_rack_box": _column,
    "redraw_rack": _relabel,
    "end_turn": _answer,
}
