"""Poor moves in Racko."""

from collections.abc import Iterator

from cardtable.contests.contest import Sighting
from cardtable.games import racko
from cardtable.games.racko.bots import winning_index
from cardtable.games.racko.cards import SLOTS, Card, Rack, home

HABITS = {
    "missed_win": "passed up a winning card",
    "far_from_home": "put a card three or more slots from its home",
    "left_needed": "left a discard whose home held a badly placed card",
    "threw_needed": "threw away a drawn card whose home held a badly placed card",
    "same_home": "swapped a card that was at home for another with the same home",
    "was_in_order": "replaced a card that was already in order with its neighbours",
    "next_door": "passed up a card that would have filled a gap next door to its home",
}


def sightings(record: racko.Record, seat: int) -> Iterator[Sighting]:
    rack, top = record.start.racks[seat][:], record.start.discard[-1]
    for move in record.moves[:-1] if record.winner == seat else record.moves:
        if move.seat == seat:
            habit = _passed_up(rack, top, "left_needed") if move.pile == "draw" else ""
            if habit:
                yield habit, ""
            if move.place is None:
                habit = _passed_up(rack, move.card, "threw_needed")
            else:
                habit = _misplaced(rack, move.card, move.place)
                rack[move.place] = move.card
            if habit:
                yield habit, ""
        top = move.discarded


def _passed_up(rack: Rack, card: Card, needed: str) -> str:
    index = home(card)
    if winning_index(rack, card) is not None:
        return "missed_win"
    if abs(home(rack[index]) - index) >= 3:
        return needed
    beside = [other for other in (index - 1, index + 1) if 0 <= other < SLOTS]
    fills = any(abs(home(rack[other]) - other) >= 3 and _fits(rack, other, card) for other in beside)
    return "next_door" if fills else ""


def _misplaced(rack: Rack, card: Card, index: int) -> str:
    if winning_index(rack, card) is not None:
        return "missed_win"
    if abs(home(card) - index) >= 3:
        return "far_from_home"
    if home(rack[index]) == home(card) == index:
        return "same_home"
    return "was_in_order" if abs(home(rack[index]) - index) <= 1 and _fits(rack, index, rack[index]) else ""


def _fits(rack: Rack, index: int, card: Card) -> bool:
    return (index == 0 or rack[index - 1] < card) and (index == SLOTS - 1 or card < rack[index + 1])
