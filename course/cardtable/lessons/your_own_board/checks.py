"""Lesson 07: a Racko board of the student's own, made of widgets."""

import re
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain

from cardtable.bench.boards import redraw_board
from cardtable.bench.plain import Plain
from cardtable.checks.call import Call, first_true, same_cards
from cardtable.checks.cases import draws
from cardtable.checks.exercise import Function, Lesson
from cardtable.checks.lines import blaming
from cardtable.checks.mistake import Fatal, Mistake, literal
from cardtable.checks.trial import Trial
from cardtable.games.racko.cards import CARDS, SLOTS
from cardtable.lessons.your_own_board.helpers import GIVEN, STAND_INS
from cardtable.lessons.your_own_board.stacked_game import (
    COMPUTER_RACK,
    DECK,
    DISCARD,
    RACK,
    after_the_computer,
    at_a_game,
    at_a_rack,
    expect_an_empty_pile,
    finish_turn,
    goes_on_after,
    play_turn,
    plays_rightly,
    refuse,
    remark_on_hand,
    slot_suspects,
    swapped,
    throws_away,
)
from cardtable.lessons.your_own_board.tester import Tester

lesson = Lesson.in_package(__package__, "07-your-own-board", GIVEN, STAND_INS)

ONE_SHORT = [13, 15, 19, 22, 28, 58, 41, 47, 52, 56]  # the deck's top card wins, in place of the 58
COMPUTER_ONE_SHORT = [12, 17, 21, 26, 29, 31, 38, 44, 50, 11]  # and the 58 wins, in place of the 11
WON = [[*ONE_SHORT[:5], 36, *ONE_SHORT[6:]], [*COMPUTER_ONE_SHORT[:-1], 58]]
LONG_DECK = [14, 16, 18, 23, 24, 25, 27, 30, 32, 33, 35, 36, 37, 39, 42]  # in order, though it is no rack

# What the player is told after a turn
NEWS = {
    "You win": r"(?<!can )(?<!will )(?<!if )\byou (win|won|have won)",  # "Can you win?" is no news
    "The computer wins": r"computer (wins|won|has won)",
    "Your turn": r"your (turn|go|move)",
}


def racks(trial: Trial) -> Iterator[list[int]]:
    cards = [card for card in CARDS[SLOTS + 1 :] if card not in DISCARD]
    return (rng.sample(cards, SLOTS) for rng in draws(trial, 1))


make_card = lesson.exercise("make_card(card)")


@make_card.part()
def shows_its_card(trial: Trial) -> None:
    """Each call should return a new button that shows the card."""
    for card in (47, 3, "Deck"):
        tester = Tester(trial, card=card)
        if len(tester.texts) != 1 or str(card) not in tester.texts[0]:
            name = "quotes_the_name" if tester.texts == ["card"] else "wrong_text"
            raise tester.mistake(name, ("Expected", literal(str(card))), tester.your_buttons)
        if tester.seen["reused"]:
            tester.example = f"first = make_card({literal(card)})\nsecond = make_card(8)\nfirst"
            raise tester.mistake("shared_button")


make_rack_box = lesson.exercise("make_rack_box(rack)")


@make_rack_box.part()
def has_ten_buttons(trial: Trial) -> None:
    """It should return a box with a button for each card, and leave the rack as it was."""
    for rack in chain([RACK], racks(trial)):
        at_a_rack(trial, rack=rack)


@make_rack_box.part()
def stands_upright(trial: Trial) -> None:
    """The buttons should stand in a column, with slot 10 at the top."""
    tester, shown = at_a_rack(trial, rack=RACK)
    in_a_row = tester.seen["kind"] == "HBox" and not tester.seen["words"]  # words may be a column of labels
    if shown != RACK[::-1] or in_a_row:
        suspects = {"slot_one_on_top": shown == RACK, "in_a_row": in_a_row}
        expected = ("Expected, from the top", ", ".join(map(str, RACK[::-1])))
        raise tester.mistake(first_true(suspects, "wrong_buttons"), expected, tester.your_buttons)


redraw_rack = lesson.exercise("redraw_rack(box, rack)", Function.parse("make_rack_box(rack)", optional=True))


@redraw_rack.part()
def shows_the_new_cards(trial: Trial) -> str:
    """After the rack has changed, the same box should show its new cards."""
    for rack in chain([[*RACK[:2], 20, *RACK[3:]]], racks(trial)):
        tester, shown = at_a_rack(trial, "make_rack_box", rack=RACK)
        tester.example = "\n".join(
            [f"box = make_rack_box({RACK})", f"{trial.names[0]}(box, {rack})", "box"],
        )
        buttons = tester.identities
        tester.see(trial.run(redraw_board, trial.names[0], rack))
        tester.expect_lists({"rack": rack}, changes_list=True)
        tester.expect_rack(rack, shown)
    if tester.identities == buttons:
        return ""
    return "Yours makes new buttons. They will not answer clicks, unless you connect them after each redraw."


