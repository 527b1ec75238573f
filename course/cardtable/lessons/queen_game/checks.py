"""Lesson 04: a whole game of Worthless Queen."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, product

from cardtable.bench.plain import Plain
from cardtable.checks.call import Call, same_cards
from cardtable.checks.cases import draws
from cardtable.checks.exercise import Lesson
from cardtable.checks.lines import blaming
from cardtable.checks.mistake import Mistake, literal
from cardtable.checks.trial import Trial
from cardtable.games.queen import play
from cardtable.games.queen.cards import CARDS, PLACES, PLAYERS, VALUES, Card, Table, deal, lowest, score
from cardtable.games.queen.game import shuffled_deck
from cardtable.games.queen.record import Position
from cardtable.lessons.queen_game.helpers import GIVEN, STAND_INS

lesson = Lesson.in_package(__package__, "04-queen-game", GIVEN, STAND_INS)

card_value = lesson.exercise("card_value(card)")


@card_value.part()
def reads_the_numbers(trial: Trial) -> None:
    """A number card is worth its number."""
    for card in ("7", "2", "3", "4", "5", "6", "8", "9", "10"):
        call = trial.call(card)
        call.expect_result(
            VALUES[card],
            first_character=card == "10" and call.result == 1,
            always_true=call.result in (0, 1, 11, 13) and card == "7",
            compares_text=card == "10" and call.result != card,
        )


@card_value.part()
def knows_the_letters(trial: Trial) -> None:
    """An Ace is worth 1, a Jack 11, a Queen 0 and a King 13."""
    for card in "AJQK":
        call = trial.call(card)
        call.expect_result(VALUES[card], queen_is_worthless=card == "Q" and call.result == 12)


table_score = lesson.exercise("table_score(table)")


@table_score.part()
def adds_up(trial: Trial) -> None:
    """A table's score is the sum of its four cards' values."""
    tables = [["5", "2", "A", "K"], ["Q", "3", "2", "A"], ["10", "10", "J", "Q"], *([card] * 4 for card in VALUES)]
    for table in chain(tables, (rng.sample(CARDS, PLACES) for rng in draws(trial, 30))):
        call = trial.call(table)
        call.expect_result(
            score(table),
            keeps_the_first=call.result == VALUES[table[0]],
            keeps_the_last=call.result == VALUES[table[-1]],
            misses_a_card=call.result in (score(table[1:]), score(table[:-1])),
        )
        call.expect_unchanged("table")


make_queen_deck = lesson.exercise("make_queen_deck()")


@make_queen_deck.part()
def holds_four_of_each(trial: Trial) -> None:
    """The deck should hold 52 strings, four of each kind, in any order."""
    call = trial.call()
    deck = call.result if isinstance(call.result, list) else []
    if not same_cards(deck, CARDS):
        call.reject_result(
            '52 cards: four each of "A", "2" to "10", "J", "Q" and "K"',
            list_in_a_list=any(isinstance(card, list) for card in deck),
            numbers=any(isinstance(card, int) for card in deck),
            one_of_each=same_cards(deck, list(VALUES)),
            joins_the_cards="AAAA" in deck,
            splits_the_ten="0" in deck,
            wrong_count=deck and len(deck) != len(CARDS),
        )


@make_queen_deck.part()
def is_new_each_time(trial: Trial) -> None:
    """Each call should make a new list."""
    trial.call()
    call = trial.call()
    if call.seen["shared"] or not isinstance(call.result, list) or not same_cards(call.result, CARDS):
        raise call.mistake("same_list", ("Called twice", "the second call did not give a new deck of 52"))


deal_tables = lesson.exercise("deal_tables(deck, players)")


def deals(trial: Trial) -> Iterator[Call]:
    yield trial.call(["K", "Q", "8", "7", "6", "5", "4", "3", "2", "A"], 2)
    for number, rng in enumerate(draws(trial, 8)):
        yield trial.call(rng.sample(CARDS, len(CARDS)), PLAYERS[number % len(PLAYERS)])


@deal_tables.part()
def deals_four_each(trial: Trial) -> None:
    """Four cards should move out of the deck to each player's table."""
    for call in deals(trial):
        deck, players = call.before.values()
        tables = call.result if isinstance(call.result, list) else []
        if [isinstance(table, list) and len(table) for table in tables] != [PLACES] * players:
            call.reject_result(
                f"a list of {players} lists, with 4 cards in each",
                same_list=call.seen["shared"],
                wrong_shape=tables,
            )
        if call.seen["shared"] or not {*map(literal, tables[0])} <= {*map(literal, deck)}:
            call.reject_result("tables of cards from the deck", same_list=call.seen["shared"])
        rest, left = deck[: -PLACES * players], call.after["deck"]
        too_few = len(left) > len(rest)
        call.expect("deck", rest, leaves_the_cards=left == deck, takes_too_few=too_few, not_the_top=True)
        if not same_cards([card for table in tables for card in table], deck[-PLACES * players :]):
            call.reject_result("the cards that left the deck", same_list=call.seen["shared"])


