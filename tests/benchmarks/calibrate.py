"""Plays each bot of the ladders on the deals of 1,000 grading seeds, to see how often it lands in each tier.

python tests/benchmarks/calibrate.py                       play the seeds that are still missing
python tests/benchmarks/calibrate.py --seeds 200           only as far as that seed
python tests/benchmarks/calibrate.py --again queen/Pusher  from the first seed, as after a change to that bot
python tests/benchmarks/calibrate.py --tables              play nothing, as after a change of tiers

All from the first seed takes about two hours, half of it for Racko's Champion. A stopped run can be resumed.
The games are kept in calibration.json. From that come the ladder of the charts, and the tables of the manual.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path
from statistics import mean

import nbformat

from cardtable.checks.tiers import GAMES
from cardtable.contests.habits import count_habits
from cardtable.contests.queen.contest import QUEEN, over_the_bar
from cardtable.contests.racko.contest import RACKO
from cardtable.contests.racko.verdicts import EXTRA_WINS
from cardtable.contests.seat import BotSeat
from cardtable.contests.series import play_series
from cardtable.games.queen import bots as queen_bots
from cardtable.games.racko import bots as racko_bots
from cardtable.handin.outline import parse_check
from cardtable.lessons.queen_strategy import checks as queen_strategy

ROOT = Path(__file__).resolve().parents[2]
PLAYED = Path(__file__).with_name("calibration.json")
LADDER = ROOT / "course" / "cardtable" / "contests" / "rungs.json"
QUEEN_LESSON = ROOT / "solutions" / "05-queen-strategy" / "05-queen-strategy.ipynb"
MANUAL = ROOT / "docs" / "figures.md"

SEEDS = 1000
SAVE_EVERY = 20  # seeds
NOTHING = {"counts": [], "totals": [], "deals": [0, 0, 0]}
BOTS = {f"racko/{bot.name}": bot for bot in racko_bots.LADDER}
BOTS |= {f"queen/{bot.name}": bot for bot in queen_bots.LADDER}


def games_of(contest, bot, seed):
    return list(play_series(contest, contest.deals(seed, GAMES), BotSeat(bot)))


def racko_deals(bot, seed):
    """For each deal: the games won from its two seats, and the turns taken."""
    games = games_of(RACKO, bot, seed)
    for pair in zip(games[::2], games[1::2], strict=True):
        yield sum(RACKO.outcome(each).value for each in pair), sum(each.record.turns(each.seat) for each in pair)


def queen_deals(bot, seed):
    """For each deal: 1 if the score was within the bar, and the score."""
    for played in games_of(QUEEN, bot, seed):
        yield int(over_the_bar(played.record, QUEEN.bars) <= 0), played.record.scores[0]


def play(name, seeds, before=NOTHING):
    """By seed, the check's count and the total of turns or scores; and how many deals counted 0, 1 or 2."""
    deals = racko_deals if name.startswith("racko") else queen_deals
    counts, totals, by_deal = before["counts"][:], before["totals"][:], Counter(dict(enumerate(before["deals"])))
    for seed in range(len(counts) + 1, seeds + 1):
        points, sizes = zip(*deals(BOTS[name], seed), strict=True)
        counts.append(sum(points))
        totals.append(sum(sizes))
        by_deal.update(points)
    return {"counts": counts, "totals": totals, "deals": [by_deal[points] for points in range(3)]}


def ladder(played):
    """What `cardtable.contests.ladder` reads."""
    rungs = {
        game: {"rungs": [], "habits": champion_habits(contest)}
        for game, contest in (("racko", RACKO), ("queen", QUEEN))
    }
    for name, bot in BOTS.items():
        game, counts = name.partition("/")[0], played[name]["counts"]
        rung = {
            "name": bot.name,
            "mean": round(mean(counts if game == "racko" else played[name]["totals"]) / GAMES, 4),
        }
        if game == "queen":
            rung["passes"] = round(counts.count(GAMES) / len(counts), 3)
        rungs[game]["rungs"].append(rung)
    return rungs


def champion_habits(contest):
    """How often in a game the champion does each thing that is called a habit, on the practice deals."""
    games = games_of(contest, contest.ladder[-1], 1)
    return {habit: details.total() / GAMES for habit, details in sorted(count_habits(contest, games).items())}


