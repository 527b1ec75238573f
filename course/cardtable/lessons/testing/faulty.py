"""The faulty versions that students' tests have to catch, each with one of the mistakes that students make.

They are listed from the plainest to the best hidden, since a student is told of the first that got through.
"""

from itertools import pairwise
from typing import Any

from cardtable.lessons.testing.helpers import card_value, check_racko, find_and_replace, find_winners

Cards = list[int]


def numbers_stay_text(card: str) -> int | str:
    return card if card.isdigit() else card_value(card)


def usual_queen(card: str) -> int:
    return 12 if card == "Q" else card_value(card)


def ace_is_high(card: str) -> int:
    return 14 if card == "A" else card_value(card)


def king_follows_jack(card: str) -> int:
    return 12 if card == "K" else card_value(card)


def reads_one_character(card: str) -> int:
    return int(card[0]) if card.isdigit() else card_value(card)


def upside_down(rack: Cards) -> Any:
    return check_racko(rack[::-1])


def allows_no_gaps(rack: Cards) -> bool:
    return all(card + 1 == following for card, following in pairwise(rack))


def first_pair_decides(rack: Cards) -> Any:
    return check_racko(rack[:2])


def last_pair_decides(rack: Cards) -> Any:
    return check_racko(rack[-2:])


def stops_too_soon(rack: Cards) -> Any:
    return check_racko(rack[:-1])


def starts_too_late(rack: Cards) -> Any:
    return check_racko(rack[1:])


def steps_by_two(rack: Cards) -> bool:
    return all(rack[index] <= rack[index + 1] for index in range(0, len(rack) - 1, 2))


def sorts_what_it_checks(rack: Cards) -> bool:
    before = list(rack)
    rack.sort()
    return rack == before


def forgets_its_result(new_card: int, old_card: int, rack: Cards, discard: Cards) -> bool | None:
    return None if find_and_replace(new_card, old_card, rack, discard) else False


def removes_and_appends(new_card: int, old_card: int, rack: Cards, discard: Cards) -> bool:
    if old_card not in rack:
        return False
    rack.remove(old_card)
    rack.append(new_card)
    discard.append(old_card)
    return True


def never_discards(new_card: int, old_card: int, rack: Cards, discard: Cards) -> Any:
    return find_and_replace(new_card, old_card, rack, [])


def discards_underneath(new_card: int, old_card: int, rack: Cards, discard: Cards) -> bool:
    if not find_and_replace(new_card, old_card, rack, []):
        return False
    discard.insert(0, old_card)
    return True


def trusts_the_player(new_card: int, old_card: int, rack: Cards, discard: Cards) -> Any:
    rack.index(old_card)
    return find_and_replace(new_card, old_card, rack, discard)


def index_stays_zero(new_card: int, old_card: int, rack: Cards, discard: Cards) -> bool:
    if find_and_replace(new_card, old_card, rack, discard):
        return True
    rack[0] = new_card
    return False


def discards_too_early(new_card: int, old_card: int, rack: Cards, discard: Cards) -> Any:
    discard.append(old_card)
    return find_and_replace(new_card, old_card, rack, [])


def search_falls_short(new_card: int, old_card: int, rack: Cards, discard: Cards) -> Any:
    return old_card in rack[:-1] and find_and_replace(new_card, old_card, rack, discard)


def highest_wins(scores: list[int]) -> list[int]:
    return [index for index, score in enumerate(scores) if score == max(scores)]


def one_winner_only(scores: list[int]) -> Any:
    return find_winners(scores)[:1]


def only_two_players(scores: list[int]) -> Any:
    return find_winners(scores[:2])


def keeps_early_leaders(scores: list[int]) -> list[int]:
    return [index for index, score in enumerate(scores) if score == min(scores[: index + 1])]


def skips_the_last_player(scores: list[int]) -> list[int]:
    return [index for index, score in enumerate(scores[:-1]) if score == min(scores)]


def sorts_the_scores(scores: list[int]) -> Any:
    winners = find_winners(scores)
    scores.sort()
    return winners


CARD_VALUE = [numbers_stay_text, usual_queen, ace_is_high, king_follows_jack, reads_one_character]
CHECK_RACKO = [
    upside_down,
    allows_no_gaps,
    first_pair_decides,
    last_pair_decides,
    stops_too_soon,
    starts_too_late,
    steps_by_two,
    sorts_what_it_checks,
]
FIND_AND_REPLACE = [
    forgets_its_result,
    removes_and_appends,
    never_discards,
    discards_underneath,
    trusts_the_player,
    index_stays_zero,
    discards_too_early,
    search_falls_short,
]
FIND_WINNERS = [
    highest_wins,
    one_winner_only,
    only_two_players,
    keeps_early_leaders,
    skips_the_last_player,
    sorts_the_scores,
]
