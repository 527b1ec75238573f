"""The pieces of a board: a card, a rack, the piles and a swap."""

from collections.abc import Iterator
from itertools import chain

from cardtable.bench.boards import redraw_board
from cardtable.checks.call import first_true, same_cards
from cardtable.checks.cases import draws
from cardtable.checks.mistake import literal
from cardtable.checks.trial import Trial
from cardtable.games.racko.cards import CARDS, SLOTS
from cardtable.lessons.your_own_board.checks import make_card, make_piles, make_rack_box, make_swapper, redraw_rack
from cardtable.lessons.your_own_board.stacked_game import (
    DECK,
    DISCARD,
    RACK,
    at_a_rack,
    slot_suspects,
    swapped,
)
from cardtable.lessons.your_own_board.tester import Tester


def racks(trial: Trial) -> Iterator[list[int]]:
    cards = [card for card in CARDS[SLOTS + 1 :] if card not in DISCARD]
    return (rng.sample(cards, SLOTS) for rng in draws(trial, 1))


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
