"""Bob's and Sarah's games from the kata, as stacked decks and scripted turns that the real rules play out."""

from collections import Counter

from cardtable.games.queen.cards import CARDS, Card
from cardtable.games.queen.game import Game
from cardtable.games.queen.record import Record
from cardtable.games.referee import Pile

Intent = tuple[Pile, int]  # the pile to take from, and how many switches to make
PASS: Intent = ("draw", 0)

# Both are dealt 2 A K Q, between the opponent's cards. Then a 6 is turned up, and 5, 3, J, Q wait in the deck.
TOP_OF_THE_DECK = ["2", "9", "A", "4", "K", "7", "Q", "8", "6", "5", "3", "J", "Q"]

SCRIPTS: dict[str, list[Intent]] = {
    "bob": [("draw", 4)],
    "sarah": [("draw", 3), PASS, ("discard", 4), PASS, ("draw", 2)],
}


def stacked_deck(top_first: list[Card]) -> list[Card]:
    """A whole deck from which these cards come first."""
    rest = Counter(CARDS) - Counter(top_first)
    return [*rest.elements(), *reversed(top_first)]


def story(name: str) -> Record:
    """The game of "bob" or "sarah". When the script ends, everybody draws and discards."""
    game = Game(2, stacked_deck(TOP_OF_THE_DECK))
    script = iter(SCRIPTS[name])
    while not game.over:
        pile, switches = next(script, PASS)
        game.take(pile)
        while game.turn:
            game.decide(game.turn.switches < switches)
    return game.record((name.capitalize(), "The opponent"))
