"""Lesson 02: a whole game of Racko."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from random import Random

from cardtable.checks.call import Call, first_true, same_cards
from cardtable.checks.cases import draws
from cardtable.checks.exercise import Lesson
from cardtable.checks.mistake import Fatal, Mistake, literal
from cardtable.checks.played import Played
from cardtable.checks.tiers import GAMES, award, no_forfeits
from cardtable.checks.trial import Trial
from cardtable.contests.deals import Deal, seeds_of
from cardtable.contests.racko.cases import DECK, JUMBLED, ORDERED
from cardtable.contests.racko.contest import RACKO
from cardtable.contests.racko.ruts import rut_in
from cardtable.contests.racko.seats import TurnSeat
from cardtable.contests.racko.turns import move_made, turn_facts
from cardtable.contests.seat import BotSeat
from cardtable.contests.series import play_trial
from cardtable.games.racko import Record
from cardtable.games.racko.bots import Idler
from cardtable.games.racko.cards import CARDS, COMPUTER, SLOTS, USER, deal, first_seat
from cardtable.lessons.racko_game.dialogue import DISCARD, DRAWN, expect_turn
from cardtable.lessons.racko_game.helpers import GIVEN, STAND_INS
from cardtable.lessons.racko_game.scripted import Scripted, scripted_racko

lesson = Lesson.in_package(__package__, "02-racko-game", GIVEN, STAND_INS)

does_user_begin = lesson.exercise("does_user_begin(deck)")


@does_user_begin.part()
def higher_card_starts(trial: Trial) -> None:
    """The computer draws the top card and the user the next one. The user begins if theirs is higher."""
    decks = [[30, 12, 50, 7], [12, 30, 7, 50], [9, 8, 2, 1], [9, 8, 1, 2], [9, 8, 60, 59], [9, 8, 59, 60]]
    decks += [Random(size).sample(CARDS, size) for size in range(4, 61)]
    calls = [trial.call(deck) for deck in decks]
    results = [call.result for call in calls]
    for deck, call in zip(decks, calls, strict=True):
        call.expect_result(
            first_seat(deck) == USER,
            shuffles=call.changed("deck") and "shuffle(" in trial.source,
            backwards=results == [deck[-1] > deck[-2] for deck in decks],
            looks_at_the_bottom=results in ([d[1] > d[0] for d in decks], [d[0] > d[1] for d in decks]),
            always_the_same=results in ([True] * len(decks), [False] * len(decks)),
        )
    for rng in draws(trial, 0):
        deck = rng.sample(CARDS, len(CARDS))
        trial.call(deck).expect_result(first_seat(deck) == USER)


@does_user_begin.part()
def only_looks(trial: Trial) -> None:
    """The deck should be the same afterwards."""
    for deck in ([30, 12, 50, 7], [12, 30, 7, 50]):
        call = trial.call(deck)
        call.expect_unchanged(
            "deck", shuffles="shuffle(" in trial.source, keeps_the_cards=len(call.after["deck"]) < len(deck)
        )


refill_deck = lesson.exercise("refill_deck(deck, discard)")


def refills(trial: Trial) -> Iterator[Call]:
    piles = chain([[1, 2, 3], [60, 1, 33, 8], [5, 9]], (rng.sample(CARDS, 40) for rng in draws(trial, 1)))
    return (trial.call([], discard) for discard in piles)


@refill_deck.part()
def moves_the_discards(trial: Trial) -> None:
    """When the deck is empty, the discards should move into it."""
    for call in refills(trial):
        cards, (deck, discard) = call.before["discard"], call.after.values()
        if not deck or not same_cards(deck + discard, cards):
            suspects = {
                "rebinds": not deck,
                "new_cards": any(type(card) is int and card not in cards for card in deck),
                "list_in_a_list": any(isinstance(card, list) for card in deck),
                "duplicates_a_card": len(deck + discard) > len(cards),
                "loses_a_card": len(deck + discard) < len(cards),
            }
            expected = f"{len(cards) - 1} of these cards in the deck, and the other one in discard"
            facts = ("Expected", expected), ("Your deck", literal(deck)), ("Your discard", literal(discard))
            raise call.mistake(first_true(suspects), *facts)


@refill_deck.part()
def leaves_one_face_up(trial: Trial) -> None:
    """Exactly one card should stay face up on the discard pile."""
    for call in refills(trial):
        if len(call.after["discard"]) != 1:
            call.reject("discard", "one card", none_face_up=not call.after["discard"], leaves_several=True)


@refill_deck.part()
def shuffles_them(trial: Trial) -> None:
    """The new deck should be shuffled."""
    calls = [trial.call([], DECK[:15]) for _ in range(3)]
    if calls[0].after == calls[1].after == calls[2].after:
        calls[0].reject("deck", "a new order each time", not_shuffled=True)


@refill_deck.part()
def waits_until_empty(trial: Trial) -> None:
    """While the deck still has a card, nothing should change."""
    for deck, discard in (([7], DECK[40:50]), ([7, 20, 33], DECK[40:50]), ([7, 20], [41, 42]), (DECK[:39], [60])):
        call = trial.call(deck, discard)
        call.expect_unchanged("deck", refills_early=True)
        call.expect_unchanged("discard", refills_early=True)


user_play = lesson.exercise("user_play(rack, deck, discard)")


@user_play.part()
def draws_and_replaces(trial: Trial) -> None:
    """After "draw" and a card of the rack, the top card of the deck should replace that card."""
    for old in (47, 22, 41, 3):
        expect_turn(trial, "draw", old)
    expect_turn(trial, "draw", 58, piles=1)


@user_play.part()
def takes_the_discard(trial: Trial) -> None:
    """After "discard" and a card of the rack, the top discard should replace that card."""
    for old in (47, 22, 41, 3):
        expect_turn(trial, "discard", old)
    expect_turn(trial, "discard", 58, piles=1)


@user_play.part()
def throws_away(trial: Trial) -> str | None:
    """After "draw" and "none", the drawn card should go on the discard pile."""
    printed = {int(number) for number in re.findall(r"\d{1,9}", expect_turn(trial, "draw", None).printed)}
    needed = {"their rack": {*JUMBLED}, "the top discard": {DISCARD[-1]}, "the card that they drew": {DRAWN[-1]}}
    unseen = [what for what, cards in needed.items() if not cards <= printed]
    if unseen:
        return f"One remark, which costs nothing: the player is never shown {' or '.join(unseen)}."
    return None


@user_play.part()
def asks_for_the_pile_again(trial: Trial) -> None:
    """After an answer that is neither "draw" nor "discard", it should ask again."""
    expect_turn(trial, "discard", 47, "banana", "discard", "47", slip="accepts_a_bad_pile")
    expect_turn(trial, "draw", 47, "banana", "pear", "plum", "fig", "lime", "draw", "47", slip="accepts_a_bad_pile")
    expect_turn(trial, "draw", 47, "", "47", "none", "draw", "47", slip="accepts_a_bad_pile")


@user_play.part(2)
def asks_for_the_card_again(trial: Trial) -> None:
    """After an answer that is not a card of the rack, it should ask for the card again."""
    expect_turn(trial, "draw", 47, "draw", "99", "47", slip="accepts_a_bad_card")
    expect_turn(trial, "discard", 47, "discard", "99", "banana", "", "47", slip="accepts_a_bad_card")
    expect_turn(trial, "draw", None, "draw", "banana", "none", slip="accepts_a_bad_card")
    expect_turn(trial, "draw", 47, "draw", "55", "60", "0", "1", "zebra", "draw", "47", slip="accepts_a_bad_card")
    expect_turn(trial, "discard", 47, "discard", "none", "47", slip="returns_the_discard")
    expect_turn(trial, "discard", 47, "discard", "99", "none", "none", "47", slip="returns_the_discard")


computer_play = lesson.exercise("computer_play(rack, deck, discard)")
computer_play.is_open_ended = True


def race_the_idler(trial: Trial) -> Iterator[Played[Record]]:
    deals = [Deal(seed, COMPUTER, 2, number) for number, seed in enumerate(seeds_of(trial.seed, GAMES))]
    return play_trial(trial, RACKO, deals, TurnSeat(trial), BotSeat(Idler))


def a_position(rng: Random, late: bool) -> tuple[list[int], list[int]]:
    """A rack, and six other cards. Late in a game, a strategy has other things on its mind."""
    cards = rng.sample(CARDS, SLOTS + 6)
    rack = cards[:SLOTS]
    if late:
        rack.sort()
        rack.insert(rng.randrange(SLOTS), rack.pop(rng.randrange(SLOTS)))
    return rack, cards[SLOTS:]


@computer_play.part()
def takes_a_legal_turn(trial: Trial) -> None:
    """A turn takes the top card of one pile, and ends with one card on top of the discard pile."""
    almost = [*ORDERED[:-1], 1]
    for rack, drawn, discarded in [(JUMBLED, 5, 60), (JUMBLED, 60, 33), (almost, 59, 20), (almost, 20, 59)]:
        trial.restart()
        move_made(trial.call(rack, [11, 30, drawn], [40, discarded]))


@computer_play.part(2)
def is_always_legal(trial: Trial) -> str:
    """Every turn of 500 games should be legal, also when the deck is down to its last card."""
    for number, rng in enumerate(draws(trial, 300)):
        trial.restart(number)
        rack, rest = a_position(rng, late=number % 2 == 1)
        cut = (1, 2, len(rest) - 1)[number % 3]
        move_made(trial.call(rack, rest[:cut], rest[cut:]))
    return no_forfeits(race_the_idler(trial))


@computer_play.part()
def does_not_peek(trial: Trial) -> None:
    """The pile should be chosen without looking at the face-down deck."""
    for number, rng in enumerate(draws(trial, 200)):
        rack, rest = a_position(rng, late=number % 2 == 1)
        hidden, discard = rest[:4], rest[4:]
        choices = {}
        for turned in range(len(hidden)):
            trial.restart(number)
            call = trial.call(rack, hidden[turned:] + hidden[:turned], discard)
            try:
                choices[move_made(call)[0]] = call
            except Mistake:
                continue  # that is paid for elsewhere
        if len(choices) > 1:
            decks = [
                (f"With deck {literal(call.before['deck'])}", f'it chose "{pile}"')
                for pile, call in choices.items()
            ]
            raise Fatal("peeks", choices["draw"].mistake("peeks").example, decks)


computer_play_finishes = lesson.exercise(
    "computer_play(rack, deck, discard)", name="computer_play_finishes", tiers={490: 1.0, 400: 0.5}
)


@computer_play_finishes.part()
def finishes(trial: Trial) -> str:
    """Against an opponent who only draws and discards, the computer should get its rack in order."""
    games = list(race_the_idler(trial))
    records = [played.record for played in games if not played.forfeit]
    turns = [record.turns(COMPUTER) for record in records if record.winner == COMPUTER]
    if turns:
        does_not_peek(trial)
    facts = []
    for stuck in [record for record in records if record.winner is None][:1]:
        *_, end = stuck.positions()
        facts.append(("Stuck after 200 turns", literal(end.racks[COMPUTER])))
    tally = award(trial, len(turns), "games finished", games, *facts, cause=rut_in(games, takes_discards=False))
    return f"{tally} They took {sum(turns) / max(len(turns), 1):.1f} turns on average."


play_racko = lesson.exercise("play_racko()")


def scripted_games(trial: Trial, turns: int, games: int) -> Iterator[tuple[str, Scripted]]:
    """The student's loop, run with stand-in players. Each game comes with the player who wins it."""
    for number in range(games):
        winner = ("user", "computer")[number % 2]
        trial.restart(number)
        game = trial.run(scripted_racko, "play_racko", winner, turns)
        if game["error"] and len(game["turns"]) > turns + 10:
            played = ", ".join(turn[0] for turn in game["turns"][:6])
            facts = [("Turns taken", f"{played}, and so on, until the check stopped the game")]
            raise Mistake("plays_on" if "user" in played and "computer" in played else "not_in_turn", facts=facts)
        if game["error"]:
            raise trial.failure(game["error"], Mistake(""))  # no example: trying it by hand would take a whole game
        trial.mind_the_time()
        yield winner, game


