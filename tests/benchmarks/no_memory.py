"""What strategies with no memory earn in lesson 05's tiered check, under the kata's bars and under tighter ones.

python tests/benchmarks/no_memory.py [SEEDS]      about four minutes for 200

Such a strategy is five lists of cards: the discards that it takes, and what it lays down at each position. The
tuned ones came of a search that changed one card at a time. calibrate.py measures the bots Keep Low and Pusher.
"""

import sys
from pathlib import Path
from statistics import fmean

import nbformat

from cardtable.checks.tiers import GAMES
from cardtable.contests.queen.contest import QUEEN, over_the_bar
from cardtable.contests.seat import BotSeat
from cardtable.contests.series import play_series
from cardtable.games.queen.bots import Remember
from cardtable.handin.outline import parse_check

LESSON = Path(__file__).resolve().parents[2] / "solutions" / "05-queen-strategy" / "05-queen-strategy.ipynb"
SEEDS = 200
TIGHTER = {1: 6, 2: 16, 3: 20}


def forgetful(name, takes, *lays):
    class Forgetful:
        def pick_pile(self, discarded):
            return "discard" if discarded in takes.split() else "draw"

        def wants_switch(self, place, hand):
            return hand in lays[place - 1].split()

    Forgetful.name = name
    return Forgetful


LOW_3 = forgetful("The lesson's `keep_low`, with 3", *["Q A 2 3"] * 5)
FOR_THE_BAR = forgetful(
    "Tuned to the kata's bars", "Q A 2 3", "Q A 2 3 4", "Q A 2 3 6 7", "Q A 2 3 4 5 6 7", "Q A 2 4 5 6 7 8 9"
)
FOR_THE_MEAN = forgetful("Tuned to the mean", "Q A 2", "Q A 2", "Q A 2 3 4 6 7 8 9", "Q A 2 3 4 5 6", "Q A 3 4 5")


def lesson_bars():
    cells = nbformat.read(LESSON, 4).cells
    return parse_check(next(cell.source for cell in cells if cell.id == "check-strategy_queen_bar")).bars


def records_of(bot, seed):
    return [played.record for played in play_series(QUEEN, QUEEN.deals(seed, GAMES), BotSeat(bot))]


def share_for(bars, count, mean):
    by_count = [share for bar, share in bars["tiers"].items() if count >= bar]
    by_mean = [share for bar, share in bars["means"].items() if mean <= bar]
    return max([0, *by_count, *by_mean])


def share_of(records, bars):
    count = sum(over_the_bar(record, bars) <= 0 for record in records)
    return share_for(bars, count, fmean(record.scores[0] for record in records))


def row(bot, seeds):
    bars, means, kata, tighter = lesson_bars(), [], [], []
    for seed in range(1, seeds + 1):
        records = records_of(bot, seed)
        means.append(fmean(record.scores[0] for record in records))
        kata.append(share_of(records, bars))
        tighter.append(share_of(records, bars | {"bars": TIGHTER}))
    cells = [bot.name, f"{fmean(means):.2f}", f"{min(means):.2f}"]
    for shares in (kata, tighter):
        cells += [f"{shares.count(1) / seeds:.1%}", f"{sum(share < 0.5 for share in shares) / seeds:.1%}"]
    return f"| {' | '.join(cells)} |"


def main(seeds):
    print("| Strategy | Mean score | Best seed's | Full marks | Under half | Tighter: full marks | Under half |")
    print("|:--|--:|--:|--:|--:|--:|--:|")
    for bot in (LOW_3, FOR_THE_BAR, FOR_THE_MEAN, Remember):
        print(row(bot, seeds), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else SEEDS)
