"""The kit's working versions of this lesson's functions, for the exercises and the lessons that build on them."""

from cardtable.bench.history import Helpers
from cardtable.games.racko.cards import home, in_order


def _would_win(rack: list[int], index: int, card: int) -> bool:
    pretend = list(rack)
    pretend[index] = card
    return in_order(pretend)


GIVEN: Helpers = {"check_racko": in_order}
STAND_INS: Helpers = {"home_index": home, "wins_with": _would_win}
