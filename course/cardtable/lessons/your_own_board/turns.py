"""The end of a turn, and a board on which whole turns are played."""

import re
from contextlib import nullcontext

from cardtable.checks.call import Call, first_true
from cardtable.checks.lines import blaming
from cardtable.checks.mistake import Mistake, literal
from cardtable.checks.trial import Trial
from cardtable.lessons.your_own_board.checks import end_turn, make_board
from cardtable.lessons.your_own_board.stacked_game import (
    COMPUTER_ONE_SHORT,
    COMPUTER_RACK,
    DECK,
    DISCARD,
    ONE_SHORT,
    RACK,
    after_the_computer,
    at_a_game,
    expect_an_empty_pile,
    finish_turn,
    play_turn,
    plays_rightly,
    remark_on_hand,
)
from cardtable.lessons.your_own_board.tester import Tester

LONG_DECK = [14, 16, 18, 23, 24, 25, 27, 30, 32, 33, 35, 36, 37, 39, 42]  # in order, though it is no rack

# What the player is told after a turn
NEWS = {
    "You win": r"(?<!can )(?<!will )(?<!if )\byou (win|won|have won)",  # "Can you win?" is no news
    "The computer wins": r"computer (wins|won|has won)",
    "Your turn": r"your (turn|go|move)",
}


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
