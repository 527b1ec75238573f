"""The rack, which has to stay in its array."""

from collections.abc import Iterator
from itertools import chain

from cardtable.checks.lines import Lines, try_lines
from cardtable.checks.trial import Trial
from cardtable.contests.racko.cases import JUMBLED, ORDERED, near_wins, random_racks
from cardtable.games.racko.cards import SLOTS, Card, in_order
from cardtable.lessons.racko_classes.exercises import rack_add, rack_has_racko, rack_replace


def on_a_rack(trial: Trial, cards: list[Card | None] | list[Card], call: str) -> Lines:
    lines = try_lines(trial, f"rack = Rack({cards})", call, "rack.slots", "type(rack.slots) is Array")
    if lines.after["type(rack.slots) is Array"] is not True:
        raise lines.mistake("replaces_the_array", ("Your rack.slots", "is not an Array"))
    return lines


def expect_added(trial: Trial, held: int) -> None:
    empty: list[Card | None] = [None] * (SLOTS - held)
    cards = JUMBLED[SLOTS - held :]
    call = on_a_rack(trial, [*empty, *cards], "rack.add(5)")
    slots = call.after["rack.slots"]
    call.expect(
        "rack.slots",
        [*empty[1:], 5, *cards],
        fills_every_slot=slots.count(5) > 1,
        fills_from_slot_one=slots[:1] == [5],
        overwrites=slots.count(None) == len(empty) and 5 in slots,
        stops_short=held == SLOTS - 1 and not call.changed("rack.slots"),
    )


@rack_add.part()
def fills_from_the_top(trial: Trial) -> None:
    """The card should go into the empty slot with the highest index."""
    for held in (2, 0, 1, 5, 8, 3, 4, 6, 7):
        expect_added(trial, held)


@rack_add.part()
def fills_the_last_gap(trial: Trial) -> None:
    """The tenth card should go to index 0."""
    expect_added(trial, SLOTS - 1)


def replacements(trial: Trial) -> Iterator[tuple[int, Lines]]:
    return (
        (index, on_a_rack(trial, JUMBLED, f"rack.replace({index}, 5)")) for index in (2, 0, 9, 5, 1, 3, 4, 6, 7, 8)
    )


@rack_replace.part()
def puts_the_card_in(trial: Trial) -> None:
    """The card should take the place of the one at that index."""
    for index, call in replacements(trial):
        slots = call.after["rack.slots"]
        call.expect(
            "rack.slots",
            [*JUMBLED[:index], 5, *JUMBLED[index + 1 :]],
            slot_for_index=5 in slots and slots.index(5) != index,
        )


@rack_replace.part()
def hands_the_old_card_back(trial: Trial) -> None:
    """It should return the card that was there."""
    for index, call in replacements(trial):
        call.expect_result(JUMBLED[index], reads_too_late=call.result == 5)


@rack_has_racko.part()
def knows_a_win(trial: Trial) -> None:
    """It should return True if the cards go up from index 0 to index 9, and False if not. No card may move."""
    swapped = [[*ORDERED[:at], ORDERED[at + 1], ORDERED[at], *ORDERED[at + 2 :]] for at in range(SLOTS - 1)]
    racks = [ORDERED, ORDERED[::-1], *swapped]
    calls = [on_a_rack(trial, rack, "rack.has_racko()") for rack in racks]
    results = [call.result for call in calls]
    for rack, call in zip(racks, calls, strict=True):
        call.expect_result(
            in_order(rack),
            upside_down=results[:2] == [False, True],
            misses_a_pair=results[:2] == [True, False] and call.result is True,
        )
        call.expect_unchanged("rack.slots")
    for rack in chain(near_wins(trial), random_racks(trial, 5)):
        on_a_rack(trial, rack, "rack.has_racko()").expect_result(in_order(rack))
