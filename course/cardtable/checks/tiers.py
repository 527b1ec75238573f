"""Marks for a run of 500 games."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import inf, sqrt
from typing import Any

from cardtable.checks.mistake import Mistake
from cardtable.checks.played import Played, Recorded
from cardtable.checks.trial import Trial

GAMES = 500
FEWEST_GAMES = 30  # before a run may be given up


def without_forfeits(games: Iterable[Played[Recorded]], first: int = 0) -> list[Played[Recorded]]:
    """The games, unless one is forfeited: then its mistake is raised, with the game's number."""
    finished = []
    for number, played in enumerate(games, start=first + 1):
        if played.forfeit:
            played.forfeit.mistake.facts.insert(0, ("In game", str(number)))
            raise played.forfeit.mistake
        finished.append(played)
    return finished


def no_forfeits(games: Iterable[Played[Any]]) -> str:
    return f"Every move of {len(without_forfeits(games))} games was legal."


def until_a_forfeit(games: Iterable[Played[Recorded]]) -> Iterator[Played[Recorded]]:
    """Extra credit is not for a strategy that forfeits a game."""
    for played in games:
        if played.forfeit:
            raise played.forfeit.mistake
        yield played


def award(
    trial: Trial,
    count: int,
    what: str,
    games: Iterable[Played[Any]],
    *facts: tuple[str, str],
    cause: str = "below_the_bar",
    mean: float = inf,
) -> str:
    """Give the highest tier that `count` reaches, or the `mean` score. `what` is what was counted: "games won"."""
    trial.games = list(games)
    tiers: dict[int, float] = trial.bars["tiers"]
    share = max([_share_for(mean, trial), *(share for bar, share in tiers.items() if count >= bar)])
    if share >= 1:
        return f"{what.capitalize()}: {count} of {GAMES}."
    tally = [(what.capitalize(), f"{count} of {GAMES}")]
    higher = [bar for bar in tiers if tiers[bar] > share]
    if higher:
        tally.append(("Next tier", f"{min(higher)}, for {tiers[min(higher)]:.0%} of the points"))
    raise _short_of_full_marks(trial, share, tally + _next_mean("Or else", share, trial), facts, cause)


def award_for_mean(trial: Trial, mean: float, games: Iterable[Played[Any]], *facts: tuple[str, str]) -> str:
    """Give the highest tier that a mean score reaches. Lower is better."""
    trial.games = list(games)
    share = _share_for(mean, trial)
    shown = f"{round(mean, 3):g}, over {GAMES} games"  # exact, so that it never seems to meet a bar that it misses
    if share >= 1:
        return f"Mean score: {shown}."
    tally = [("Mean score", shown), *_next_mean("Next tier", share, trial)]
    raise _short_of_full_marks(trial, share, tally, facts, "below_the_bar")


def _share_for(mean: float, trial: Trial) -> float:
    means: dict[float, float] = trial.bars.get("means", {})
    return max((share for bar, share in means.items() if mean <= bar), default=0)


def _next_mean(label: str, share: float, trial: Trial) -> list[tuple[str, str]]:
    means: dict[float, float] = trial.bars.get("means", {})
    higher = [bar for bar in means if means[bar] > share]
    if not higher:
        return []
    return [(label, f"a mean of {max(higher):g} or less, for {means[max(higher)]:.0%} of the points")]


def _short_of_full_marks(
    trial: Trial, share: float, tally: list[tuple[str, str]], facts: Iterable[tuple[str, str]], cause: str
) -> Mistake:
    forfeits = [played.forfeit.mistake for played in trial.games if played.forfeit]
    if forfeits:
        tally = [*tally, ("Games forfeited", f"{len(forfeits)}, the first of them like this")]
        return replace(forfeits[0], facts=tally + forfeits[0].facts, share=share)
    return Mistake(cause, facts=[*tally, *facts], share=share)


def while_in_reach(values: Iterable[int], needed: float) -> list[int]:
    """A value for each game, until their mean is more than three standard errors short of what is `needed`."""
    played, total, squares = [], 0, 2  # as if two more games had differed, so that a dull start proves nothing
    for games, value in enumerate(values, start=1):
        played.append(value)
        total, squares = total + value, squares + value**2
        if games >= FEWEST_GAMES and total + 3 * sqrt(squares - total**2 / games) < needed * games:
            break
    return played
