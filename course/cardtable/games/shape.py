"""What every game has, for code that serves them all."""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol, runtime_checkable


class Rules(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def goal(self) -> str: ...

    @property
    def summary(self) -> Sequence[str]: ...


class Position(Protocol):
    deck: list[Any]
    discard: list[Any]


class Move(Protocol):
    @property
    def seat(self) -> int: ...


@runtime_checkable
class Record(Protocol):
    @property
    def rules(self) -> Rules: ...

    @property
    def players(self) -> tuple[str, ...]: ...

    @property
    def seats(self) -> int: ...

    @property
    def moves(self) -> Sequence[Move]: ...

    @property
    def winners(self) -> list[int]: ...

    def positions(self) -> Iterator[Position]: ...


class Game(Protocol):
    seat: int  # whose turn it is
    over: bool

    @property
    def position(self) -> Position: ...

    @property
    def moves(self) -> Sequence[Move]: ...

    def play_turn(self, player: Any) -> None: ...

    def record(self, players: tuple[str, ...] = ()) -> Record: ...


class Bot(Protocol):
    """It also has the decisions of its game's `Player`."""

    name: str

    def why(self) -> str: ...
