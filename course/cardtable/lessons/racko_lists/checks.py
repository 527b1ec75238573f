"""Lesson 01: the pieces of Racko."""

import re
from collections.abc import Iterator
from itertools import chain

from cardtable.bench.plain import Plain
from cardtable.checks.call import Call, first_true, same_cards
from cardtable.checks.cases import draws
from cardtable.checks.exercise import Lesson
from cardtable.checks.mistake import literal
from cardtable.checks.trial import Trial
from cardtable.contests.racko.cases import DECK, JUMBLED, ORDERED, near_wins, random_racks
from cardtable.games.racko.cards import CARDS, SLOTS, deal
from cardtable.lessons.racko_lists.helpers import STAND_INS

lesson = Lesson.in_package(__package__, "01-racko-lists", stand_ins=STAND_INS)

make_deck = lesson.exercise("make_deck()")


@make_deck.part()
def holds_every_card(trial: Trial) -> None:
    """The deck should be a list of the numbers 1 to 60, in order."""
    call = trial.call()
    deck = call.result
    call.expect_result(
        DECK,
        starts_at_zero=deck in ([0, *DECK], [0, *DECK[:-1]]),
        stops_at_59=deck == DECK[:-1],
        not_a_list=isinstance(deck, dict),
        list_in_a_list=isinstance(deck, list) and deck and isinstance(deck[0], list),
        holds_a_range=literal(deck).startswith("[range("),
        shuffles=isinstance(deck, list) and same_cards(deck, DECK),
    )


@make_deck.part()
def is_new_each_time(trial: Trial) -> None:
    """Each call should make a new list."""
    trial.call()
    call = trial.call()
    if call.seen["shared"] or call.result != DECK:
        name = "same_list" if call.seen["shared"] else "grows"
        raise call.mistake(name, ("Called twice", "the second call did not give a new deck of 60"))


get_top_card = lesson.exercise("get_top_card(pile)")


def piles(trial: Trial) -> Iterator[list[int]]:
    yield from ([8, 40, 23], [1, 2, 3], [7], [60, 1], DECK, DECK[::-1])
    yield from (rng.sample(CARDS, rng.randint(1, 40)) for rng in draws(trial, 10))


@get_top_card.part()
def returns_the_top(trial: Trial) -> None:
    """The top card, which is the last in the list, should be returned."""
    for pile in piles(trial):
        call = trial.call(pile)
        call.expect_result(
            pile[-1], takes_the_bottom=call.result == pile[0], returns_a_list=isinstance(call.result, list)
        )


@get_top_card.part()
def removes_the_top(trial: Trial) -> None:
    """The top card should leave the pile, and the others should stay."""
    for pile in piles(trial):
        call = trial.call(pile)
        call.expect(
            "pile",
            pile[:-1],
            leaves_the_card=not call.changed("pile"),
            takes_two=call.after["pile"] == pile[:-2],
        )


add_card_to_discard = lesson.exercise("add_card_to_discard(card, discard)")


@add_card_to_discard.part()
def lands_on_top(trial: Trial) -> None:
    """The card should end up on top of the discard pile, which is the end of the list."""
    for card, *discard in chain([[3, 40, 41], [12], [60, 1], [1, 60], DECK], random_racks(trial)):
        call = trial.call(card, discard)
        after = call.after["discard"]
        call.expect(
            "discard",
            [*discard, card],
            puts_it_underneath=after == [card, *discard],
            list_in_a_list=after == [*discard, [card]],
            overwrites_the_top=after == [*discard[:-1], card],
            rebinds=after == discard and call.result != [*discard, card],
        )


shuffle = lesson.exercise("shuffle(cards)")


@shuffle.part()
def mixes_in_place(trial: Trial) -> None:
    """The list that is passed in should end up with the same cards in a new order."""
    for cards in (DECK[:12], DECK, DECK[20:40]):
        call = trial.call(cards)
        if not same_cards(call.after["cards"], cards):
            call.reject("cards", "the same cards, mixed", loses_cards=True)
        if not call.changed("cards"):
            call.reject(
                "cards", "the same cards, mixed", returns_instead=isinstance(call.result, list), rebinds=True
            )


@shuffle.part()
def reaches_every_order(trial: Trial) -> None:
    """Any order should be able to come up."""
    calls = [trial.call([1, 2, 3]) for _ in range(200)]
    orders = sorted({literal(call.after["cards"]) for call in calls})
    if len(orders) != 6:
        facts = ("Expected", "all 6 orders in 200 shuffles"), ("Your orders", "  ".join(orders[:8]))
        raise calls[0].mistake("not_random", *facts)


