"""The clicks that a board should refuse."""

from cardtable.checks.mistake import Fatal, Mistake
from cardtable.checks.trial import Trial
from cardtable.lessons.your_own_board.checks import make_board_refuses
from cardtable.lessons.your_own_board.stacked_game import (
    COMPUTER_ONE_SHORT,
    DECK,
    DISCARD,
    ONE_SHORT,
    RACK,
    at_a_game,
    goes_on_after,
    refuse,
    swapped,
    throws_away,
)

WON = [[*ONE_SHORT[:5], 36, *ONE_SHORT[6:]], [*COMPUTER_ONE_SHORT[:-1], 58]]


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
