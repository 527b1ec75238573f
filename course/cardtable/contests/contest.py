"""All that the rest of the kit may know about a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple

from cardtable.checks.exercise import Bars, Function
from cardtable.checks.played import Played, Recorded
from cardtable.checks.trial import Trial
from cardtable.contests.deals import Deal
from cardtable.contests.estimates import Estimate, mean_of
from cardtable.contests.ladder import Rung, rungs
from cardtable.contests.seat import StudentSeat
from cardtable.contests.verdict import FORFEITED, Blunder, Outcome, Unit, Verdict
from cardtable.games.shape import Bot, Game

Sighting = tuple[str, str]  # a habit, and perhaps the cards that it was about


class Figure(NamedTuple):
    """What a leaderboard ranks by."""

    name: str
    value: float
    higher_is_better: bool


@dataclass(frozen=True, eq=False)
class Contest(ABC, Generic[Recorded]):
    """A game under some rules. Each game has a subclass, and another for all its house rules."""

    rules: Any  # of the game's own `Rules`
    ladder: tuple[type[Bot], ...]  # the weakest first
    opponent: type[Bot]  # in the check
    bars: Bars  # the check's defaults
    sparring: tuple[type[Bot], ...] = ()  # bots to practise on, which are not on the ladder
    is_measured: bool = True  # the kit has figures for its ladder

    game: ClassVar[str]  # the same under any rules
    roles: ClassVar[tuple[Function, ...]]  # the functions of a strategy
    players: ClassVar[range]  # how many may play
    games_a_deal: ClassVar[int]
    swing: ClassVar[float]  # about how far one deal's outcome may lie from the mean
    unit: ClassVar[Unit]
    habits: ClassVar[dict[str, str]]  # what the player did, the most telling first
    guided: ClassVar[type[Bot]]  # plays as the model answer of the game's guided lesson
    idler: ClassVar[type[Bot]]  # throws every card away
    blameless: ClassVar[str] = "No move cost much: the cards were against you."

    @property
    def name(self) -> str:
        return str(self.rules.name)

    @property
    def title(self) -> str:
        return str(self.rules.title)

    @property
    def rungs(self) -> list[Rung]:
        return rungs(self.name) if self.is_measured else []

    @property
    def bots(self) -> dict[str, type[Bot]]:
        return {bot.name.lower(): bot for bot in (*self.sparring, *self.ladder)}

    # Playing

    @abstractmethod
    def start(self, seed: int, players: int) -> Game:
        """A game that has just been dealt."""

    @abstractmethod
    def deals(self, seed: int, games: int) -> list[Deal]:
        """Those of a check with this seed, and more of their kind."""

    @abstractmethod
    def seat(self, trial: Trial) -> StudentSeat:
        """For the strategy that is on trial."""

    # How good a strategy is

    def outcome(self, played: Played[Recorded]) -> Outcome:
        return FORFEITED if played.forfeit else self.outcome_for(played.record, played.seat)

    def mean_of(self, values: Sequence[float]) -> Estimate:
        return mean_of(values, self.swing, self.games_a_deal)

    @abstractmethod
    def outcome_for(self, record: Recorded, seat: int) -> Outcome: ...

    @abstractmethod
    def verdict(self, outcomes: Sequence[Outcome], bars: Bars, rival: str = "") -> Verdict:
        """`rival` names a bot that took the place of the check's own."""

    @abstractmethod
    def summary(self, outcomes: Sequence[Outcome], bars: Bars) -> str:
        """How a strategy did, as the words after its name."""

    @abstractmethod
    def figure(self, outcomes: Sequence[Outcome]) -> Figure: ...

    def is_riskier(self, outcomes: Sequence[Outcome], others: Sequence[Outcome], bars: Bars) -> bool:
        """Does it go over the bar clearly more often? A better mean can hide that."""
        return False

    # Why it loses

    @abstractmethod
    def sightings(self, record: Recorded, seat: int) -> Iterator[Sighting]: ...

    @abstractmethod
    def blunders(self, record: Recorded, seat: int) -> list[Blunder]:
        """The costliest first."""

    @abstractmethod
    def worst(self, games: Sequence[Played[Recorded]], bars: Bars, count: int) -> dict[int, list[Blunder]]:
        """The numbers of the worst games, the worst first, each with its blunders."""

    @abstractmethod
    def describe(self, outcome: Outcome, bars: Bars) -> str:
        """How one game ended."""