print_top_to_bottom = lesson.exercise("print_top_to_bottom(rack)")


def numbers_by_line(printed: str) -> list[list[int]]:
    return [[int(digits) for digits in re.findall(r"\d{1,9}", line)] for line in printed.splitlines()]


@print_top_to_bottom.part()
def prints_slot_ten_first(trial: Trial) -> None:
    """Each card should be printed on a line of its own, starting with slot 10."""
    unlike_labels = [card for card in CARDS if card > SLOTS + 1 and card % 5]  # slots may be 1 to 10, or 5 to 50
    others = (rng.sample(unlike_labels, SLOTS) for rng in draws(trial, 5))
    for rack in chain([[22, 19, 47, 13, 58, 16, 34, 52, 28, 41]], others):
        call = trial.call(rack)
        numbers = numbers_by_line(call.printed)
        lines = [cards for line in numbers if (cards := [number for number in line if number in rack])]
        cards = [card for line in lines for card in line]
        if lines != [[card] for card in reversed(rack)]:
            suspects = {
                "returns_instead": not cards and call.result is not None,
                "prints_nothing": not call.printed.strip(),
                "prints_places": not cards and len({number for line in numbers for number in line}) >= SLOTS - 1,
                "prints_no_cards": not cards,
                "one_line": any(len(line) > 1 for line in lines),
                "slot_one_first": cards == rack,
                "sorts": cards in (sorted(rack), sorted(rack, reverse=True)),
                "misses_a_card": len(set(cards)) < SLOTS,
                "repeats_a_card": len(cards) > SLOTS,
            }
            expected = "\n".join(map(str, reversed(rack)))
            printed = "\n".join(call.printed.splitlines()[:12]) or "(nothing)"
            raise call.mistake(first_true(suspects), ("Expected", expected), ("You printed", printed))


@print_top_to_bottom.part()
def printing_moves_nothing(trial: Trial) -> str | None:
    """Printing a rack should not change it."""
    call = trial.call(JUMBLED)
    call.expect_unchanged("rack", reverses=call.after["rack"] == JUMBLED[::-1])
    labels = [line[0] for line in numbers_by_line(call.printed) if len(line) == 2]
    if len(labels) == SLOTS and labels == sorted(labels):
        return "One remark, which costs nothing: your labels go up, but the first card printed is in slot 10."
    if re.search(r"\b0\b", call.printed):
        return "One remark, which costs nothing: your labels count from 0, but a player's slots are 1 to 10."
    return None


check_racko = lesson.exercise("check_racko(rack)")


@check_racko.part()
def knows_up_from_down(trial: Trial) -> None:
    """A rack has won when its cards go up from index 0 to index 9."""
    up, down = trial.call(ORDERED), trial.call(ORDERED[::-1])
    sorts = down.after["rack"] == ORDERED
    up.expect_result(
        True,
        upside_down=up.result is False and down.result is True,
        wants_no_gaps=up.result is False and trial.call(DECK[:SLOTS]).result is True,
    )
    down.expect_result(False, sorts_the_rack=sorts)


@check_racko.part(2)
def looks_at_every_pair(trial: Trial) -> None:
    """One card out of order, anywhere in the rack, means that it has not won."""
    racks = [[*ORDERED[:i], ORDERED[i + 1], ORDERED[i], *ORDERED[i + 2 :]] for i in range(SLOTS - 1)]
    calls = [trial.call(rack) for rack in racks]
    missed = [index for index, call in enumerate(calls) if call.result is True]
    for call in calls:
        call.expect_result(
            False,
            misses_every_pair=len(missed) == len(calls),
            first_pair_decides=missed == list(range(1, SLOTS - 1)),
            last_pair_decides=missed == list(range(SLOTS - 2)),
            misses_a_pair=call.result is True,
        )
    for rack in chain(near_wins(trial), random_racks(trial)):
        trial.call(rack).expect_result(rack == sorted(rack))


@check_racko.part()
def checking_moves_nothing(trial: Trial) -> None:
    """Checking a rack should not change it."""
    for rack in (JUMBLED, ORDERED):
        call = trial.call(rack)
        call.expect_unchanged("rack", sorts_the_rack=call.after["rack"] == ORDERED)


deal_initial_hands = lesson.exercise("deal_initial_hands(deck)")


