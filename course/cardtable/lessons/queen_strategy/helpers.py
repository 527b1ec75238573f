"""The kit's working versions of this lesson's functions, for the exercises and the lessons that build on them."""

from cardtable.bench.history import Helpers
from cardtable.lessons.queen_game import helpers as game


def _worst(known: list[int], position: int) -> int:
    return max(known[position - 1 :])


GIVEN: Helpers = {"card_value": game.STAND_INS["card_value"]}
STAND_INS: Helpers = {"worst_ahead": _worst}
