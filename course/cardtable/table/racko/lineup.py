"""In Racko, a student's code may be a strategy, or the game itself: a loop, or a set of classes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cardtable.checks.exercise import Exercise
from cardtable.checks.mistake import Mistake
from cardtable.contests.contest import Contest
from cardtable.contests.racko.mirror import Mirror
from cardtable.games.racko import STANDARD
from cardtable.games.shape import Game
from cardtable.lessons.catalogue import KIT
from cardtable.table.felt import YOU, Felt
from cardtable.table.lineup import Functions, Lineup, as_written
from cardtable.table.racko.felt import RackoFelt
from cardtable.table.racko.loop import driven_by_clicks
from cardtable.table.scene import Script
from cardtable.table.student_code import StudentCode


class RackoLineup(Lineup):
    felt = RackoFelt

    @classmethod
    def to_play(cls, contest: Contest[Any], functions: Functions) -> Lineup:
        # A student's own game knows no house rule.
        if not functions or _is_a_player(functions[0]) or contest.rules is not STANDARD:
            return super().to_play(contest, functions)
        first, *others = functions
        if isinstance(first, type):
            rival = cls.strategy_of(contest, others) if others else None
            return ClassesLineup(contest, rival, classes=as_written(KIT.exercise("same_games"), [first]))
        takes_arguments = getattr(getattr(first, "__code__", None), "co_argcount", 0)
        if others or takes_arguments:
            return super().to_play(contest, functions)
        return LoopLineup(contest, loop=as_written(KIT.exercise("play_racko"), functions))

    @classmethod
    def strategy_of(cls, contest: Contest[Any], functions: Functions) -> Exercise:
        if len(functions) == 1 and _is_a_player(functions[0]):
            return as_written(KIT.exercise("computer_extra"), functions)
        return super().strategy_of(contest, functions)


def _is_a_player(value: object) -> bool:
    return isinstance(value, type) and hasattr(value, "pick_index")


@dataclass(frozen=True, kw_only=True)
class LoopLineup(RackoLineup):
    """The student's `play_racko` deals, and their `computer_play` is the opponent."""

    loop: Exercise

    can_be_replayed = False

    def rivals(self) -> dict[str, str]:
        return {}

    def players(self) -> tuple[str, ...]:
        return "The computer", YOU

    def script(self, felt: Felt, game: Game) -> Script:
        assert isinstance(felt, RackoFelt)
        yield from driven_by_clicks(felt, StudentCode(self.loop, self.seed), self.seed)


class StudentClasses(StudentCode):
    def located(self, mistake: Mistake) -> Mistake:
        return mistake  # a turn calls many methods, and the last need not be the one at fault


@dataclass(frozen=True, kw_only=True)
class ClassesLineup(RackoLineup):
    """The student's `RackoGame` makes every move too."""

    classes: Exercise

    def follower(self, game: Any) -> Callable[[], None]:
        code = StudentClasses(self.classes, self.seed)
        with code.running():
            mirror = Mirror(code.trial, game)

        def follow() -> None:
            with code.running():
                mirror.follow()

        return follow