def racko_table(played, tiers):
    bars = sorted(tiers, reverse=True)
    rows = [["Bot", "Games played", "Wins", *(f"{bar}+" for bar in bars), "Below"]]
    for name in [name for name in BOTS if name.startswith("racko")]:
        landed = Counter(next((bar for bar in bars if count >= bar), 0) for count in played[name]["counts"])
        shares = [f"{landed[bar] / landed.total():.1%}" if landed[bar] else "0" for bar in [*bars, 0]]
        games = f"{len(played[name]['counts']) * GAMES:,}"
        rows.append([BOTS[name].name, games, f"{mean(played[name]['counts']) / GAMES:.1%}", *shares])
    return as_table(rows)


def as_table(rows):
    rows.insert(1, [":--"] + ["--:"] * (len(rows[0]) - 1))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def queen_extra(played):
    """How often Champion earns the extra credit, on runs that are put together from whole seeds."""
    pairs = zip(played["queen/Remember"]["totals"], played["queen/Champion"]["totals"], strict=True)
    leads, seeds = [theirs - ours for theirs, ours in pairs], queen_strategy.EXTRA_GAMES // GAMES
    runs = [mean(leads[start : start + seeds]) / GAMES for start in range(0, len(leads), seeds)]
    earned = sum(lead >= queen_strategy.EXTRA_LEAD for lead in runs)
    return (
        f"Champion leads Remember by {mean(runs):.2f}, and earns it in {earned} of {len(runs)} runs of that size."
    )


def queen_marks(played):
    """The share of seeds on which each bot gets each mark, by its count or by its mean."""
    cells = nbformat.read(QUEEN_LESSON, 4).cells
    bars = parse_check(next(cell.source for cell in cells if cell.id == "check-strategy_queen_bar")).bars
    marks = {}
    for name in [name for name in BOTS if name.startswith("queen")]:
        shares = Counter()
        for count, total in zip(played[name]["counts"], played[name]["totals"], strict=True):
            by_count = [share for bar, share in bars["tiers"].items() if count >= bar]
            by_mean = [share for bar, share in bars["means"].items() if total / GAMES <= bar]
            shares[max([0, *by_count, *by_mean])] += 1
        marks[name] = {share: seeds / shares.total() for share, seeds in shares.items()}
    return marks


def queen_table(played):
    marks = queen_marks(played)
    shares = sorted({share for its in marks.values() for share in its}, reverse=True)
    rows = [["Bot", "Games played", "Mean score", "Over the bar", *(f"{share:.0%}" for share in shares)]]
    for name, its in marks.items():
        games, score = len(played[name]["counts"]) * GAMES, mean(played[name]["totals"]) / GAMES
        landed = [f"{its[share]:.1%}" if share in its else "0" for share in shares]
        rows.append([BOTS[name].name, f"{games:,}", f"{score:.2f}", f"{played[name]['deals'][0]:,}", *landed])
    return as_table(rows)


def tables(played):
    racko_tiers = [*RACKO.bars["tiers"], EXTRA_WINS]
    return {
        "racko": racko_table(played, racko_tiers),
        "queen": queen_table(played),
        "queen extra": queen_extra(played),
    }


def with_tables(manual, played):
    for name, table in tables(played).items():
        manual = re.sub(f"(<!-- {name} -->\n).*?(<!-- end -->)", rf"\g<1>{table}\n\g<2>", manual, flags=re.S)
    return manual


def read_played():
    return json.loads(PLAYED.read_text()) if PLAYED.exists() else {}


def play_and_save(name, seeds, games):
    while len(games["counts"]) < seeds:
        games = play(name, min(seeds, len(games["counts"]) + SAVE_EVERY), games)
        lines = [f"{json.dumps(bot)}: {json.dumps(its)}" for bot, its in (read_played() | {name: games}).items()]
        PLAYED.write_text("{\n" + ",\n".join(sorted(lines)) + "\n}\n")
        print(f"{name}: {len(games['counts'])} seeds", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bots", nargs="*")
    parser.add_argument("--seeds", type=int, default=SEEDS)
    parser.add_argument("--again", action="store_true")
    parser.add_argument("--tables", action="store_true")
    asked = parser.parse_args()
    if unknown := set(asked.bots) - BOTS.keys():
        parser.error(f"There is no bot {min(unknown)!r}. Choose from: {', '.join(BOTS)}.")
    for name in [] if asked.tables else asked.bots or BOTS:
        play_and_save(name, asked.seeds, NOTHING if asked.again else read_played().get(name, NOTHING))
    LADDER.write_text(json.dumps(ladder(read_played()), indent=2) + "\n")
    MANUAL.write_text(with_tables(MANUAL.read_text(encoding="utf-8"), read_played()), encoding="utf-8")


if __name__ == "__main__":
    main()