make_piles = lesson.exercise("make_piles(deck, discard)")


@make_piles.part()
def turns_cards_over(trial: Trial) -> None:
    """Each click on the deck should move its top card to the discard pile."""
    tester = Tester(trial, deck=DECK, discard=DISCARD)
    for clicks in (1, 2, 3):
        tester.click("Deck").expect_lists({"deck": DECK[:-clicks], "discard": DISCARD + DECK[::-1][:clicks]})


@make_piles.part()
def shows_the_top_discard(trial: Trial) -> None:
    """The player should always see the top discard, and never a card of the deck."""
    tester = Tester(trial, deck=DECK, discard=DISCARD)
    for _ in range(3):
        tester.expect_hidden("deck")
        tester.expect_top_discard()
        tester.click("Deck")
    Tester(trial, deck=DECK, discard=DISCARD[-1:]).expect_top_discard()


@make_piles.part()
def goes_round_again(trial: Trial) -> None:
    """When the deck runs out, it should be refilled, so that the player can click for ever."""
    tester = Tester(trial, deck=DECK[-2:], discard=DISCARD)
    for _ in range(7):
        top = tester.lists["discard"][-1:]
        deck, discard = tester.click("Deck").lists.values()
        if discard[-1:] == top or not same_cards(deck + discard, DECK[-2:] + DISCARD):
            raise tester.mistake("empty_deck", ("Your deck", literal(deck)), ("Your discard", literal(discard)))


make_swapper = lesson.exercise("make_swapper(rack, discard)")


def swaps(trial: Trial, *, redrawn: bool) -> None:
    """Click every card in turn, starting with one that is at neither end."""
    tester, shown = at_a_rack(trial, rack=RACK, discard=DISCARD)
    for index in (2, 0, 9, 5, 1, 8, 3, 7, 4, 6, 2) if redrawn else (2, 7):
        if redrawn:
            tester.expect_top_discard()
        else:  # on a board that is not redrawn, only the first click means anything
            tester, shown = at_a_rack(trial, rack=RACK, discard=DISCARD)
        rack, discard = tester.lists.values()
        expected = {"rack": swapped(rack, rack[index], discard[-1]), "discard": [*discard[:-1], rack[index]]}
        tester.click(rack[index])
        stays = discard[-1] in tester.lists["rack"] and discard[-1] in tester.lists["discard"]
        no_swap = tester.lists == {"rack": rack, "discard": discard[:-1]}
        suspects = slot_suspects(tester, rack, rack[index])
        tester.expect_lists(expected, **suspects, discard_stays=stays, old_card_first=no_swap)
        if redrawn:
            tester.expect_rack(expected["rack"], shown)
            tester.expect_top_discard()


@make_swapper.part(2)
def swaps_the_clicked_card(trial: Trial) -> None:
    """A click on a card should swap it with the top discard."""
    swaps(trial, redrawn=False)


@make_swapper.part()
def shows_each_swap(trial: Trial) -> None:
    """After every click, the board should show the new rack and the new top discard."""
    swaps(trial, redrawn=True)
    tester = Tester(trial, rack=RACK, discard=DISCARD[-1:])
    tester.expect_top_discard()
    tester.click(47).expect_top_discard()


end_turn = lesson.exercise("end_turn(rack, computer_rack, deck, discard)")


def expect_news(call: Call, news: str) -> None:
    said = [name for name, words in NEWS.items() if re.search(words, str(call.result), re.I)]
    if isinstance(call.result, str) and news in said and len(said) > 1:
        others = " and ".join(literal(name) for name in said if name != news)
        facts = ("Expected", literal(news)), ("Your result", literal(call.result)), ("It also says", others)
        raise call.mistake("mixed_news", *facts)
    if not isinstance(call.result, str) or said != [news]:
        is_text = isinstance(call.result, str)
        call.reject_result(f'text with "{news}" in it', other_news=is_text and said, wrong_news=is_text)


@end_turn.part()
def lets_the_computer_play(trial: Trial) -> None:
    """The computer should take one turn, and then it is "Your turn"."""
    call = trial.call(RACK, COMPUTER_RACK, DECK, DISCARD)
    for name, cards in after_the_computer(call.before).items():
        call.expect(
            name, cards, plays_your_rack=call.changed("rack"), no_turn=call.after == call.before, not_one_turn=True
        )
    expect_news(call, "Your turn")


