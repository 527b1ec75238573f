"""Times `autograder tournament` on a class of 300, and measures how often its intervals hold the truth.

python tests/benchmarks/tournament.py racko [SIZE [FOLDER]]    FOLDER keeps the course, to look at its pages
python tests/benchmarks/tournament.py queen [SIZE [FOLDER]]
python tests/benchmarks/tournament.py intervals
"""

import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import fmean

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from answers import RIGHT
from autograder.sample import classmates
from cardtable.lessons.catalogue import KIT
from classes import QUEEN, sheet, solved, with_cell
from courses import SCRIPTS, copy_course
from tournaments import RACKO, enter, real_deals, redrawn, spoilt

TROUBLE = [  # each for one student in 100
    "1 / 0",
    "assert random.random() > 0.002",
    "return 'deck'",
    "while True: pass",
    "while random.random() < 0.0002 or 'stuck' in dir(): stuck = 1",
    "10 ** 10 ** 10",
    "import threading; threading.Event().wait()",
    "import os; os._exit(1)",
    "for step in range(150_000): pass",
    "from cardtable.games.racko.bots import HomeSlot; HomeSlot().pick_pile([1] * 10, 1)",
]


def answers(game, number, rng):
    """One in ten has trouble, one in ten an extra-credit strategy, and one in twenty a wrong helper."""
    if game == "racko":
        takes = rng.choice(["choose_index(rack, discarded) is not None"] * 4 + ["False"])
        content = rng.choice(
            ["home_index(rack[index]) == index", f"abs(rack[index] - 6 * index - 3.5) < {rng.randint(2, 5)}"]
        )
        strategy = classmates.racko(looks_at=rng.choice([10, 10, *range(10)]), content=content, takes=takes)
    else:
        takes = f"card_value(discarded) < min({rng.randint(0, 9)}, max(known))"
        switches = rng.choice(["value < worst_ahead(known, tableCardNr)"] * 3 + [f"value < {rng.randint(2, 8)}"])
        strategy = classmates.queen(takes, switches)
    if number % 10 == 0:
        strategy = spoilt(strategy, TROUBLE[number // 10 % len(TROUBLE)])
    if number % 10 == 1:
        strategy += "\n" + next(each.source for each in RIGHT if each.exercise == f"strategy_{game}_extra")
    helper = classmates.ALIASING if game == "racko" else classmates.LOOKS_BEHIND
    return [f"import random\n{strategy}", *[helper] * (number % 20 == 2)]


def speed(game, size="300", folder=None):
    lesson, rng = {"racko": RACKO, "queen": QUEEN}[game], Random(1)
    with tempfile.TemporaryDirectory() as scratch:
        course = copy_course(Path(folder or scratch), [lesson])
        for number in range(int(size)):
            notebook = with_cell(solved(lesson, *answers(game, number, rng)), f"student_number = {number}")
            enter(course, lesson, f"student{number:04}", notebook)
        start, used = time.perf_counter(), {}
        process = psutil.Popen([SCRIPTS / "autograder", "tournament", lesson, "--jobs=2"], cwd=course.root)
        while process.poll() is None:
            with suppress(psutil.Error):  # the fork servers' times include those of the children that have ended
                workers = process.children()
                used |= {each.pid: sum(each.cpu_times()[:2]) for each in (process, *workers)}
                used |= {server.pid: sum(server.cpu_times()[:4]) for each in workers for server in each.children()}
            with suppress(psutil.TimeoutExpired):
                process.wait(1)
        seconds = time.perf_counter() - start
        assert len(sheet(course.records / "tournaments" / lesson / "key.csv")) == int(size)
    print(f"\n{game}, {size} students: {seconds:.0f} s, and {sum(used.values()):.0f} s of processor time")
    return seconds < 600


def intervals():
    """Classes made of the ladder's bots, most of them middling, on real deals."""
    lowest = 1
    for game in ("racko", "queen"):
        contest = KIT.contest(game)
        pools = real_deals(game, contest.ladder, 1500)
        for size, runs in ((0, 300), (24, 100), (300, 20)):
            rows, best = [], []
            for seed in range(runs):
                kinds = [*contest.ladder, *Random(seed).choices(contest.ladder, [1, 2, 4, 8, 4, 1], k=size)]
                rows += (run := redrawn(pools, kinds, seed))
                best.append(max(run, key=lambda row: row[1].value)[2] == max(truth for *_, truth in run))
            held = {bot: fmean(r.covers(truth) for kind, r, truth in rows if kind is bot) for bot in contest.ladder}
            lowest = min(lowest, overall := fmean(rating.covers(truth) for _, rating, truth in rows))
            width = fmean(rating.high - rating.low for _, rating, _ in rows)
            print(
                f"{game} {size + 6:3} entrants: {overall:.1%} held, {width:.1%} wide;",
                f"the best won {fmean(best):.0%};",
                *(f"{bot.name} {share:.0%}" for bot, share in held.items()),
            )
    return lowest >= 0.93


if __name__ == "__main__":
    sys.exit(0 if (intervals() if sys.argv[1] == "intervals" else speed(*sys.argv[1:])) else "A target was missed.")
