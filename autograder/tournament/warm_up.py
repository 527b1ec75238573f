"""Before the rounds, each strategy plays the standard bot. That shows whether it can play, and how to run it."""

import ast
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from autograder.sandbox.job import Sandbox
from autograder.sandbox.launcher import launcher
from autograder.tournament.match import Match, blame_for, play_games, seat_for
from cardtable.bench.stubs import CANNOT_PARSE
from cardtable.checks.played import Played
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.contests.seat import BotSeat
from cardtable.handin.marker import from_the_top, judge_cells
from cardtable.handin.outline import Outline, Test
from cardtable.handin.reading import Cell
from cardtable.handin.recovery import Statement, recover
from cardtable.handin.session import Interpretation

DEALS = 10
# A notebook is run afresh for every match, so what it does before it can play has a limit, in processor time.
BRISK_START, SLOWEST_START = 0.25, 2


@dataclass(frozen=True)
class WarmUp:
    contest: str
    cells: list[Cell]
    outline: Outline
    test: Test  # the lesson's check of the strategy
    sandbox: Sandbox


class Tried(NamedTuple):
    program: Interpretation
    games: list[Played[Any]]
    has_own_helpers: bool
    start_seconds: float

    @property
    def failure(self) -> str:
        """Why it cannot take part, if it cannot."""
        blames = [blame for blame in map(blame_for, self.games) if blame]
        if blames and (blames[-1].is_fatal or len(blames) == len(self.games)):
            return blames[-1].cause
        return "too_slow" if self.start_seconds > SLOWEST_START else ""


def warm_up(job: WarmUp) -> Interpretation | str:
    """The program to enter, or the name of the mistake that keeps it from playing."""
    best = _as_marked(job)
    if best.start_seconds > BRISK_START:
        lean = _try(job, _without_experiments(best.program))
        best = lean if lean.games == best.games else best
    return best.failure or best.program


def _as_marked(job: WarmUp) -> Tried:
    """The interpretation that earns the mark. That takes 500 games, so the marker is asked only if it matters."""
    first = _try(job, Interpretation(recover(job.cells, job.outline), job.outline.given))
    others = [program for _, program in from_the_top([job.test], job.cells, job.outline, first.program)]
    if first.has_own_helpers:
        others.append(replace(first.program, keep_own=True))
    if first.failure == "waits" or all(_try(job, program).games == first.games for program in others):
        return first
    launch, _ = launcher(job.sandbox.hidden, job.sandbox.confine)
    judged = judge_cells(job.cells, replace(job.outline, tests=(job.test,)), PRACTICE_SEED, launch)
    return _try(job, judged[job.test.name].program)


def _try(job: WarmUp, program: Interpretation) -> Tried:
    opponent = job.outline.catalogue.contest(job.contest).opponent
    match = Match(job.contest, (program, opponent.name), "warm-up", DEALS, job.sandbox, job.outline.added)
    with closing(seat_for(match, program, 0)) as seat:
        games = play_games(match, [seat, BotSeat(opponent)])
    return Tried(seat.session.program, games, seat.has_own_helpers, seat.start_seconds)


def _without_experiments(program: Interpretation) -> Interpretation:
    """Skip the top-level statements that loop, or that use the notebook's own functions."""
    own = {name for block in program.blocks for name in block.names}

    def is_experiment(lines: list[str], statement: Statement) -> bool:
        with suppress(*CANNOT_PARSE):
            tree = ast.parse("\n".join(lines[statement.first - 1 : statement.last]))
            return any(
                isinstance(node, ast.For | ast.While) or (isinstance(node, ast.Name) and node.id in own)
                for node in ast.walk(tree)
            )
        return False

    blocks = []
    for block in program.blocks:
        lines = block.source.split("\n")
        kept = [each for each in block.statements if each.defines or not is_experiment(lines, each)]
        blocks.append(block._replace(statements=tuple(kept)))
    return replace(program, blocks=blocks)
