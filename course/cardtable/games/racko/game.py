"""A game of Racko: whose turn it is, what they may do, and who has won."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from cardtable.games.racko.cards import CARDS, SLOTS, Card, Rack, deal, first_seat, recycle
from cardtable.games.racko.record import Move, Position, Record
from cardtable.games.racko.rules import STANDARD, Rules
from cardtable.games.referee import IllegalMove, Pile, legal_pile, names_of

MAX_TURNS = 200  # for each player; after that the game stops and nobody wins


class Player(Protocol):
    """Anyone who can make the two decisions of a turn. They see a copy of their own rack, and one card."""

    def pick_pile(self, rack: Rack, discarded: Card, /) -> object:
        """Answer "draw" or "discard"."""

    def pick_index(self, rack: Rack, card: Card, /) -> object:
        """Answer with the index to replace, or None to throw a drawn card away."""


class Game:
    """One game, a decision at a time: `take` a card, `place` it, and so on until it is `over`."""

    def __init__(self, seed: int, rules: Rules = STANDARD) -> None:
        self.seed = seed
        self.rules = rules
        self._shuffle = Random(seed).shuffle
        deck = list(CARDS)
        self._shuffle(deck)
        self.drawn_for_first = (deck[-1], deck[-2])
        self.seat = first_seat(deck)
        self._shuffle(deck)
        racks = deal(deck)
        discard = [deck.pop()]
        self.position = Position(racks, deck, discard)
        self._start = self.position.copy()
        self.moves: list[Move] = []
        self.held: tuple[Pile, Card] | None = None  # it stays on its pile until it is placed
        dealt_a_win = [seat for seat in (self.seat, 1 - self.seat) if rules.has_won(racks[seat])]
        self.winner = dealt_a_win[0] if dealt_a_win else None
        self.over = self.winner is not None

    @classmethod
    def at(cls, position: Position, seat: int, seed: int, rules: Rules = STANDARD) -> "Game":
        """A game that starts from a position which nobody has won yet, with `seat` to move."""
        game = cls(seed, rules)
        game.position, game._start, game.seat = position.copy(), position.copy(), seat
        game.winner, game.over = None, False
        return game

    def take(self, answer: object) -> Card:
        """Take the top card of the deck ("draw") or of the discard pile ("discard")."""
        if self.over:
            raise IllegalMove("The game is over.")
        if self.held:
            raise IllegalMove("A turn takes one card only.")
        pile = legal_pile(answer)
        card = self.position.deck[-1] if pile == "draw" else self.position.discard[-1]
        self.held = (pile, card)
        return card

    def place(self, answer: object) -> None:
        """Put the card at an index of the rack, or throw it away (None). That ends the turn."""
        if not self.held:
            raise IllegalMove("Take a card first.")
        pile, card = self.held
        index = legal_index(answer, pile)
        rack = self.position.racks[self.seat]
        move = Move(self.seat, pile, card, index, card if index is None else rack[index])
        self.position.apply(move)
        if not self.position.deck:
            recycle(self.position.deck, self.position.discard, self._shuffle)
            move = move._replace(new_deck=tuple(self.position.deck))
        self.moves.append(move)
        if index is not None and self.rules.has_won(rack):
            self.winner = self.seat
        self.over = self.winner is not None or len(self.moves) == 2 * MAX_TURNS
        self.held = None
        self.seat = 1 - self.seat

    def play_turn(self, player: Player) -> None:
        """Ask a player for both decisions."""
        rack = self.position.racks[self.seat]
        card = self.take(player.pick_pile(rack[:], self.position.discard[-1]))
        self.place(player.pick_index(rack[:], card))

    def record(self, players: tuple[str, ...] = ()) -> Record:
        moves = tuple(self.moves)
        return Record(self.seed, self.drawn_for_first, self._start, moves, self.winner, players, self.rules)


def legal_index(answer: object, pile: Pile) -> int | None:
    """The index that a player named for a card taken from `pile`."""
    if answer is None:
        if pile == "discard":
            raise IllegalMove("A card taken from the discard pile must go into the rack.")
        return None
    if type(answer) is not int or not 0 <= answer < SLOTS:
        raise IllegalMove(f"The index must be a whole number from 0 to {SLOTS - 1}, not {answer!r}.")
    return answer


def play(players: Sequence[Player], seed: int, rules: Rules = STANDARD) -> Record:
    """Play a whole game. The seed decides every shuffle; `players[0]` has the computer's seat."""
    if len(players) != 2:
        raise ValueError(f"Racko is for 2 players, not {len(players)}.")
    game = Game(seed, rules)
    while not game.over:
        game.play_turn(players[game.seat])
    return game.record(names_of(players))
