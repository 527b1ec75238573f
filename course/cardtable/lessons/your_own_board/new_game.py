"""The deal, and the button that deals again."""

from cardtable.bench.plain import Plain
from cardtable.checks.call import first_true, same_cards
from cardtable.checks.exercise import Function
from cardtable.checks.mistake import literal
from cardtable.checks.trial import Trial
from cardtable.games.racko.cards import CARDS, SLOTS
from cardtable.lessons.your_own_board.checks import BOARD, make_game
from cardtable.lessons.your_own_board.tester import Tester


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
