"""How far a result over some games may be from the result in the long run. Every interval is a 95% one."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean

from cardtable.checks.tiers import GAMES

Z = 1.96
MOST_GAMES = 100_000
RUNS = (2_000, 5_000, 10_000, 20_000, 50_000, MOST_GAMES)  # the numbers of games that are offered


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    @property
    def error(self) -> float:
        return (self.high - self.low) / (2 * Z)

    def covers(self, value: float) -> bool:
        return self.low <= value <= self.high

    def times(self, factor: float) -> "Estimate":
        low, high = sorted([self.low * factor, self.high * factor])
        return Estimate(self.value * factor, low, high)

    def within(self, least: float, most: float) -> "Estimate":
        return Estimate(self.value, max(self.low, least), min(self.high, most))


def mean_of(values: Sequence[float], swing: float, games_a_deal: int = 1) -> Estimate:
    """The mean of a value for each game. The games of one deal share its luck, so they count as one."""
    middle = fmean(values)
    deals = [fmean(values[start : start + games_a_deal]) for start in range(0, len(values), games_a_deal)]
    # Two imaginary deals, one to each side, keep a short or one-sided run from looking certain.
    squares = sum((deal - middle) ** 2 for deal in deals) + 2 * swing**2
    margin = Z * sqrt(squares) / len(deals)
    return Estimate(middle, middle - margin, middle + margin)


def rate_of(events: int, games: int) -> Estimate:
    """Wilson's interval, which stays sound when the event is rare or never seen."""
    middle = (events + Z**2 / 2) / (games + Z**2)
    margin = Z * sqrt(events * (games - events) / games + Z**2 / 4) / (games + Z**2)
    return Estimate(events / games, middle - margin, middle + margin).within(0, 1)


def chance_of_none(rate: Estimate) -> Estimate:
    """The chance that the event happens in none of a check's games."""
    return Estimate(*((1 - each) ** GAMES for each in (rate.value, rate.high, rate.low)))


def chance_to_reach(bar: float, wins: Estimate, games: int) -> float:
    """The chance that a check on other deals counts `bar` wins. Its luck adds to that of the `games` played."""
    spread = wins.error * sqrt(1 + games / GAMES)
    return 1 - NormalDist(wins.value, spread).cdf(bar - 0.5)


def games_to_tell(estimate: Estimate, value: float, games: int) -> int | None:
    """A longer run, in which the interval may well leave `value` out. None if there is no longer one."""
    distance = max(abs(estimate.value - value), estimate.error)
    needed = games * (3 * estimate.error / distance) ** 2
    return next((run for run in RUNS if run >= needed), MOST_GAMES if games < MOST_GAMES else None)


def how_often(chance: float) -> str:
    if chance < 0.005:
        return "almost never"
    return "almost always" if chance > 0.995 else f"about {chance:.0%} of the time"
