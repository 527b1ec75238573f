"""Who can be measured: the student's functions, a version of them that was kept, or a bot."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from math import inf
from typing import Any

from cardtable.bench import Workspace
from cardtable.checks.marking import PRACTICE_SEED
from cardtable.checks.tiers import play_all, without_forfeits
from cardtable.checks.trial import Trial
from cardtable.contests.contests import Contest, Played
from cardtable.lessons.catalogue import look_up
from cardtable.notebook.kernel import name_in_notebook, open_bench, workspace

# The functions, or one name. Nothing at all means the lesson's answer.
Strategy = Sequence[Callable[..., Any] | str]


class NotKept(Exception):
    """No such version. That is no fault of the call's: after a restart, or before a first answer, there is none."""


class Bot:
    def __init__(self, contest: Contest, kind: type[Any]) -> None:
        self.contest, self.kind = contest, kind
        self.name: str = kind.name

    def play(self, deals: Sequence[Any], first: int, opponent: type) -> list[Played]:
        return [self.contest.play(self.kind(), deal, opponent) for deal in deals]


class Version:
    """A student's functions and their memory, frozen now. Nothing that the notebook does later changes them."""

    def __init__(self, contest: Contest, functions: Strategy, name: str) -> None:
        self.contest, self.name = contest, name
        exercise = contest.exercise
        if functions:
            names = [*map(name_in_notebook, functions)]
            exercise.require_strategy(len(names))
            is_the_answer = all(name in role.names for name, role in zip(names, exercise.functions, strict=False))
            exercise = exercise.played_by(names if is_the_answer else [*names, ""])  # new_game is the answer's
        with open_bench() as self.bench:
            self.trial = Trial(self.bench.run, exercise, PRACTICE_SEED, {}, deadline=inf, keep_own=True)
        self.trial.require_functions()

    def play(self, deals: Sequence[Any], first: int, opponent: type) -> list[Played]:
        """`first` numbers the games as a check does, so that a strategy that uses `random` plays alike in both."""

        def meet(trial: Trial, deal: Any) -> Played:
            student = self.contest.strategy(trial)
            student.begin()
            with student.refereed():
                return self.contest.play(student, deal, opponent)

        with open_bench(self.bench):
            return without_forfeits(play_all(self.trial, meet, deals, first), first)

    @contextmanager
    def overheard(self, run: Callable[..., Any]) -> Iterator[None]:
        """Send the questions through `run`, which has to pass them on to the bench."""
        self.trial.run = run
        try:
            yield
        finally:
            self.trial.run = self.bench.run


Entrant = Bot | Version


@cache
def _kept(space: Workspace, game: str) -> dict[str, Entrant]:
    return {}


def kept(contest: Contest) -> dict[str, Entrant]:
    return _kept(workspace(), contest.name)


def bots(contest: Contest) -> dict[str, Bot]:
    return {kind.name: Bot(contest, kind) for kind in contest.ladder}


def by_name(name: str, known: dict[str, Any], kind: str) -> Any:
    """Capitals do not matter."""
    return look_up(next((each for each in known if each.lower() == str(name).lower()), name), known, kind)


def entrant(contest: Contest, strategy: Strategy, name: str = "your strategy") -> Entrant:
    if len(strategy) != 1 or not isinstance(strategy[0], str):
        return Version(contest, strategy, name)
    try:
        found: Entrant = by_name(strategy[0], {**kept(contest), **bots(contest)}, "kept version or bot")
    except ValueError as error:
        raise NotKept(error) from None
    return found


def as_code(strategy: Strategy) -> str:
    return ", ".join(f'"{each}"' if isinstance(each, str) else name_in_notebook(each) for each in strategy)
