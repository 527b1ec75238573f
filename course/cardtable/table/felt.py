"""What the two games look like in common: two piles, a hand, and a row of cards for each player."""

import re
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator, Sequence
from typing import Any, ClassVar

from cardtable.checks.mistake import literal
from cardtable.contests.contest import Contest
from cardtable.games.referee import Pile, legal_pile
from cardtable.table.scene import BACK, EMPTY, Choice, Row, Scene, Script, Spot

YOU = "You"
NICKNAMES = ("Tim", "Ada", "Alan", "Grace", "Radia")  # by seat
TOP_CARDS = 5  # of a pile, in its list


class Felt(ABC):
    """Moves its own copy of the cards a step at a time, and makes a scene of each step.

    It is the one place that knows the hidden cards. Unless it is `face_up`, a scene shows only what `viewer` sees.
    """

    row_noun: ClassVar[str]
    usual_seat: ClassVar[int]
    keys: ClassVar[str]  # the shortcuts, in words
    has_memory_aid: ClassVar[bool] = False

    def __init__(self, contest: Contest[Any], players: Sequence[str], viewer: int, face_up: bool = False) -> None:
        self.contest = contest
        self.players = players
        self.names = [NICKNAMES[seat] if self.needs_nickname(name) else name for seat, name in enumerate(players)]
        self.viewer = self.seat = viewer
        self.face_up = face_up
        self.rows: list[list[Any]] = [[] for _ in players]
        self.deck: list[Any] = []
        self.discard: list[Any] = []
        self.hand: Any = None
        self.hand_is_public = False
        self.took = ""  # how this turn began, in words
        self.printed = ""  # by a student's own game
        self.deeds = [""] * len(players)
        self.fresh: list[list[int]] = [[] for _ in players]
        self.winners: list[int] | None = None  # until the game is over

    def needs_nickname(self, name: str) -> bool:
        return self.players.count(name) > 1

    # What each game has to say for itself

    @abstractmethod
    def opening(self, record: Any, pause: bool) -> Script:
        """Up to the deal. With `pause`, it may wait for the viewer to have seen it."""

    @abstractmethod
    def ask(self) -> Generator[Scene, str, list[object]]:
        """The viewer's turn. Returns their answers, as a player would give them."""

    @abstractmethod
    def show(self, move: Any) -> Iterator[Scene]:
        """A turn that has been played."""

    @abstractmethod
    def agrees(self, bot: Any, move: Any) -> bool:
        """Put the coming turn to a bot. Would it make this move?"""

    @abstractmethod
    def ending(self, record: Any) -> Scene:
        """The result, with every card turned up."""

    @abstractmethod
    def spots(self, seat: int) -> list[Spot]:
        """A player's cards."""

    def badge(self, seat: int) -> str:
        return ""

    # The steps that both games have

    def lay(self, rows: Sequence[Sequence[Any]], deck: Sequence[Any], discard: Sequence[Any]) -> None:
        self.rows, self.deck, self.discard = [list(row) for row in rows], list(deck), list(discard)

    def dealt(self, said: str) -> Scene:
        spots = [f"{seat}-{index}" for seat, row in enumerate(self.rows) for index in range(len(row))]
        return self.scene(said, flights=tuple(("deck", spot) for spot in [*spots, "discard"]))

    def ask_for_pile(self) -> Generator[Scene, str, Pile]:
        self.seat = self.viewer
        choices = (Choice("draw", "deck", "Draw", "D"), Choice("discard", "discard", "Take", "X"))
        prompt = f"Your turn. Draw from the deck, or take the discarded {self.discard[-1]}."
        return legal_pile((yield self.scene(prompt=prompt, choices=choices)))

    def take(self, seat: int, pile: Pile) -> Scene:
        source = "deck" if pile == "draw" else "discard"
        self.seat, self.fresh[seat], self.deeds[seat] = seat, [], ""
        self.hand = (self.deck if pile == "draw" else self.discard).pop()
        self.hand_is_public = pile == "discard"
        drew = f"drew the {self.hand}" if self.sees_hand else "drew a card"
        self.took = f"took the discarded {self.hand}" if self.hand_is_public else drew
        return self.step(self.took, f"hand = {source}.pop()", (source, "hand"))

    def step(self, deed: str, code: str, *flights: tuple[str, str]) -> Scene:
        said = f"{self.names[self.seat]} {deed}."
        return self.scene(said, code=code, flights=flights, passing=self.seat != self.viewer)

    def end_turn(self, card: Any, deed: str, code: str, *flights: tuple[str, str]) -> Scene:
        self.discard.append(card)
        self.hand, self.deeds[self.seat] = None, f"{deed[0].upper()}{deed[1:]}."
        return self.scene(f"{self.names[self.seat]} {deed}.", code=code, flights=flights)

    def restock(self, deck: Sequence[Any], discard: Sequence[Any]) -> Iterator[Scene]:
        """Follow the piles between two turns. That is worth a scene if the deck had run out."""
        refilled = deck and not self.deck
        self.lay(self.rows, deck, discard)
        if refilled:
            code = "deck.extend(discard[:-1])\ndel discard[:-1]\nrandom.shuffle(deck)"
            said = "The deck ran out, so the discards were shuffled into it."
            yield self.scene(said, code=code, flights=(("discard", "deck"),))

    def stopped(self, trouble: str) -> Scene:
        return self.scene(headline="Game stopped", trouble=trouble)

    # From the cards to a scene

    @property
    def all_shown(self) -> bool:
        return self.face_up or self.winners is not None

    @property
    def sees_hand(self) -> bool:
        return self.face_up or self.hand_is_public or self.seat == self.viewer

    def scene(self, said: str = "", **details: Any) -> Scene:
        count = len(self.rows)
        rows = [self.row((self.viewer + step) % count) for step in range(1, count + 1)]
        piles = [
            Spot("deck", "Deck", BACK if self.deck else EMPTY, f"Deck · {len(self.deck)}"),
            Spot("discard", "Discard pile", str(self.discard[-1]) if self.discard else EMPTY, "Discards"),
        ]
        face = EMPTY if self.hand is None else str(self.hand) if self.sees_hand else BACK
        holder = "Hand" if self.hand is None else f"{self.whose(self.seat)} hand"
        caption = holder if self.names[self.seat] == YOU else "Hand"  # a name would run into the next caption
        scene = {"hand": [Spot("hand", holder, face, caption)], **details}
        scene = {"lists": self.lists(), **scene} if self.face_up else scene | {"code": ""}
        return Scene(rows, piles, said=said, printed=self.printed, **scene)

    def row(self, seat: int) -> Row:
        if self.winners is None:
            standing = "moving" if seat == self.seat else ""
        else:
            standing = "winner" if seat in self.winners else ""
        return Row(self.names[seat], self.spots(seat), self.deeds[seat], self.badge(seat), standing)

    def whose(self, seat: int) -> str:
        return "Your" if self.names[seat] == YOU else f"{self.names[seat]}’s"

    def list_name(self, seat: int) -> str:
        """A name that a student might have given to a player's list, such as `home_slot_rack`."""
        owner = "your" if self.names[seat].startswith(YOU) else self.names[seat].lower().removeprefix("the ")
        return "_".join([*re.findall(r"\w+", owner), self.row_noun])

    def lists(self) -> tuple[tuple[str, str], ...]:
        rows = [(self.list_name(seat), literal(row)) for seat, row in enumerate(self.rows)]
        hand = [] if self.hand is None else [("hand", literal(self.hand))]
        return (*rows, ("deck", top_of(self.deck)), ("discard", top_of(self.discard)), *hand)


def top_of(pile: list[Any]) -> str:
    return literal(pile) if len(pile) <= TOP_CARDS else f"[..., {literal(pile[-TOP_CARDS:])[1:]}"
