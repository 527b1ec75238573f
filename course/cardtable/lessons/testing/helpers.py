"""What the setup cell gives, and the kit's working versions of the parts of the broken game."""

from cardtable.bench.history import Helpers
from cardtable.games.queen.cards import VALUES
from cardtable.lessons.queen_game.helpers import STAND_INS as QUEEN
from cardtable.lessons.racko_lists.helpers import STAND_INS as RACKO

card_value = QUEEN["card_value"]
check_racko = RACKO["check_racko"]
find_and_replace = RACKO["find_and_replace"]
find_winners = QUEEN["find_winners"]


def _two_piles(deck: list[str]) -> list[list[str]]:
    dealt = deck[::-1]
    deck.clear()
    return [dealt[0::2], dealt[1::2]]


def _lower(first: str, second: str) -> int | None:
    if VALUES[first] == VALUES[second]:
        return None
    return 0 if VALUES[first] < VALUES[second] else 1


GIVEN: Helpers = {
    "card_value": card_value,
    "check_racko": check_racko,
    "get_top_card": RACKO["get_top_card"],
    "find_and_replace": find_and_replace,
    "find_winners": find_winners,
}
STAND_INS: Helpers = {"deal_piles": _two_piles, "round_winner": _lower}
