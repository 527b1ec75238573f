"""From the results of matches to each entrant's share of wins against the whole field, with a 95% interval.

The model is Bradley and Terry's: a game is won with odds of exp(the difference of two strengths). It is only used
to allow for who met whom. The intervals come from how far whole matches fell from it (a sandwich estimate), so
they assume neither that it is exact nor that the two games of a deal are independent.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.contests.estimates import Estimate

Array = NDArray[np.float64]

PULL = 0.05  # towards the middle, so that an entrant who wins or loses every game still has a strength
SPREAD = 2.1  # standard errors: Student's t for about as many matches as an entrant plays
DOUBT = 1.0  # as if a deal had gone the other way, so that a short or one-sided run does not look certain
MISFIT = 0.03  # in log odds: leaders mostly meet each other, which says not quite all about the rest of the field


class MatchScore(NamedTuple):
    """The result of a match."""

    first: str
    second: str
    points: float  # the first's
    games: int
    forfeits: tuple[tuple[str, str], ...] = ()  # who, and why


def rate(names: Sequence[str], scores: Sequence[MatchScore]) -> dict[str, Estimate]:
    fit = Fit(names, scores)
    chances = logistic(fit.strengths[:, None] - fit.strengths)
    rivals = len(names) - 1
    shares = (chances.sum(axis=1) - 0.5) / rivals
    slopes = chances * (1 - chances) / rivals
    gradients = np.diag(slopes.sum(axis=1)) - slopes
    errors = np.sqrt(((gradients @ fit.covariance()) * gradients).sum(axis=1))
    # On the scale of odds an interval stays between 0 and 1, and leans away from the nearer end.
    odds, margins = np.log(shares / (1 - shares)), SPREAD * np.hypot(errors / (shares * (1 - shares)), MISFIT)
    table = np.column_stack([shares, logistic(odds - margins), logistic(odds + margins)]).round(6)
    return {name: Estimate(*row) for name, row in zip(names, table.tolist(), strict=True)}


def logistic(values: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(values / 2)


class Fit:
    def __init__(self, names: Sequence[str], scores: Sequence[MatchScore]) -> None:
        index = {name: number for number, name in enumerate(names)}
        self.first = np.array([index[each.first] for each in scores], dtype=int)
        self.second = np.array([index[each.second] for each in scores], dtype=int)
        self.points = np.array([each.points for each in scores], dtype=float)
        self.games = np.array([each.games for each in scores], dtype=float)
        self.size = len(names)
        self.strengths: Array = np.zeros(self.size)
        for _ in range(200):  # Newton's method, in steps that are too short to overshoot
            surprises, weights = self._residuals()
            pulls = np.bincount(self.first, surprises, self.size) - np.bincount(self.second, surprises, self.size)
            step = np.linalg.solve(self._matrix(weights, PULL), pulls - PULL * self.strengths)
            self.strengths = self.strengths + step / max(1, np.abs(step).max())
            if np.abs(step).max() < 1e-9:
                break

    def covariance(self) -> Array:
        surprises, weights = self._residuals()
        inverse, a, b = np.linalg.inv(self._matrix(weights, PULL)), self.first, self.second
        # The fit leans towards each match, which makes its surprise look smaller than it was.
        leverages = weights * (inverse[a, a] + inverse[b, b] - 2 * inverse[a, b])
        covariance: Array = inverse @ self._matrix((surprises / (1 - leverages)) ** 2, DOUBT) @ inverse
        return covariance

    def _residuals(self) -> tuple[Array, Array]:
        """For each match, the points beyond those expected, and how much it says about the strengths."""
        chances = logistic(self.strengths[self.first] - self.strengths[self.second])
        return self.points - self.games * chances, self.games * chances * (1 - chances)

    def _matrix(self, weights: Array, diagonal: float) -> Array:
        """The matches as a weighted graph's Laplacian."""
        met = np.zeros((self.size, self.size))
        np.add.at(met, (self.first, self.second), weights)
        met += met.T
        matrix: Array = np.diag(met.sum(axis=1) + diagonal) - met
        return matrix