@play_racko.part(2)
def deals_and_takes_turns(trial: Trial) -> None:
    """The game should deal, turn one card face up, and call user_play and computer_play in turn."""
    for _, game in scripted_games(trial, turns=6, games=6):
        turns = game["turns"][:6]
        order = [turn[0] for turn in turns]
        if len(turns) < 6 or any(one == next_one for one, next_one in pairwise(order)):
            name = "not_in_turn" if len(turns) == 6 else "stops_early" if turns else "nobody_plays"
            raise Mistake(name, facts=[("Turns taken", ", ".join(order) or "none")])
        for number, turn in enumerate(turns):
            rack = turn[1]
            sizes = [len(cards) if isinstance(cards, list) else None for cards in turn[1:]]
            suspects = {
                "no_first_discard": sizes == [SLOTS, 40, 0],
                "face_up_twice": sizes == [SLOTS, 40, 1],
                "wrong_lists": sizes != [SLOTS, 39 - number, 1 + number],
                "same_rack": number and rack == turns[number - 1][1],
                "swaps_the_racks": number > 1 and rack != turns[number - 2][1],
            }
            if any(suspects.values()):
                raise Mistake(first_true(suspects), facts=[("Turn", f"number {number + 1}"), *turn_facts(turn)])


@play_racko.part(2)
def ends_with_the_winner(trial: Trial) -> None:
    """The game should end as soon as a rack is in order, and return "user" or "computer"."""
    for winner, game in scripted_games(trial, turns=3, games=20):
        order = [turn[0] for turn in game["turns"]]
        if winner in order[2:] and len(order) > order.index(winner, 2) + 1:
            won = order.index(winner, 2) + 1
            raise Mistake(
                "plays_on", facts=[(f"The {winner} won on", f"turn {won}"), ("Turns taken", str(len(order)))]
            )
        call = Call("play_racko", (), (), (), game)
        try:
            call.expect_result(
                winner,
                wrong_winner=call.result in ("user", "computer"),
                misspelt_winner=isinstance(call.result, str),
            )
        except Mistake as mistake:
            raise Mistake(mistake.name, facts=mistake.facts) from None


