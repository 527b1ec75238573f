"""What is found about a strategy, with the data of the chart that shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from cardtable.contests.estimates import Estimate
from cardtable.contests.ladder import Rung


class Outcome(NamedTuple):
    """The figures of one game, which is all that a long run keeps."""

    value: int  # what the contest counts: 1 for a win, or a score
    opponents: int = 1
    turns: int = 0
    finished: bool = True


FORFEITED = Outcome(0, finished=False)


class Blunder(NamedTuple):
    """A decision that the champion would have made otherwise."""

    cost: float
    move: int  # its index in the record
    sentence: str


class Unit(NamedTuple):
    """How a change in the mean outcome is put."""

    factor: float  # that makes a gain of it
    words: str
    label: str  # of a chart's axis
    digits: int
    step: float  # to which a proposed tier is rounded


class WinsChart(NamedTuple):
    wins: Estimate
    opponent: str
    rungs: Sequence[Rung]
    bars: dict[int, str]  # what each number of wins earns. With none, the bar is to win half


class ScoresChart(NamedTuple):
    outcomes: Sequence[Outcome]
    score: Estimate
    chance: Estimate  # of no bad game in a check
    rungs: Sequence[Rung]
    bars: dict[int, int]  # by the number of opponents


class MeansChart(NamedTuple):
    score: Estimate
    rungs: Sequence[Rung]
    full: float | None  # the mean score that earns full marks


class GainChart(NamedTuple):
    gain: Estimate
    unit: Unit
    old: str
    new: str


Chart = WinsChart | ScoresChart | MeansChart | GainChart


@dataclass(frozen=True)
class Verdict:
    answer: Literal["yes", "no", "close"]
    headline: str
    measured: list[str]  # sentences
    meaning: list[str]
    chart: Chart
    more_games: int | None = None  # a run that may settle what is too close to call
