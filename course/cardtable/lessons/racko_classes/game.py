"""The game's methods, one at a time."""

from collections.abc import Iterator

from cardtable.checks.call import same_cards
from cardtable.checks.cases import draws
from cardtable.checks.lines import Chain, Lines, blaming, try_lines
from cardtable.checks.mistake import literal
from cardtable.checks.trial import Trial
from cardtable.contests.racko.cases import JUMBLED, ORDERED
from cardtable.contests.racko.mirror import GAME
from cardtable.games.racko.cards import CARDS, SEATS, SLOTS, Card, deal
from cardtable.lessons.racko_classes.exercises import game_deal, game_end_turn, game_place, game_take
from cardtable.lessons.racko_classes.pile import THREE


def in_a_game(trial: Trial, call: str, **attributes: object) -> Lines:
    setup = ["game = RackoGame()", *(f"game.{name} = {code}" for name, code in attributes.items())]
    return try_lines(trial, "\n".join(setup), call, *GAME)


def with_rack(seat: int, cards: list[Card]) -> dict[str, object]:
    return {"turn": seat, f"racks[{seat}]": f"Rack({cards})"}


def expect_only(call: Lines, *changed: str) -> None:
    for path in GAME:
        if not path.removeprefix("game.").startswith(changed):
            call.expect_unchanged(path, does_too_much=True)


def deals(trial: Trial) -> Iterator[tuple[list[Card], tuple[list[Card], list[Card]], Lines]]:
    """What should be left of the deck, the racks that should be dealt, and the student's deal."""
    for number, rng in enumerate(draws(trial, 2)):
        cards = rng.sample(CARDS, 24) if number else list(CARDS)
        stacked = {"deck": f"Pile({cards[::-1]})", "turn": number % 2} if number else {}
        racks = deal(cards)
        yield cards[::-1], racks, in_a_game(trial, "game.deal()", **stacked)


@game_deal.part()
def deals_in_turn(trial: Trial) -> None:
    """Ten cards each should come off the deck, one at a time and in turn, with the computer first."""
    for _, racks, call in deals(trial):
        dealt = [call.after[f"game.racks[{seat}].slots"] for seat in SEATS]
        top = call.before["game.deck.head"].cards
        for seat in SEATS:
            call.expect(
                f"game.racks[{seat}].slots",
                racks[seat],
                only_peeks=not call.changed("game.deck.head") and top[0] in dealt[0],
                user_first=dealt[0] == racks[1] and dealt[1] == racks[0],
                ten_at_a_time=same_cards(dealt[0], top[:SLOTS]),
                only_one_rack=[None] * SLOTS in dealt and dealt[0] != dealt[1],
                too_few=None in dealt[seat],
            )


@game_deal.part()
def turns_one_up(trial: Trial) -> None:
    """The next card of the deck should start the discard pile."""
    for rest, _, call in deals(trial):
        call.expect_chain("game.discard", rest[:1], none_face_up=not call.after["game.discard.head"].cards)
        call.expect_chain("game.deck", rest[1:], only_peeks=call.after["game.deck.head"].cards == rest)


PILES = {"deck": f"Pile({THREE})", "discard": "Pile([31, 12])"}


@game_take.part()
def takes_a_card(trial: Trial) -> None:
    """The top card of that pile should move to the hand, and be returned too."""
    for word, pile, cards in (("draw", "deck", THREE), ("discard", "discard", [31, 12])):
        call = in_a_game(trial, f"game.take({literal(word)})", **PILES)
        hand = call.after["game.hand"]
        call.expect("game.hand", cards[0], wrong_pile=hand in (23, 31), hand_stays_empty=hand is None)
        call.expect_chain(
            f"game.{pile}",
            cards[1:],
            only_peeks=not call.changed(f"game.{pile}.head"),
            takes_two=len(call.after[f"game.{pile}.head"].cards) < len(cards) - 1,
        )
        call.expect_result(cards[0])
        expect_only(call, "hand", pile)


