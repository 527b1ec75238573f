"""A game of Worthless Queen: whose turn it is, what they may do, and when it ends."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from cardtable.games.queen.cards import CARDS, PLACES, PLAYERS, Card, deal
from cardtable.games.queen.record import Move, Position, Record
from cardtable.games.queen.rules import STANDARD, Rules
from cardtable.games.referee import IllegalMove, legal_pile, names_of

MAX_ROUNDS = 200  # players who all keep taking the discard would never empty the deck


class Player(Protocol):
    """Anyone who can make the decisions of a turn. They see one card at a time, and never the table."""

    def pick_pile(self, discarded: Card, /) -> object:
        """Answer "draw" or "discard"."""

    def wants_switch(self, place: int, hand: Card, /) -> object:
        """Answer True to switch the hand with the card at `place` (1 to 4), or False to discard it."""


class Game:
    """One game, a decision at a time: `take` a card, `decide` on each switch, until it is `over`."""

    def __init__(self, players: int, deck: Sequence[Card], rules: Rules = STANDARD) -> None:
        if players not in PLAYERS:
            raise ValueError(f"Worthless Queen is for 2 to 5 players, not {players}.")
        if sorted(deck) != sorted(CARDS):
            raise ValueError("The deck must hold the 52 cards, four of each kind.")
        self.rules = rules
        cards = list(deck)
        tables = deal(cards, players)
        discard = [cards.pop()]
        self.position = Position(tables, cards, discard)
        self._start = self.position.copy()
        self._last_move = MAX_ROUNDS * players
        self.moves: list[Move] = []
        self.seat = 0
        self.over = False
        self.turn: Move | None = None  # the turn so far; the cards move when it ends

    @classmethod
    def at(cls, position: Position, rules: Rules = STANDARD) -> "Game":
        """A game that starts from a position, with the first player to move."""
        game = cls(len(position.tables), CARDS, rules)
        game.position, game._start = position.copy(), position.copy()
        return game

    def take(self, answer: object) -> None:
        """Take the top card of the deck ("draw") or of the discard pile ("discard")."""
        if self.over:
            raise IllegalMove("The game is over.")
        if self.turn:
            raise IllegalMove("A turn takes one card only.")
        pile = legal_pile(answer)
        card = self.position.deck[-1] if pile == "draw" else self.position.discard[-1]
        self.turn = Move(self.seat, pile, card, 0, card)

    def decide(self, switch: object) -> None:
        """Switch the hand with the next card (True), or discard it and end the turn (False)."""
        if not (turn := self.turn):
            raise IllegalMove("Take a card first.")
        if switch is True:
            hand = self.position.tables[self.seat][turn.switches]
            self.turn = turn = Move(self.seat, turn.pile, turn.card, turn.switches + 1, hand)
        elif switch is not False:
            raise IllegalMove(f"The answer to a switch must be True or False, not {switch!r}.")
        if not switch or turn.switches == PLACES:
            self._end_turn(turn)

    def _end_turn(self, move: Move) -> None:
        self.position.apply(move)
        self.moves.append(move)
        self.turn = None
        self.seat = (self.seat + 1) % len(self.position.tables)
        self.over = not self.position.deck or len(self.moves) == self._last_move

    def play_turn(self, player: Player) -> None:
        """Ask a player for every decision of one turn."""
        self.take(player.pick_pile(self.position.discard[-1]))
        while turn := self.turn:
            self.decide(player.wants_switch(turn.switches + 1, turn.discarded))

    def record(self, players: tuple[str, ...] = ()) -> Record:
        scores = tuple(self.rules.score(table) for table in self.position.tables)
        return Record(self._start, tuple(self.moves), scores, players, self.rules)


def shuffled_deck(seed: int) -> list[Card]:
    deck = list(CARDS)
    Random(seed).shuffle(deck)
    return deck


def play(players: Sequence[Player], seed: int, rules: Rules = STANDARD) -> Record:
    """Play a whole game. The seed decides the shuffle; `players[0]` moves first."""
    game = Game(len(players), shuffled_deck(seed), rules)
    while not game.over:
        game.play_turn(players[game.seat])
    return game.record(names_of(players))
