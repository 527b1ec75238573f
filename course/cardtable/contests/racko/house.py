"""Racko under a house rule. What is said here of a move holds whatever the test for a win is."""

from collections.abc import Iterator, Sequence

from cardtable.checks.exercise import Bars
from cardtable.contests.blunders import costliest
from cardtable.contests.contest import Sighting
from cardtable.contests.racko.contest import RackoContest
from cardtable.contests.racko.costs import deed, placing
from cardtable.contests.verdict import Blunder
from cardtable.games.racko import Move, Record, Rules, house_bots, house_rules
from cardtable.games.racko.cards import Card, Rack
from cardtable.games.racko.house_bots import Homebody, Weigher, winning_index, with_card

LONG_WAIT = 12  # turns
A_WIN, ALL_THE_EFFORT = 100, 5  # as costs. They only rank the moves, and are never shown

HABITS = {
    "missed_win": "passed up a winning card",
    "undid": "replaced a card just one turn after putting it in",
    "waited": f"went {LONG_WAIT} turns without changing your rack",
}

Turn = tuple[int, Move, Rack, Card]  # its index in the record, the move, and the rack and the top discard before it


class HouseRacko(RackoContest):
    habits = HABITS
    blameless = "No single move stands out."

    def sightings(self, record: Record, seat: int) -> Iterator[Sighting]:
        last_place, waited = None, 0
        for _, move, rack, top in _turns(record, seat):
            if _missed_win(self.rules, move, rack, top):
                yield "missed_win", ""
            if move.place is not None and move.place == last_place:
                yield "undid", ""
            last_place = move.place
            waited = waited + 1 if move.place is None else 0
            if waited == LONG_WAIT:
                yield "waited", ""

    def blunders(self, record: Record, seat: int) -> list[Blunder]:
        found = []
        for number, move, rack, top in _turns(record, seat):
            words = _missed_win(self.rules, move, rack, top)
            if words:
                found.append(Blunder(A_WIN - number / len(record.moves), number, words))
        champion = self.ladder[-1]()
        if isinstance(champion, Weigher):
            found += _disagreements(champion, record, seat)
        return costliest(found)


def _turns(record: Record, seat: int) -> Iterator[Turn]:
    """The player's, but for one that won."""
    rack, top = record.start.racks[seat], record.start.discard[-1]
    for number, move in enumerate(record.moves[:-1] if record.winner == seat else record.moves):
        if move.seat == seat:
            yield number, move, rack, top
            if move.place is not None:
                rack = with_card(rack, move.place, move.card)
        top = move.discarded


def _missed_win(rules: Rules, move: Move, rack: Rack, top: Card) -> str:
    for card in dict.fromkeys([move.card, top]):
        index = winning_index(rules, rack, card)
        if index is not None:
            did = deed(move) if card == move.card else f"left the {card} on the discard pile"
            return f"You {did}. In slot {index + 1} (index {index}) it would have won."
    return ""


def _disagreements(champion: Weigher, record: Record, seat: int) -> Iterator[Blunder]:
    for number, move, rack, top in _turns(record, seat):
        pile = champion.pick_pile(rack, top)
        if champion.is_stuck():
            return
        card, did = move.card, deed(move)
        if pile == "discard" and move.pile == "draw":
            card, did = top, f"left the {top} on the discard pile"
        index = champion.index_for(rack, card)
        if index is None and move.pile == "discard":
            advice = "try the deck"
        else:
            advice = placing(rack, card, index, wins=False)
        yours = rack if move.place is None else with_card(rack, move.place, move.card)
        its = rack if index is None else with_card(rack, index, card)
        lost = champion.effort(yours) - champion.effort(its)
        if lost > 0:
            share = min(lost / max(champion.effort(rack), 1), 1)
            yield Blunder(ALL_THE_EFFORT * share, number, f"You {did}. Champion would {advice}.")
        champion.pick_index(rack, move.card)


def house_racko(rules: Rules, bars: Bars, example: Sequence[Card] | None) -> HouseRacko:
    """For an instructor's rule. The bots know its test for a win, and aim at the shape of the `example`."""
    knows = {"rules": rules, "homes": house_bots.homes_like(example) if example else house_bots.RISING}
    novice = type("Novice", (Homebody,), knows | {"name": "Novice", "takes_discards": False})
    rival = type("Rival", (Homebody,), knows | {"name": "Rival"})
    return HouseRacko(rules, (novice, rival), rival, bars, is_measured=False)


RUN = HouseRacko(
    house_rules.RUN,
    (house_bots.RunNovice, house_bots.RunApprentice, house_bots.RunRival, house_bots.RunChampion),
    house_bots.RunRival,
    bars={"tiers": {210: 1.0, 175: 0.8, 140: 0.6, 50: 0.25}},
)
PEAK = HouseRacko(
    house_rules.PEAK,
    (
        house_bots.PeakNovice,
        house_bots.PeakApprentice,
        house_bots.PeakRival,
        house_bots.PeakExpert,
        house_bots.PeakChampion,
    ),
    house_bots.PeakRival,
    bars={"tiers": {315: 1.0, 265: 0.8, 170: 0.6, 20: 0.25}},
)
