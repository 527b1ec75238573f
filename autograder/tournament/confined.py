"""A student's seat in a tournament: their code runs in a confined child of its own, and on the clock."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from cardtable.checks.exercise import Exercise
from cardtable.checks.mistake import Fatal, Mistake
from cardtable.checks.trial import Trial
from cardtable.child.process import IDLE_SECONDS, Launcher
from cardtable.games.shape import Game
from cardtable.handin.session import Interpretation, Session

# Processor time. A strategy that is quick enough for its 500-game check is quick enough for these.
CALL_SECONDS = 2
MATCH_SECONDS, SECONDS_A_CALL = 1.5, 0.003
# By the clock, for code that waits and so uses no processor time. There is room for a very busy machine.
WAITING_SECONDS, WAITING_A_CALL, WAITING_FOR_A_CORE = 5, 0.005, 8


KEPT_WAITING = "kept_waiting"  # by the opponent, for so long that this seat's child may have been stopped as idle


class ConfinedSeat:
    """A `Mistake` from here costs the game. A `Fatal` one, which would end a check, ends its tournament."""

    name = ""

    def __init__(self, program: Interpretation, check: Exercise, launch: Launcher) -> None:
        self.check = check
        self.session = Session(launch, program)
        self.session.begin_task(CALL_SECONDS)
        self.has_own_helpers = False
        self.start_seconds = 0.0  # that the notebook takes to run
        self._calls, self._waited = 0, 0.0
        self._answered: float | None = None  # until the notebook has run

    def sit_down(self) -> None:
        """Run the notebook."""
        with _trusting_nothing():
            trial = Trial(self._run, self.check, self.session.program.keep_own)
            trial.require_functions()
        self.seat, self.has_own_helpers = self.check.contest.seat(trial), bool(trial.own_helpers)
        self.start_seconds = self.session.cpu_seconds()
        self._answered = self._next_look = monotonic()

    def begin(self, game: Game, luck: int) -> None:
        with _trusting_nothing():
            self.seat.begin(game, luck)

    def play_turn(self, game: Game) -> None:
        with _trusting_nothing():
            self.seat.play_turn(game)

    def close(self) -> None:
        self.session.close()

    def _run(self, probe: Callable[..., Any], /, *args: Any, **none: Any) -> Any:
        if self._answered is None:
            return self.session.run(probe, *args)
        asked = monotonic()
        if asked - self._answered > IDLE_SECONDS - 1:
            raise Fatal(KEPT_WAITING)
        reply = self.session.run(probe, *args)
        self._answered = monotonic()
        self._calls += 1
        self._waited += self._answered - asked
        if self._answered > self._next_look:  # the processor's clock is slow to read
            self._next_look = self._answered + 0.1
            used = self.session.cpu_seconds() - self.start_seconds
            if used > MATCH_SECONDS + SECONDS_A_CALL * self._calls:
                raise Fatal("too_slow")
            if self._waited > WAITING_SECONDS + WAITING_A_CALL * self._calls + WAITING_FOR_A_CORE * used:
                raise Fatal("waits")
        return reply


@contextmanager
def _trusting_nothing() -> Iterator[None]:
    """The child is the student's, and may say anything."""
    try:
        yield
    except Mistake:
        raise
    except Exception:
        raise Fatal("garbled") from None