@deal_tables.part()
def deals_in_turn(trial: Trial) -> None:
    """Cards are dealt one at a time, round the players. Each table fills from the left."""
    for call in deals(trial):
        deck, players = call.before.values()
        expected = deal(deck[:], players)
        call.expect_result(
            expected,
            fills_from_the_right=call.result == [table[::-1] for table in expected],
            four_at_a_time=isinstance(call.result, list) and deck[::-1][:PLACES] in call.result,
        )


switch = lesson.exercise("switch(table, position, hand)")


def switches(trial: Trial) -> Iterator[Call]:
    tables = [["2", "A", "K", "Q"], ["7", "2", "7", "K"], ["10", "5", "10", "10"]]
    for table in chain(tables, (rng.sample(CARDS, PLACES) for rng in draws(trial, 0))):
        yield from (trial.call(table, position, "5") for position in (2, 1, 3, 4))


@switch.part()
def lays_the_hand_down(trial: Trial) -> None:
    """The hand should take the place of the card at that position. Positions are 1 to 4."""
    for call in switches(trial):
        table, position, hand = call.before.values()
        after = call.after["table"]
        call.expect(
            "table",
            [*table[: position - 1], hand, *table[position:]],
            moves_other_cards=len(after) != PLACES,
            position_for_index=after[position : position + 1] == [hand],
        )


@switch.part()
def picks_the_old_card_up(trial: Trial) -> None:
    """The card that lay there should be returned: it is the new hand."""
    for call in switches(trial):
        table, position, hand = call.before.values()
        call.expect_result(table[position - 1], overwrites_first=call.result == hand)


find_slip = lesson.exercise("find_slip(table, hand, story)")


def true_story(table: Table, hand: Card, length: int) -> list[Table]:
    return [[hand, *table[: position - 1], *table[position:]] for position in range(1, length + 1)]


def expect_slip(trial: Trial, table: Table, hand: Card, story: list[Table], slip: int | None) -> None:
    call = trial.call(table, hand, story)
    number = call.result if type(call.result) is int else None
    call.expect_result(
        slip,
        counts_from_zero=slip == 1 and number == 0,
        misses_the_slip=call.result is None,
        finds_a_slip_too_soon=number == 1 and story,
        keeps_the_hand=number == 2 and (slip or len(story) + 1) > 2,
        finds_the_last=slip and number == len(story) > slip,
    )