def placing(trial: Trial, seat: int, index: int | None) -> Lines:
    return in_a_game(trial, f"game.place({index})", **PILES, **with_rack(seat, JUMBLED), hand=5)


@game_place.part(2)
def replaces_and_discards(trial: Trial) -> None:
    """The hand should go into the rack of the player whose turn it is, and the old card be discarded."""
    for seat, index in ((1, 2), (0, 9), (1, 0), (0, 1), (0, 0)):
        call = placing(trial, seat, index)
        call.expect(
            f"game.racks[{seat}].slots",
            [*JUMBLED[:index], 5, *JUMBLED[index + 1 :]],
            wrong_rack=call.changed(f"game.racks[{1 - seat}].slots"),
            zero_is_not_none=index == 0 and not call.changed(f"game.racks[{seat}].slots"),
        )
        call.expect_chain(
            "game.discard",
            [JUMBLED[index], 31, 12],
            loses_the_old_card=not call.changed("game.discard.head"),
            discards_the_new_card=5 in call.after["game.discard.head"].cards,
        )
        expect_only(call, "hand", "discard", f"racks[{seat}]")


@game_place.part()
def throws_away(trial: Trial) -> None:
    """With None for the index, the card should go from the hand to the discard pile."""
    with blaming("none_as_index"):
        call = placing(trial, 1, None)
    call.expect_chain("game.discard", [5, 31, 12], loses_the_old_card=not call.changed("game.discard.head"))
    call.expect("game.hand", None, keeps_the_hand=True)
    expect_only(call, "hand", "discard")


@game_place.part()
def empties_the_hand(trial: Trial) -> None:
    """The hand should be None after its card has gone into the rack."""
    placing(trial, 1, 2).expect("game.hand", None, keeps_the_hand=True)


def ending(trial: Trial, seat: int, rack: list[Card], **piles: str) -> Lines:
    racks = with_rack(1 - seat, [60, 2, 33, 19, 44, 6, 27, 55, 11, 38]) | with_rack(seat, rack)
    return in_a_game(trial, "game.end_turn()", **PILES | piles, **racks)


@game_end_turn.part()
def passes_the_turn(trial: Trial) -> None:
    """The turn should go to the other player. With no win and cards in the deck, nothing else should change."""
    for seat in SEATS:
        call = ending(trial, seat, JUMBLED)
        call.expect("game.turn", 1 - seat, turn_stays=not call.changed("game.turn"), third_player=True)
        call.expect("game.winner", None, always_wins=True)
        call.expect_chain("game.deck", THREE, refills_early=True)
        expect_only(call, "turn")
    ending(trial, 0, JUMBLED, deck="Pile([23])").expect_chain("game.deck", [23], refills_early=True)


@game_end_turn.part()
def names_the_winner(trial: Trial) -> None:
    """If the player who has just moved has Racko, the winner should be their number."""
    for seat in SEATS:
        call = ending(trial, seat, ORDERED)
        winner = call.after["game.winner"]
        if winner != seat or isinstance(winner, bool):
            call.reject("game.winner", str(seat), misses_the_win=winner is None, wrong_winner=True)


@game_end_turn.part(2)
def refills_the_deck(trial: Trial) -> None:
    """An empty deck should get all the discards but the top one, and be shuffled."""
    cards = [45, 46, 48, 49, 50, 51, 53, 54, 56, 57, 59]
    call = ending(trial, 0, JUMBLED, deck="Pile()", discard=f"Pile({cards})")
    deck: Chain = call.after["game.deck.head"]
    if deck.cards:
        call.expect_chain("game.discard", cards[:1], shuffles_the_discards=True)
    if not same_cards(deck.cards, cards[1:]) or deck.cards == cards[1:]:
        expected = f"all the discards but the {cards[0]}, in a new order"
        call.reject("game.deck.head", expected, no_refill=not deck.cards, not_shuffled=deck.cards == cards[1:])
    call.expect_size("game.deck")
    call.expect("game.turn", 1, turn_stays=True)
