"""Who can sit at a tournament's table: a bot, or a student's code in a confined child of its own."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from math import inf
from time import monotonic
from typing import Any

import psutil

from cardtable.bench.plain import Plain
from cardtable.checks.marking import PRACTICE_SEED
from cardtable.checks.mistake import Fatal, Mistake
from cardtable.checks.trial import Trial
from cardtable.child.pipe import Pipe
from cardtable.child.process import IDLE_SECONDS, Launcher
from cardtable.contests.contests import Contest
from cardtable.games import queen, racko
from cardtable.games.referee import IllegalMove
from cardtable.handin.recovery import Block
from cardtable.handin.session import Session
from cardtable.lessons.instructor import Files, using

Game = racko.Game | queen.Game

# Processor time. A strategy that is quick enough for its 500-game check is quick enough for these.
CALL_SECONDS = 2
MATCH_SECONDS, SECONDS_A_CALL = 1.5, 0.003
# By the clock, for code that waits and so uses no processor time. There is room for a very busy machine.
WAITING_SECONDS, WAITING_A_CALL, WAITING_FOR_A_CORE = 5, 0.005, 8


@dataclass(frozen=True)
class Code:
    """One way to run a student's notebook."""

    program: list[Block]
    exercises: Files | None = None  # the instructor's, which may say what the lesson's setup gives
    keep_own: bool = False  # their own helpers, in place of the kit's
    skipped: dict[tuple[int, int], str] = field(default_factory=dict)  # the statements that ran away


class KeptWaiting(Exception):
    """The opponent took so long that this seat's child may have been stopped as idle."""


class BotSeat:
    def __init__(self, kind: type[Any]) -> None:
        self.kind = kind

    def sit_down(self) -> None:
        pass

    def begin(self, luck: int) -> None:
        self.bot = self.kind()

    def play_turn(self, game: Game) -> None:
        game.play_turn(self.bot)

    def close(self) -> None:
        pass


class StudentSeat:
    """A `Mistake` from here costs the game. A `Fatal` one, which would end a check, ends its tournament."""

    def __init__(self, code: Code, contest: Contest, launch: Launcher, bars: dict[str, Any] | None = None) -> None:
        self.code, self.contest, self.bars, self._launch = code, contest, bars or {}, launch
        self.session = Session(self._noting_the_child, code.program, dict(code.skipped))
        self.session.begin_task(CALL_SECONDS)
        self._calls, self._waited = 0, 0.0

    def sit_down(self) -> None:
        """Run the notebook."""
        exercise = self.contest.exercise
        with using(self.code.exercises):
            self.trial = Trial(self.session.run, exercise, PRACTICE_SEED, self.bars, inf, self.code.keep_own)
        self.trial.require_functions()
        self.trial.run = self._on_the_clock
        self.start_seconds = self._seconds()
        self._answered = self._next_look = monotonic()

    def begin(self, luck: int) -> None:
        self.trial.restart(luck)
        self.player: Any = self.contest.strategy(self.trial)
        self.player.begin()

    def play_turn(self, game: Game) -> None:
        try:
            game.play_turn(self.player)
        except IllegalMove:
            raise Mistake("illegal") from None

    def close(self) -> None:
        self.session.close()

    @contextmanager
    def _noting_the_child(self, folder: str) -> Iterator[tuple[int, Pipe]]:
        with self._launch(folder) as (self._pid, pipe):
            yield self._pid, pipe

    def _on_the_clock(self, *request: Plain) -> Plain:
        asked = monotonic()
        if asked - self._answered > IDLE_SECONDS - 1:
            raise KeptWaiting
        reply = self.session.run(*request)
        self._answered = monotonic()
        self._calls += 1
        self._waited += self._answered - asked
        if self._answered > self._next_look:  # the processor's clock is slow to read
            self._next_look = self._answered + 0.1
            used = self._seconds() - self.start_seconds
            if used > MATCH_SECONDS + SECONDS_A_CALL * self._calls:
                raise Fatal("too_slow")
            if self._waited > WAITING_SECONDS + WAITING_A_CALL * self._calls + WAITING_FOR_A_CORE * used:
                raise Fatal("waits")
        return reply

    def _seconds(self) -> float:
        with suppress(psutil.Error):
            return float(sum(psutil.Process(self._pid).cpu_times()[:2]))
        return 0


Seat = BotSeat | StudentSeat
