"""A student's functions at the table: guarded, on a memory of their own, and with their failures put into words."""

import linecache
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from IPython.core.getipython import get_ipython

from cardtable.bench.bench import Bench
from cardtable.checks.exercise import Exercise
from cardtable.checks.mistake import Mistake
from cardtable.checks.trial import Trial
from cardtable.contests.contest import Contest
from cardtable.games.shape import Game
from cardtable.lessons.instructor import worded_here
from cardtable.notebook.kernel import between_cells, history, open_bench
from cardtable.views.report import NOT_BEGUN, Report, explain


class Trouble(Exception):
    """The student's code cannot go on with this game."""

    def __init__(self, report: Report) -> None:
        self.report = report


def names_a_line(mistake: Mistake) -> bool:
    return any(label.startswith("Line ") for label, _ in mistake.facts)


class StudentCode:
    """The functions of an exercise, as they are when a game starts."""

    def __init__(self, exercise: Exercise, seed: int) -> None:
        self.exercise = exercise
        self.bench = Bench(history())
        self._random = random.getstate()
        self._last_return = ("", "", 0)
        with self.running():
            self.trial = Trial(self.bench.run, exercise, keep_own=True, seed=seed)
            self.trial.require_functions()
            self.trial.restart(seed)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Let the code run, with `random` where it left off. A Mistake comes out as Trouble."""
        with between_cells(get_ipython()), open_bench(self.bench):
            tracer = sys.gettrace()
            random.setstate(self._random)
            sys.settrace(self._trace)
            try:
                yield
            except Mistake as mistake:
                title = "Not started" if mistake.name in NOT_BEGUN else "Your code stopped the game"
                raise Trouble(explain(worded_here(self.exercise), self.located(mistake), title)) from None
            finally:
                sys.settrace(tracer)
                self._random = random.getstate()

    def _trace(self, frame: FrameType, event: str, arg: object) -> Any:
        """An illegal answer has no traceback, so note the line at which each of their functions ends."""
        if frame.f_globals is not self.bench.namespace:
            return None
        frame.f_trace_lines = False
        if event == "return":
            self._last_return = (frame.f_code.co_name, frame.f_code.co_filename, frame.f_lineno)
        return self._trace

    def located(self, mistake: Mistake) -> Mistake:
        """The mistake, with the last line that their code ran, unless it names a line already."""
        function, file, line = self._last_return
        if line and not names_a_line(mistake) and mistake.name not in {*NOT_BEGUN, "wrong_parameters"}:
            mistake.facts.append((f"Line {line}, in {function}", linecache.getline(file, line).strip()))
        return mistake


class StudentAtTable:
    """A student's strategy in one place of one game: its seat, with a memory and a `random` of its own."""

    name = "Your strategy"

    def __init__(self, contest: Contest[Any], exercise: Exercise, seed: int) -> None:
        self.code = StudentCode(exercise, seed)
        self.seat = contest.seat(self.code.trial)

    def begin(self, game: Game, luck: int) -> None:
        with self.code.running():
            self.seat.begin(game, luck)

    def play_turn(self, game: Game) -> None:
        with self.code.running():
            self.seat.play_turn(game)
