"""Times the strategy lab in processor seconds, each part beside the same number of bare games between bots.

python tests/benchmarks/strategy.py
"""

import sys
from pathlib import Path
from statistics import median
from time import process_time
from timeit import repeat

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from cardtable.contests.appraisal import appraisal
from cardtable.contests.queen.contest import QUEEN
from cardtable.contests.racko.contest import RACKO
from cardtable.contests.seat import BotSeat
from cardtable.contests.series import play_series
from cardtable.lessons.catalogue import KIT
from cardtable.table.replay import replay_widget
from students import Student

RUNS = 3


def seconds(work):
    return median(repeat(work, timer=process_time, number=1, repeat=RUNS))


def games_of(contest, bot, games):
    return list(play_series(contest, contest.deals(1, games), BotSeat(bot)))


def review_of(contest, game):
    replay_widget(game.record, {each.move: each.sentence for each in contest.blunders(game.record, game.seat)})


def timings(game, contest):
    """What was timed, its seconds, and its target."""
    name = KIT.tiered_check(game).name
    student = Student.of(name)
    result = student.judge(name)

    def cell(call):
        student.run(f"cardtable.{call}")
        student.last.raise_error()

    yield "measure", seconds(lambda: cell(f"measure('{game}')")), 5
    yield "measure against Champion", seconds(lambda: cell(f"measure('{game}', against='Champion')")), 5
    yield "review", seconds(lambda: cell(f"review('{game}')")), 5
    games = [each for bot in contest.ladder for each in games_of(contest, bot, 4)]
    yield (
        "one game's review, slowest",
        max(seconds(lambda each=each: review_of(contest, each)) for each in games),
        1,
    )
    yield "extra credit, model answer", seconds(lambda: student.judge(f"strategy_{game}_extra")), 0.5
    yield "words for the feedback", seconds(lambda: appraisal(result)), 0.04


if __name__ == "__main__":
    missed = []
    for game, contest in (("racko", RACKO), ("queen", QUEEN)):
        bare = seconds(lambda contest=contest: games_of(contest, contest.opponent, 500))
        print(f"{game}: 500 bare games take {bare:.3f} s")
        for what, taken, target in timings(game, contest):
            print(f"  {what:28} {taken:6.3f} s  {taken / bare:5.1f} times the bare games  (target {target} s)")
            missed += [f"{game}: {what}"] * (taken > target)
    sys.exit(f"Over the target: {', '.join(missed)}." if missed else 0)
