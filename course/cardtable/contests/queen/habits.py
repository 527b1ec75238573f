"""Poor moves in Worthless Queen."""

from collections.abc import Iterator

from cardtable.contests.contest import Sighting
from cardtable.games import queen
from cardtable.games.queen.cards import PLACES, VALUES, push

HABITS = {
    "threw_queen": "threw away a Queen",
    "kept_worse": "ended a turn with a worse card still ahead",
    "traded_down": "pushed out a card that you had seen, for a worse one,",
    "left_low": "left a very low card on the discard pile, although you needed it,",
    "took_in_vain": "took a discard and gained nothing by it",
    "took_high": "took a discard worth 6 or more",
    "never_looked": "were left with an unseen card at the end",
}
NAMES = {"A": "an Ace", "8": "an 8", "J": "a Jack", "Q": "a Queen", "K": "a King"}


def named(card: str) -> str:
    return NAMES.get(card, f"a {card}")


def sightings(record: queen.Record, seat: int) -> Iterator[Sighting]:
    table, top = record.start.tables[seat][:], record.start.discard[-1]
    seen = 0  # switches go from the left, so the cards that a player has seen are the first so many
    for move in record.moves:
        if move.seat == seat:
            yield from _in_a_turn(table[:seen], top, move)
            push(table, move.card, move.switches)
            seen = max(seen, move.switches)
        top = move.discarded
    if seen < PLACES:
        yield "never_looked", ""


def _in_a_turn(known: list[str], top: str, move: queen.Move) -> Iterator[Sighting]:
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