@play_racko.part()
def draws_for_first_turn(trial: Trial) -> None:
    """It should shuffle, draw for first turn, shuffle again, and only then deal and turn the top card up."""
    games = [game for _, game in scripted_games(trial, turns=2, games=24)]
    shuffles = [[deck for deck in game["shuffles"] if same_cards(deck, DECK)] for game in games]
    count = min(map(len, shuffles))
    if count < 2:
        raise Mistake("too_few_shuffles", facts=[("Shuffles of the whole deck", str(count))])
    began = [game["turns"][0][0] == "user" for game in games if game["turns"]]
    draws = [[first_seat(decks[number]) == USER for decks in shuffles] for number in range(count - 1)]
    if began not in draws:
        name = "always_begins" if len(set(began)) == 1 else "wrong_starter"
        raise Mistake(name, facts=[("The user began", f"{sum(began)} of {len(games)} games")])
    for game, decks in zip(games, shuffles, strict=True):
        who, rack, deck, discard = game["turns"][0]
        racks = deal(decks[-1][:])
        if rack == racks[COMPUTER if who == "user" else USER]:
            raise Mistake("swaps_the_racks", facts=turn_facts(game["turns"][0]))
        if deck + discard != decks[-1][: -2 * SLOTS]:
            facts = [("Left after the deal", literal(decks[-1][: -2 * SLOTS])), *turn_facts(game["turns"][0])[1:]]
            raise Mistake("not_the_next_card", facts=facts)


@play_racko.part()
def never_runs_dry(trial: Trial) -> None:
    """When the deck runs out, it should be refilled before the next turn."""
    for _, game in scripted_games(trial, turns=90, games=6):
        turns = game["turns"]
        for number, (_, _, deck, discard) in enumerate(turns, start=1):
            if not deck or len(deck) + len(discard) != 40:
                facts = [("Turn", f"number {number}"), *turn_facts(turns[number - 1])[1:]]
                raise Mistake("wrong_lists" if deck else "empty_deck", facts=facts)
        if len(turns) < 90:
            raise Mistake("stops_early", facts=[("Turns taken", f"{len(turns)}, and nobody had won")])
