"""Runs the case that failed once more, line by line, so that the student can step through it."""

from contextlib import suppress
from dataclasses import replace

from cardtable.bench.bench import Run
from cardtable.bench.retracing import retrace
from cardtable.checks.marking import BROKEN_CHECK, Result
from cardtable.checks.mistake import Mistake, Replay
from cardtable.checks.tiers import GAMES
from cardtable.checks.trial import Trial
from cardtable.contests.seat import BotSeat
from cardtable.handin.marks import DOUBTFUL
from cardtable.views.report import NO_FAULT

FIRST_STEPS, LAST_STEPS = 50, 25
NOTHING_TO_SEE = {*NO_FAULT, *DOUBTFUL, BROKEN_CHECK, "unreadable", "MemoryError", "fills_the_disk"}
NOTHING_TO_SEE |= {"forbidden", "required"}


def with_trace(run: Run, result: Result, seed: int) -> Result:
    """The mark is settled, so nothing that goes wrong here matters."""
    mistake = result.mistake
    if not (mistake and mistake.replay) or mistake.name in NOTHING_TO_SEE:
        return result
    with suppress(Exception):
        trial = Trial(run, result.exercise, result.kept_own, seed)
        replay = _costliest_turn(trial, result) or mistake.replay
        for probe, args in replay.before:
            run(probe, *args)
        trace = run(retrace, replay.moment, FIRST_STEPS, LAST_STEPS)
        return replace(result, mistake=replace(mistake, replay=Replay((), (), replay.words)), trace=trace)
    return result


def _costliest_turn(trial: Trial, result: Result) -> Replay | None:
    """Of a strategy that is legal but not good enough. Its worst game is played again as far as that turn."""
    contest = result.exercise.contest
    if not (contest and result.games) or any(played.forfeit for played in result.games):
        return None
    ((number, blunders),) = contest.worst(result.games, result.bars, 1).items()
    deal = contest.deals(trial.seed, GAMES)[number]
    game, seat, rival = contest.start(deal.seed, deal.players), contest.seat(trial), BotSeat(contest.opponent)
    own_moves = [index for index, move in enumerate(result.games[number].record.moves) if move.seat == deal.seat]
    move = blunders[0].move if blunders else own_moves[-1]
    with suppress(Mistake):
        seat.begin(game, deal.luck)
        rival.begin(game, deal.luck)
        while len(game.moves) <= move and not game.over:
            known = len(trial.requests)
            (seat if game.seat == deal.seat else rival).play_turn(game)
        words = f"a turn of game {number + 1}, one of your worst"
        return trial.replay(len(trial.requests) - known, f"{words}. {blunders[0].sentence}" if blunders else words)
    return None
