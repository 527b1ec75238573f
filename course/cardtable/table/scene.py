"""A scene: everything that the person at the table may see at one moment, as plain data."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple

EMPTY, BACK = "", "?"  # the faces of no card, and of one that is face down


@dataclass(frozen=True)
class Spot:
    """A place for a card."""

    key: str
    name: str
    face: str
    caption: str = ""
    fresh: bool = False  # the card came in its owner's latest turn
    remembered: str = ""  # for the memory aid


@dataclass(frozen=True)
class Row:
    """A player's rack or table."""

    name: str
    spots: list[Spot]
    did: str  # their latest turn
    badge: str
    standing: str  # "moving", "winner" or ""


class Choice(NamedTuple):
    word: str  # what is sent back, or typed in a terminal
    spot: str
    label: str
    shortcut: str


@dataclass(frozen=True)
class Scene:
    rows: list[Row]  # the viewer's is the last
    piles: list[Spot]
    hand: list[Spot]
    said: str = ""  # what has just happened
    passing: bool = False  # a step in another player's turn, which the turn's last scene sums up
    flights: tuple[tuple[str, str], ...] = ()  # the cards that moved, from one spot to another
    prompt: str = ""
    choices: tuple[Choice, ...] = ()
    refusal: str = "That is not one of your choices now."  # to a click on any other card
    headline: str = ""  # the result
    trouble: str = ""  # why the student's code stopped the game, as HTML
    printed: str = ""  # by the student's code
    code: str = ""  # the list operations that led here. This and the lists are for replays only.
    lists: tuple[tuple[str, str], ...] = ()


Script = Generator[Scene, str, None]  # a game. A scene with choices waits to be sent the word of one.
