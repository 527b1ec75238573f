"""The kit's working versions of this lesson's functions, for the exercises and the lessons that build on them."""

import random
from typing import Any

from cardtable.bench.history import Helpers
from cardtable.games.racko.cards import in_order, recycle
from cardtable.lessons.racko_classes.helpers import Computer
from cardtable.lessons.racko_game import helpers as game


def _opponent(rack: list[int], deck: list[int], discard: list[int]) -> None:
    bot = Computer()
    card = (deck if bot.pick_pile(rack, discard[-1]) == "draw" else discard).pop()
    index = bot.pick_index(rack, card)
    if index is not None:
        rack[index], card = card, rack[index]
    discard.append(card)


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
    if in_order(rack):
        return "You win!"
    recycle(deck, discard, random.shuffle)
    _opponent(computer_rack, deck, discard)
    recycle(deck, discard, random.shuffle)
    return "The computer wins." if in_order(computer_rack) else "Your turn."


_RACKO = {**game.GIVEN, **game.STAND_INS, "computer_turn": _opponent}
_NAMES = """
    make_deck shuffle deal_initial_hands get_top_card add_card_to_discard find_and_replace check_racko refill_deck
    computer_turn
"""
GIVEN: Helpers = {name: _RACKO[name] for name in _NAMES.split()}
STAND_INS: Helpers = {"make_card": _button, "make_rack_box": _column, "redraw_rack": _relabel, "end_turn": _answer}
