"""The kit's working versions of this lesson's functions, for the exercises and the lessons that build on them."""

import random

from cardtable.bench.history import Helpers
from cardtable.games.racko.cards import USER, first_seat, recycle
from cardtable.lessons.racko_lists import helpers as lists


def _user_is_first(deck: list[int]) -> bool:
    return first_seat(deck) == USER


def _recycle(deck: list[int], discard: list[int]) -> None:
    recycle(deck, discard, random.shuffle)


GIVEN: Helpers = lists.STAND_INS
STAND_INS: Helpers = {"does_user_begin": _user_is_first, "refill_deck": _recycle}