@end_turn.part(2)
def names_the_winner(trial: Trial) -> None:
    """A win should be announced at once, and nobody plays after it."""
    discard = [43, 40, 59]  # out of order, so that it cannot pass for a winning rack
    call = trial.call(sorted(RACK), COMPUTER_ONE_SHORT, DECK, discard)
    for name in call.parameters:
        call.expect_unchanged(name, plays_on=True)
    expect_news(call, "You win")
    expect_news(trial.call(RACK, COMPUTER_ONE_SHORT, DECK, discard), "The computer wins")


@end_turn.part()
def keeps_the_deck_filled(trial: Trial) -> None:
    """Neither the computer nor the player should ever find the deck empty."""
    for deck in ([], [36]):
        with blaming("found_empty") if not deck else nullcontext():
            call = trial.call(RACK, COMPUTER_RACK, deck, [25, 57, 49, 20])  # the computer has no use for the 20
        if not call.after["deck"]:
            call.reject("deck", "some cards", empty_deck=True)


BOARD = "make_board(rack, computer_rack, deck, discard)"
make_board = lesson.exercise(BOARD)


def expect_words(tester: Tester, news: str) -> None:
    if not tester.says(NEWS[news]):
        raise tester.mistake("no_news", ("Expected", f'words with "{news}" in them'), tester.your_words)


@make_board.part()
def draws_and_replaces(trial: Trial) -> None:
    """After a click on the deck and one on a card, the drawn card should replace it, and the computer plays."""
    for old in (47, 22, 41):
        play_turn(at_a_game(trial)[0], "Deck", old)


@make_board.part()
def uses_the_discard_pile(trial: Trial) -> None:
    """A click on the discard pile should take its top card, or throw away the card that was drawn."""
    play_turn(at_a_game(trial)[0], "Discard", 47)
    play_turn(at_a_game(trial, discard=[20])[0], "Discard", 47)
    play_turn(at_a_game(trial)[0], "Deck", None)
    expect_an_empty_pile(trial)


def expect_redraws(trial: Trial, pile: str, index: int | None) -> None:
    tester, shown = at_a_game(trial)
    for _ in range(2):
        before = tester.lists
        if not plays_rightly(tester, pile, None if index is None else before["rack"][index]):
            return
        tester.expect_rack(tester.lists["rack"], shown)
        tester.expect_top_discard()
    if pile == "Discard" and not at_a_game(trial)[0].click(pile).shows(DISCARD[-1]):
        raise at_a_game(trial)[0].click(pile).mistake("hand_not_shown", ("The card taken was", str(DISCARD[-1])))


def play_on(trial: Trial) -> None:
    """Each kind of turn after each other kind, if each works as a first turn."""
    if all(plays_rightly(at_a_game(trial)[0], *turn) for turn in [("Deck", None), ("Discard", 47)]):
        tester = at_a_game(trial, deck=LONG_DECK)[0]
        turns = [("Deck", 3), ("Discard", 2), ("Deck", None), ("Deck", None), ("Discard", 0), ("Deck", 4)]
        for pile, index in turns:
            try:
                play_turn(tester, pile, None if index is None else tester.lists["rack"][index])
            except Mistake as mistake:
                mistake.name = "throws_only_at_first" if mistake.name == "cannot_throw" else mistake.name
                raise


@make_board.part()
def shows_the_game(trial: Trial) -> str:
    """Turn after turn, the board should show the rack, the top discard and the held card, and no secrets."""
    tester, shown = at_a_game(trial)
    for old in (47, 22):
        tester.expect_hidden("deck")
        tester.expect_hidden("computer_rack")
        tester.expect_top_discard()
        before = tester.lists
        card, holding = before["deck"][-1], tester.click("Deck").screen
        if not tester.shows(card):
            name = first_true({"rebinds": tester.hidden_names, "hand_not_emptied": old == 22}, "hand_not_shown")
            raise tester.mistake(name, ("The card to draw was", str(card)), tester.your_words)
        finish_turn(tester, before, "Deck", old, hand_not_emptied=old == 22 and not tester.hidden_names)
        tester.expect_rack(tester.lists["rack"], shown)
    tester.expect_top_discard()
    for pile, index in (("Deck", None), ("Discard", 2)):
        expect_redraws(trial, pile, index)
    at_a_game(trial, discard=DISCARD[-1:])[0].expect_top_discard()
    at_a_game(trial, deck=DECK[-1:])[0].click("Deck", 47, "Deck", 22).expect_top_discard()
    play_on(trial)
    return remark_on_hand(tester, holding, card)


@make_board.part()
def tells_the_news(trial: Trial) -> None:
    """After a turn, the board should say whose turn it is, or who has won."""
    expect_words(at_a_game(trial)[0].click("Deck", 47), "Your turn")
    for news, changes in (("Your turn", {}), ("The computer wins", {"computer_rack": COMPUTER_ONE_SHORT})):
        tester = at_a_game(trial, **changes, deck=[25, 27, 59])[0]
        if plays_rightly(tester, "Deck", None):
            expect_words(tester, news)
    expect_words(at_a_game(trial, rack=ONE_SHORT)[0].click("Deck", 58), "You win")
    expect_words(at_a_game(trial, computer_rack=COMPUTER_ONE_SHORT)[0].click("Deck", 58), "The computer wins")