@find_slip.part(2)
def finds_the_first_slip(trial: Trial) -> None:
    """It should return the number of the first switch that breaks the rules, or None if none does."""
    for hand, *table in chain(
        [["A", "9", "4", "J", "6"]], (rng.sample(list(VALUES), 5) for rng in draws(trial, 2))
    ):
        for slip in (1, 2, 3, 4):
            story = true_story(table, hand, PLACES)
            story[slip - 1 :] = [told[::-1] for told in story[slip - 1 :]]
            expect_slip(trial, table, hand, story, slip)
        for length in (4, 2, 3, 1, 0):
            expect_slip(trial, table, hand, true_story(table, hand, length), None)
    for hand, *table in (["A", "9", "4", "J", "6"], ["7", "7", "2", "7", "2"]):
        expect_slip(trial, table, hand, true_story(table, hand, PLACES), None)
        for length, slip, index, card in product((4, 3, 2, 1), range(PLACES), range(PLACES), ("K", "10")):
            if slip < length:  # one card of one table is misreported
                story = true_story(table, hand, length)
                story[slip][index] = card
                expect_slip(trial, table, hand, story, slip + 1)


@find_slip.part()
def knows_there_is_no_fifth(trial: Trial) -> None:
    """A fifth switch always breaks the rules."""
    table = ["9", "4", "J", "6"]
    story = [*true_story(table, "A", PLACES), ["A", "9", "4", "6"]]
    with blaming("fifth_switch"):
        trial.call(table, "A", story).expect_result(5, fifth_switch=True)
    trial.call(table, "A", [*story, story[0]]).expect_result(5, fifth_switch=True)
    trial.call(table, "A", [*story[:4], story[3]]).expect_result(5, fifth_switch=True)
    story[2] = story[2][::-1]
    call = trial.call(table, "A", story)
    call.expect_result(3, fifth_switch_first=call.result == 5)


class SimplePlayer:
    """Plays by the two decisions that the lesson's setup cell gives."""

    pick_pile = staticmethod(GIVEN["pick_pile"])
    wants_switch = staticmethod(GIVEN["wants_switch"])


play_turn = lesson.exercise("play_turn(table, deck, discard)")


def expect_turn(trial: Trial, table: Table, deck: list[Card], discard: list[Card]) -> None:
    call = trial.call(table, deck, discard)
    expected = {name: cards[:] for name, cards in call.before.items()}
    STAND_INS["play_turn"](*expected.values())
    is_drawn, (new_table, _, new_discard) = expected["deck"] != deck, call.after.values()
    taken = deck[-1] if is_drawn else discard[-1]
    is_doubled = (new_table + new_discard).count(taken) > (expected["table"] + expected["discard"]).count(taken)
    call.expect(
        "deck",
        expected["deck"],
        wrong_pile=not is_drawn,
        leaves_the_card=not call.changed("deck") and taken in new_table and taken not in table + discard,
        does_not_draw=not call.changed("deck"),
        takes_other_cards=True,
    )
    call.expect(
        "table",
        expected["table"],
        no_switch=not call.changed("table"),
        skips_a_position=not GIVEN["wants_switch"](1, taken),
        keeps_the_hand=new_table.count(taken) > table.count(taken) + 1,
        stops_early=new_table == [*expected["table"][:-1], table[-1]],
    )
    call.expect(
        "discard",
        expected["discard"],
        not_discarded=len(new_discard) == len(expected["discard"]) - 1,
        discard_stays=not is_drawn and new_discard[:-1] == discard,
        discards_too_many=len(new_discard) > len(expected["discard"]),
        keeps_the_hand=is_doubled,
    )


@play_turn.part()
def draws_and_switches(trial: Trial) -> None:
    """A turn takes a card, switches while wants_switch says so, and discards the card left in the hand."""
    expect_turn(trial, ["K", "9", "J", "8"], ["7", "2"], ["6", "10"])
    expect_turn(trial, ["A", "9", "J", "8"], ["7", "2"], ["6", "10"])


@play_turn.part()
def takes_the_discard(trial: Trial) -> None:
    """When pick_pile answers "discard", the card comes from the discard pile."""
    expect_turn(trial, ["K", "9", "J", "8"], ["7", "4"], ["6", "Q"])


