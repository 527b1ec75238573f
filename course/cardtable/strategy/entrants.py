"""Who can be measured: the student's functions, a version of them that was kept, or a bot."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from cardtable.bench.history import History
from cardtable.checks.names import look_up_in_any_case
from cardtable.checks.played import Played
from cardtable.checks.tiers import without_forfeits
from cardtable.checks.trial import Trial
from cardtable.contests.contest import Contest
from cardtable.contests.deals import Deal
from cardtable.contests.seat import BotSeat, Seat
from cardtable.contests.series import play_series, play_trial
from cardtable.notebook.kernel import history, name_in_notebook, open_bench
from cardtable.notebook.lesson import open_lesson
from cardtable.notebook.own_helpers import warn_of_faulty_helpers

# The functions, or one name. Nothing at all means the lesson's answer.
Strategy = Sequence[Callable[..., Any] | str]


class NotKept(Exception):
    """No such version. That is no fault of the call's: after a restart, or before a first answer, there is none."""


class BotEntrant:
    def __init__(self, contest: Contest[Any], seat: BotSeat) -> None:
        self.contest, self.seat, self.name = contest, seat, seat.name

    def play(self, deals: Sequence[Deal], rival: Seat | None = None) -> list[Played[Any]]:
        return list(play_series(self.contest, deals, self.seat, rival))


class Version:
    """A student's functions and their memory, frozen now. Nothing that the notebook does later changes them."""

    def __init__(self, contest: Contest[Any], functions: Strategy, name: str) -> None:
        self.contest, self.name = contest, name
        exercise = open_lesson().tiered_check(contest.name)
        if functions:
            names = [*map(name_in_notebook, functions)]
            exercise.require_strategy(len(names))
            is_the_answer = all(name in role.names for name, role in zip(names, exercise.functions, strict=False))
            exercise = exercise.played_by(names if is_the_answer else [*names, ""])  # new_game is the answer's
        warn_of_faulty_helpers(exercise.names)
        with open_bench() as self.bench:
            self.trial = Trial(self.bench.run, exercise, keep_own=True)
        self.trial.require_functions()

    def play(self, deals: Sequence[Deal], rival: Seat | None = None, seat: Seat | None = None) -> list[Played[Any]]:
        """A forfeit is raised, with the number of its game. A check's deals have that as their luck."""
        with open_bench(self.bench):
            return without_forfeits(play_trial(self.trial, self.contest, deals, seat, rival), first=deals[0].luck)


Entrant = BotEntrant | Version


@cache
def _kept(notebook: History, game: str) -> dict[str, Entrant]:
    return {}


def kept(contest: Contest[Any]) -> dict[str, Entrant]:
    return _kept(history(), contest.name)


def bots(contest: Contest[Any]) -> dict[str, BotEntrant]:
    return {kind.name: BotEntrant(contest, BotSeat(kind)) for kind in contest.ladder}


def entrant(contest: Contest[Any], strategy: Strategy, name: str = "your strategy") -> Entrant:
    if len(strategy) != 1 or not isinstance(strategy[0], str):
        return Version(contest, strategy, name)
    try:
        return look_up_in_any_case(strategy[0], {**kept(contest), **bots(contest)}, "kept version or bot")
    except ValueError as error:
        raise NotKept(error) from None


def as_code(strategy: Strategy) -> str:
    return ", ".join(f'"{each}"' if isinstance(each, str) else name_in_notebook(each) for each in strategy)
