"""Why do I lose? Poor moves that come up again and again, named in the game's own terms."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from cardtable.contests.contests import Played
from cardtable.contests.ladder import champion_rate
from cardtable.games import queen, racko
from cardtable.games.queen.cards import PLACES, VALUES, push
from cardtable.games.racko.bots import winning_index
from cardtable.games.racko.cards import SLOTS, Card, Rack, home

MOST_HABITS = 4

# What the player did, the most telling first.
HABITS = {
    "missed_win": "passed up a winning card",
    "far_from_home": "put a card three or more slots from its home",
    "left_needed": "left a discard whose home held a badly placed card",
    "threw_needed": "threw away a drawn card whose home held a badly placed card",
    "same_home": "swapped a card that was at home for another with the same home",
    "was_in_order": "replaced a card that was already in order with its neighbours",
    "next_door": "passed up a card that would have filled a gap next door to its home",
    "threw_queen": "threw away a Queen",
    "kept_worse": "ended a turn with a worse card still ahead",
    "traded_down": "pushed out a card that you had seen, for a worse one,",
    "left_low": "left a very low card on the discard pile, although you needed it,",
    "took_in_vain": "took a discard and gained nothing by it",
    "took_high": "took a discard worth 6 or more",
    "never_looked": "were left with an unseen card at the end",
}
NAMES = {"A": "an Ace", "8": "an 8", "J": "a Jack", "Q": "a Queen", "K": "a King"}

Sighting = tuple[str, str]  # a habit, and perhaps the cards that it was about


def named(card: str) -> str:
    return NAMES.get(card, f"a {card}")


def habits_in_words(game: str, games: Sequence[Played]) -> list[str]:
    """No rule of thumb is always right, so a habit is named only if it is twice as common as in the champion."""
    counts, sentences = count_habits(games), []
    for habit, words in HABITS.items():
        details = counts.get(habit, Counter())
        if details.total() > 2 * champion_rate(game, habit) * len(games):
            ((detail, count),) = details.most_common(1)
            example = f" Most often you {detail} ({_times(count)})." if detail else ""
            sentences.append(f"You {words} {_times(details.total())}.{example}")
    return sentences[:MOST_HABITS]


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def count_habits(games: Iterable[Played]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for record, seat in games:
        for habit, detail in _racko(record, seat) if isinstance(record, racko.Record) else _queen(record, seat):
            counts[habit][detail] += 1
    return counts


def _racko(record: racko.Record, seat: int) -> Iterator[Sighting]:
    rack, top = record.start.racks[seat][:], record.start.discard[-1]
    for move in record.moves[:-1] if record.winner == seat else record.moves:
        if move.seat == seat:
            if move.pile == "draw" and (habit := _passed_up(rack, top, "left_needed")):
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


def _queen(record: queen.Record, seat: int) -> Iterator[Sighting]:
    table, top = record.start.tables[seat][:], record.start.discard[-1]
    seen = 0  # switches go from the left, so the cards that a player has seen are the first so many
    for move in record.moves:
        if move.seat == seat:
            yield from _queen_turn(table[:seen], top, move)
            push(table, move.card, move.switches)
            seen = max(seen, move.switches)
        top = move.discarded
    if seen < PLACES:
        yield "never_looked", ""


def _queen_turn(known: list[str], top: str, move: queen.Move) -> Iterator[Sighting]:
    """Only what the player could have known is held against them."""
    card, out = move.card, move.discarded
    blind = move.switches == PLACES > len(known)  # the last card has to go, whatever it turns out to be
    if move.pile == "draw":
        if VALUES[top] <= 2 and (len(known) < PLACES or any(VALUES[own] > VALUES[top] + 2 for own in known)):
            yield "left_low", f"left {named(top)}"
    elif VALUES[out] <= VALUES[card] and move.switches <= len(known):
        yield "took_in_vain", ""
    elif VALUES[card] >= 6:
        yield "took_high", f"took {named(card)}"
    if out == "Q" and not blind:
        yield "threw_queen", ""
    worst = max(known[move.switches :], key=VALUES.__getitem__, default=out)
    if VALUES[worst] > VALUES[out]:
        yield "kept_worse", f"kept {named(worst)} while holding {named(out)}"
    if 0 < move.switches <= len(known) and VALUES[out] < VALUES[card]:
        yield "traded_down", f"gave up {named(out)} for {named(card)}"
