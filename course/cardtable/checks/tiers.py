"""Marks for a run of 500 games."""

from collections.abc import Callable, Iterable, Iterator
from math import sqrt
from random import Random
from typing import TypeVar

from cardtable.checks.mistake import Fatal, Mistake
from cardtable.checks.trial import Trial

GAMES = 500
FEWEST_GAMES = 30  # before a run may be given up

Deal = TypeVar("Deal")
Outcome = TypeVar("Outcome")


def deals_of(seed: int, count: int = GAMES) -> list[int]:
    """Seeds for whole games: the same for every check of this seed, whatever the student's code does."""
    rng = Random(f"{seed}/deals")
    return [rng.getrandbits(64) for _ in range(count)]


def play_all(
    trial: Trial, play: Callable[[Trial, Deal], Outcome], deals: Iterable[Deal], first: int = 0
) -> Iterator[Outcome | Mistake]:
    """Play each deal on a fresh memory. An error or an illegal move forfeits that game alone."""
    for number, deal in enumerate(deals, start=first):
        try:
            yield trial.play_once(play, number, deal)
        except Fatal:
            raise
        except Mistake as mistake:
            if mistake.name == "not_started":
                raise
            yield mistake


def without_forfeits(outcomes: Iterable[Outcome | Mistake], first: int = 0) -> list[Outcome]:
    """The outcomes, unless a game is forfeited: then its mistake is raised."""
    played = []
    for number, outcome in enumerate(outcomes, start=first + 1):
        if isinstance(outcome, Mistake):
            outcome.facts.insert(0, ("In game", str(number)))
            raise outcome
        played.append(outcome)
    return played


def no_forfeits(outcomes: Iterable[object]) -> str:
    return f"Every move of {len(without_forfeits(outcomes))} games was legal."


def award(
    trial: Trial,
    count: int,
    what: str,
    outcomes: Iterable[object],
    *facts: tuple[str, str],
    cause: str = "below_the_bar",
) -> str:
    """Give the highest tier that `count` reaches. `what` says what was counted, as in "games won"."""
    trial.games = list(outcomes)
    tiers: dict[int, float] = trial.bars["tiers"]
    share = max((share for bar, share in tiers.items() if count >= bar), default=0)
    if share >= 1:
        return f"{what.capitalize()}: {count} of {GAMES}."
    tally = [(what.capitalize(), f"{count} of {GAMES}")]
    if higher := [bar for bar in tiers if tiers[bar] > share]:
        tally.append(("Next tier", f"{min(higher)}, for {tiers[min(higher)]:.0%} of the points"))
    if forfeits := [outcome for outcome in trial.games if isinstance(outcome, Mistake)]:
        tally.append(("Games forfeited", f"{len(forfeits)}, the first of them like this"))
        raise Mistake(forfeits[0].name, forfeits[0].example, tally + forfeits[0].facts, share)
    raise Mistake(cause, facts=[*tally, *facts], share=share)


def while_in_reach(values: Iterable[int], needed: float) -> list[int]:
    """A value for each game, until their mean is more than three standard errors short of what is `needed`."""
    played, total, squares = [], 0, 2  # as if two more games had differed, so that a dull start proves nothing
    for games, value in enumerate(values, start=1):
        played.append(value)
        total, squares = total + value, squares + value**2
        if games >= FEWEST_GAMES and total + 3 * sqrt(squares - total**2 / games) < needed * games:
            break
    return played


def raising(outcome: Outcome | Mistake) -> Outcome:
    """Extra credit is not for a strategy that forfeits a game."""
    if isinstance(outcome, Mistake):
        raise outcome
    return outcome
