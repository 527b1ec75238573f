"""Before the rounds, each strategy plays the standard bot. That shows whether it can play, and how to run it."""

import ast
import re
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from autograder.sandbox.job import Sandbox
from autograder.sandbox.launcher import launcher
from autograder.tournament.match import Match, Played, play_games
from autograder.tournament.seats import BotSeat, Code, StudentSeat
from cardtable.checks.mistake import Mistake
from cardtable.contests.contests import CONTESTS, Contest
from cardtable.handin.marker import program_above
from cardtable.handin.outline import Outline, Test
from cardtable.handin.reading import Cell
from cardtable.handin.recovery import CANNOT_PARSE, Block, Statement, recover

DEALS = 10
IMPORTS_A_BOT = re.compile(r"(?m)^\s*(from|import) cardtable\.games\.(racko|queen)(\.| import )bots")
# A notebook is run afresh for every match, so what it does before it can play has a limit, in processor time.
BRISK_START, SLOWEST_START = 0.25, 2


@dataclass(frozen=True)
class WarmUp:
    game: str
    cells: list[Cell]
    outline: Outline
    test: Test  # the lesson's check of the strategy
    sandbox: Sandbox

    @property
    def contest(self) -> Contest:
        return CONTESTS[self.game]

    def seat(self, code: Code) -> StudentSeat:
        launch, _ = launcher(self.sandbox.hidden, self.sandbox.confine)
        return StudentSeat(code, self.contest, launch, self.test.check.bars if self.test.check else {})


class Tried(NamedTuple):
    code: Code
    games: list[Played]
    has_helpers: bool
    start_seconds: float

    @property
    def failure(self) -> str:
        """Why it cannot take part, if it cannot."""
        forfeits = [game.forfeit for game in self.games if game.forfeit]
        if forfeits and (forfeits[-1].is_fatal or len(forfeits) == len(self.games)):
            return forfeits[-1].cause
        return "too_slow" if self.start_seconds > SLOWEST_START else ""


def warm_up(job: WarmUp) -> Code | str:
    """The code to enter, or the name of the mistake that keeps it from playing."""
    ways = _ways(job)
    best = ways[0] if len(ways) == 1 else max(ways, key=lambda way: (_share(job, way), not way.failure))
    if best.start_seconds > BRISK_START:
        lean = _try(job, _without_experiments(best.code))
        best = lean if lean.games == best.games else best
    if best.failure and any(IMPORTS_A_BOT.search(cell.source) for cell in _own_cells(job)):
        return "uses_the_kit"  # a confined child cannot even import the bots, so it saw only some error
    return best.failure or best.code


def _own_cells(job: WarmUp) -> list[Cell]:
    handed_out = {cell.source for cell in job.outline.edition}
    return [cell for cell in job.cells if cell.kind == "code" and cell.source not in handed_out]


def _ways(job: WarmUp) -> list[Tried]:
    """What the grader would try, in its order, leaving out what plays just like an earlier way."""
    program = recover(job.cells, job.outline)
    tried: list[Tried] = []
    for blocks in (program, program_above(job.test, job.cells, job.outline, program)):
        if blocks:
            skipped = tried[0].code.skipped if tried else {}
            tried.append(first := _try(job, Code(blocks, job.outline.own, skipped=skipped)))
            if first.has_helpers and first.failure != "waits":
                tried.append(_try(job, replace(first.code, keep_own=True)))
    return [way for number, way in enumerate(tried) if all(way.games != each.games for each in tried[:number])]


def _try(job: WarmUp, code: Code) -> Tried:
    match = Match(job.game, (code, job.contest.opponent), "warm-up", DEALS, job.sandbox, recorded=True)
    with closing(job.seat(code)) as seat:
        games = play_games(match, [seat, BotSeat(job.contest.opponent)])
    code = replace(code, skipped=seat.session.skipped)
    if games[0].record is None:  # it never sat down
        return Tried(code, games, False, 0)
    return Tried(code, games, bool(seat.trial.own_helpers), seat.start_seconds)


def _share(job: WarmUp, way: Tried) -> float:
    """The share of the points that the lesson's 500-game check gives."""
    if way.failure:
        return 0
    (part,) = job.contest.exercise.parts
    with closing(job.seat(way.code)) as seat, suppress(Exception):
        try:
            seat.sit_down()
            part.test(seat.trial)
            return 1
        except Mistake as mistake:
            return mistake.share
    return 0


def _without_experiments(code: Code) -> Code:
    """Skip the top-level statements that loop, or that use the notebook's own functions."""
    own = {name for block in code.program for name in block.names}

    def is_experiment(block: Block, statement: Statement) -> bool:
        with suppress(*CANNOT_PARSE):
            tree = ast.parse("\n".join(block.source.split("\n")[statement.first - 1 : statement.last]))
            return any(
                isinstance(node, ast.For | ast.While) or (isinstance(node, ast.Name) and node.id in own)
                for node in ast.walk(tree)
            )
        return False

    program = [
        block._replace(statements=tuple(s for s in block.statements if s.defines or not is_experiment(block, s)))
        for block in code.program
    ]
    return replace(code, program=program)