make_board_refuses = lesson.exercise(BOARD, name="make_board_refuses")


@make_board_refuses.part()
def needs_a_card_in_hand(trial: Trial) -> None:
    """With no card in hand, a click on the rack should change nothing."""
    for pile, held in (("Deck", DECK[-1]), ("Discard", DISCARD[-1])):
        tester = at_a_game(trial)[0].click(pile, 47)
        tester.expect_lists({"rack": swapped(RACK, 47, held)}, no_turn_yet=True)
    goes_on_after(at_a_game(trial)[0], "", 47, "empty_hand")


@make_board_refuses.part()
def takes_one_card_a_turn(trial: Trial) -> None:
    """With a card in hand, a click on the deck should change nothing."""
    for pile in ("Deck", "Discard"):
        goes_on_after(at_a_game(trial)[0], pile, "Deck", "draws_twice")


@make_board_refuses.part()
def keeps_a_taken_discard(trial: Trial) -> None:
    """A card from the discard pile may not be thrown away, but one from the deck may, on any turn."""
    goes_on_after(at_a_game(trial)[0], "Discard", "Discard", "returns_the_discard")
    throws_away(at_a_game(trial)[0].click("Deck", 22), "no_turn_yet")  # so that the pile is to blame below
    goes_on_after(at_a_game(trial)[0].click("Deck", 22), "Discard", "Discard", "remembers_the_deck")
    throws_away(at_a_game(trial)[0].click("Discard", 22), "remembers_the_discard")


@make_board_refuses.part()
def stops_at_a_win(trial: Trial) -> None:
    """Once either player has won, no click should move a card."""
    for changes in ({"rack": ONE_SHORT}, {"computer_rack": COMPUTER_ONE_SHORT}):
        for pile in ("Deck", "Discard"):
            tester = at_a_game(trial, **changes)[0].click("Deck", 58)
            if any(cards in WON for cards in tester.lists.values()):  # if not, the last check has said why
                refuse(tester, pile, "plays_after_the_win")
                refuse(tester, 41, "plays_after_the_win")


@make_board_refuses.part()
def says_why(trial: Trial) -> None:
    """When a click is refused, the board should say why."""
    clicks: list[list[str | int]] = [[47], ["Deck", "Deck"], ["Discard", "Discard"]]
    for *taking, name in clicks:
        tester = at_a_game(trial)[0].click(*taking)
        try:
            noticed = refuse(tester, name, "")
        except Fatal:
            raise
        except Mistake:
            continue  # it was not refused, which is paid for above
        if not noticed:
            raise tester.mistake("silent", tester.your_words)


make_game = lesson.exercise("make_game()")


def dealt(tester: Tester) -> Plain:
    """The four lists of the one board that is on show."""
    if len(tester.seen["dealt"]) != 1:
        name = "boards_pile_up" if tester.seen["dealt"] else "no_board"
        raise tester.mistake(name, ("Boards on show", str(len(tester.seen["dealt"]))))
    lists = tester.seen["dealt"][0]
    sizes = [len(cards) if isinstance(cards, list) else None for cards in lists]
    if sizes != [SLOTS, SLOTS, 39, 1] or not same_cards([card for cards in lists for card in cards], CARDS):
        suspects = {"no_first_discard": sizes[3] in (0, None), "face_up_twice": sizes == [SLOTS, SLOTS, 40, 1]}
        suspects["used_deck"] = sizes in ([SLOTS, SLOTS, 18, 1], [SLOTS, SLOTS, 19, 1]) and bool(tester.clicks)
        names = Function.parse(BOARD).parameters
        facts = [(f"make_board got {name}", literal(cards)) for name, cards in zip(names, lists, strict=True)]
        raise tester.mistake(first_true(suspects, "wrong_lists"), *facts)
    if lists[2] == sorted(lists[2]):
        raise tester.mistake("not_shuffled", ("make_board got deck", literal(lists[2])))
    return lists


@make_game.part()
def deals_a_game(trial: Trial) -> None:
    """It should shuffle, deal, turn one card face up, and show a board of that game."""
    dealt(Tester(trial, stand_in="make_board"))


@make_game.part()
def deals_again(trial: Trial) -> None:
    """Each click on "New game" should put a board with a fresh deal in place of the old one."""
    tester = Tester(trial, stand_in="make_board")
    for _ in range(3):
        old = dealt(tester)
        if dealt(tester.click("New game")) == old:
            raise tester.mistake("same_game", ("The rack is still", literal(old[0])))