def dealt_racks(call: Call) -> tuple[Plain, Plain]:
    racks = call.result.get("items", []) if isinstance(call.result, dict) else call.result
    if not (isinstance(racks, list) and len(racks) == 2 and all(isinstance(r, list) for r in racks)):
        call.reject_result("two lists: (computer_rack, user_rack)", not_two_racks=racks is not None)
    return racks[0], racks[1]


@deal_initial_hands.part()
def deals_ten_each(trial: Trial) -> None:
    """Twenty cards should move out of the deck and into two racks of ten."""
    call = trial.call(DECK)
    computer, user = dealt_racks(call)
    if call.seen["shared"] or len(computer) != SLOTS or len(user) != SLOTS:
        call.reject_result(
            "two racks of 10 cards",
            same_list=call.seen["shared"],
            not_ten=True,
        )
    if computer == user and computer.count(computer[0]) == 1:
        call.reject_result("two racks of different cards", same_cards_twice=True)
    if len(call.after["deck"]) == 40 and not same_cards(computer + user + call.after["deck"], DECK):
        call.reject_result("the 20 cards that left the deck", not_the_dealt_cards=True)
    if len(call.after["deck"]) != 40:
        call.reject("deck", "the 40 cards that were not dealt", leaves_the_cards=len(call.after["deck"]) == 60)


@deal_initial_hands.part()
def deals_in_turn(trial: Trial) -> None:
    """Cards are dealt from the top, in turn, the computer first. Each rack fills from slot 10 down."""
    for deck in chain([DECK], (rng.sample(CARDS, len(CARDS)) for rng in draws(trial, 3))):
        rest = deck[:]
        expected = deal(rest)
        call = trial.call(deck)
        computer, user = call.result = dealt_racks(call)
        left = call.after["deck"]
        call.expect_result(
            expected,
            shuffles=left != [card for card in deck if card in left] and len(left) == len(rest),
            deals_from_the_bottom=left == deck[20:],
            skips_cards=left != rest,
            ten_at_a_time=same_cards(computer, deck[-10:]) or same_cards(user, deck[-10:]),
            swaps_the_racks=same_cards(user, expected[0]),
            fills_from_slot_one=(computer[::-1], user[::-1]) == expected,
            out_of_order=same_cards(computer, expected[0]),
        )
        call.expect("deck", rest)


find_and_replace = lesson.exercise("find_and_replace(new_card, old_card, rack, discard)")


def replacements(trial: Trial) -> Iterator[Call]:
    for old in (15, 3, 58):
        yield trial.call(50, old, ORDERED, [40, 42])
    for number, rng in enumerate(draws(trial, 30)):
        new, *cards = rng.sample(CARDS, 11 + number % 3)
        yield trial.call(new, cards[number % SLOTS], cards[:SLOTS], cards[SLOTS:])


def absences(trial: Trial) -> Iterator[Call]:
    return (trial.call(50, old, ORDERED, [40, 42]) for old in (99, 40, 5, 50, 0, 1, 60))


@find_and_replace.part()
def takes_its_place(trial: Trial) -> None:
    """The new card should take the old card's place in the rack."""
    for call in replacements(trial):
        new, old, rack, _ = call.before.values()
        index, after = rack.index(old), call.after["rack"]
        expected = [new if card == old else card for card in rack]
        call.expect(
            "rack",
            expected,
            only_the_first=after == rack and index and trial.call(new, rack[0], rack, []).changed("rack"),
            rebinds=after == rack and call.result != expected,
            moves_other_cards=same_cards(after, expected) or len(after) != SLOTS,
            slot_for_index=new in after and abs(after.index(new) - index) == 1,
        )


@find_and_replace.part()
def discards_the_old_card(trial: Trial) -> None:
    """The old card should go on top of the discard pile."""
    for call in replacements(trial):
        new, old, _, discard = call.before.values()
        after = call.after["discard"]
        call.expect(
            "discard",
            [*discard, old],
            not_discarded=after == discard,
            puts_it_underneath=after == [old, *discard],
            discards_the_new_card=after == [*discard, new],
        )


@find_and_replace.part()
def leaves_all_alone(trial: Trial) -> None:
    """When the old card is not in the rack, nothing should change."""
    for call in absences(trial):
        rack = call.after["rack"]
        call.expect_unchanged("rack", overwrites_index_zero=rack[:1] == [50], overwrites_the_last=rack[-1:] == [50])
        call.expect_unchanged("discard", discards_an_absent_card=True)


@find_and_replace.part()
def says_what_happened(trial: Trial) -> None:
    """The result should be True if a card was replaced, and False if not."""
    for call in replacements(trial):
        call.expect_result(True)
    for call in absences(trial):
        call.expect_result(False)