@play_turn.part(2)
def stops_at_the_right_time(trial: Trial) -> None:
    """The turn ends at the first False from wants_switch, or after the fourth switch."""
    expect_turn(trial, ["K", "9", "J", "8"], ["7", "5"], ["6", "10"])
    expect_turn(trial, ["5", "6", "7", "K"], ["8", "4"], ["9", "10"])
    for rng in draws(trial, 300):
        cards, cut = rng.choices(rng.sample(list(VALUES), 6), k=8), rng.randint(5, 7)
        expect_turn(trial, cards[:4], cards[4:cut], cards[cut:])


find_winners = lesson.exercise("find_winners(scores)")


def expect_winners(trial: Trial, scores: list[int]) -> None:
    call = trial.call(scores)
    winners = lowest(scores)
    call.expect_unchanged("scores")
    call.expect_result(
        winners,
        not_a_list=type(call.result) is int,
        returns_scores=call.result == [min(scores)] * len(winners),
        highest_wins=call.result == [scores.index(max(scores))] and trial.call([6, 14, 21, 9]).result == [2],
        counts_from_one=call.result == [index + 1 for index in winners],
        repeats_a_winner=call.result == winners[:1] * len(winners),
        misses_a_tie=call.result in (winners[:1], winners[-1:]),
        keeps_earlier=isinstance(call.result, list)
        and all(each in call.result for each in winners)
        and call.result[0] in range(winners[0]),
    )


@find_winners.part()
def lowest_wins(trial: Trial) -> None:
    """The result should be a list that holds the index of the lowest score."""
    stacked = [[21, 6, 14, 9], [0, 8], [8, 0], [52, 51], [50, 52, 51], [5, 4, 3, 2, 1], [10, 9, 20]]
    for scores in chain(stacked, (rng.sample(range(53), rng.choice(PLAYERS)) for rng in draws(trial, 50))):
        expect_winners(trial, scores)


@find_winners.part()
def ties_share(trial: Trial) -> None:
    """Equal lowest scores share the win."""
    stacked = [[6, 14, 6], [4, 4], [9, 9, 3, 12, 3], [0, 0, 0], [52, 52], [7] * 5, [9, 9, 3], [3, 9, 9]]
    for scores in chain(stacked, (rng.choices(range(3), k=rng.choice(PLAYERS)) for rng in draws(trial, 50))):
        expect_winners(trial, scores)


play_queen = lesson.exercise("play_queen(deck, players)")


@lru_cache  # a whole class is marked on the same games
def simple_game(players: int, seed: int) -> tuple[tuple[int, ...], Position]:
    """Its scores, and the cards at its end."""
    record = play([SimplePlayer()] * players, seed)
    *_, end = record.positions()
    return record.scores, end


def expect_scores(trial: Trial, players: int, seed: int) -> None:
    scores, end = simple_game(players, seed)
    deck = shuffled_deck(seed)
    try:
        call = trial.call(deck, players)
    except Mistake as mistake:
        if mistake.name == "IndexError" and "`deck`, but that list is empty" in mistake.seen:
            mistake.name = "plays_on_empty"
        raise
    left: Plain = call.after["deck"]
    call.expect_result(
        list(scores),
        returns_tables=call.result == end.tables,
        shuffles="shuffle(" in trial.source,
        stops_early=not end.deck and 0 < len(left) < len(deck),
        miscounts_the_rounds=end.deck and left == end.deck,
    )


@play_queen.part(3)
def plays_to_the_last_card(trial: Trial) -> None:
    """The players take turns until the deck is empty. The result is the list of their scores."""
    for number, rng in enumerate(draws(trial, 60)):
        expect_scores(trial, 3 + number % 3, rng.getrandbits(64))


@play_queen.part()
def stops_after_200_rounds(trial: Trial) -> None:
    """A game in which the players stop drawing should end after 200 rounds, and be scored as it lies."""
    for rng in draws(trial, 20):  # only two players can both fill their tables with cards that they would take
        expect_scores(trial, 2, rng.getrandbits(64))
