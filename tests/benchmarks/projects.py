"""Measures the projects: their ladders, their model answers, and what other lessons' model answers earn in them.

python tests/benchmarks/projects.py [GAME ...]      about five minutes for all three
python tests/benchmarks/projects.py --tables        play nothing, and write the manual's table

A model answer is its notebook's own cells, run bare. It plays the check's deals for the first grading seeds. Those
are too few to show a miss in 200, so its chance is estimated from many more runs, whose deals are drawn from them
with replacement. The results go to projects.json, to the ladder of the charts, and to the manual.
"""

import json
import re
import sys
from pathlib import Path
from random import Random
from statistics import fmean

import nbformat

from cardtable.checks.tiers import GAMES
from cardtable.contests.habits import count_habits
from cardtable.contests.seat import BotSeat
from cardtable.contests.series import play_series
from cardtable.lessons.catalogue import KIT

ROOT = Path(__file__).resolve().parents[2]
MEASURED = Path(__file__).with_name("projects.json")
LADDER = ROOT / "course" / "cardtable" / "contests" / "house_rungs.json"
MANUAL = ROOT / "docs" / "figures.md"

PROJECTS = ("racko-run", "racko-peak", "queen-twins")
MODEL_SEEDS, OTHER_SEEDS, BOT_SEEDS = 50, 4, 6
RUNS = 20_000


def model_of(lesson, then=""):
    """A lesson's model answer, as a bot. Each game runs its cells afresh."""
    cells = nbformat.read(ROOT / "solutions" / lesson / f"{lesson}.ipynb", 4).cells
    answers = [each.source for each in cells if each.cell_type == "code" and "BEGIN SOLUTION" in each.source]
    code = compile("\n".join([*answers, then]), lesson, "exec")

    class Model:
        name = lesson

        def __init__(self):
            names = dict(KIT.lessons[lesson].given)
            exec(code, names)
            self.pick_pile = names.get("choose_pile") or names["draw"]
            self.pick_index, self.wants_switch = names.get("choose_index"), names.get("switchCard")

    return Model


def games_of(contest, bot, seeds):
    for seed in seeds:
        yield from play_series(contest, contest.deals(seed, GAMES), BotSeat(bot))


def values(contest, bot, seeds):
    return [contest.outcome(played).value for played in games_of(contest, bot, seeds)]


def share_for(contest, total):
    """Of the tiered check's points, for the total of a run's wins or scores."""
    if "means" in contest.bars:
        return max((share for bar, share in contest.bars["means"].items() if total / GAMES <= bar), default=0)
    return max((share for bar, share in contest.bars["tiers"].items() if total >= bar), default=0)


def measure_model(contest, lesson, seeds):
    played, size = values(contest, model_of(lesson), range(1, seeds + 1)), contest.games_a_deal
    deals, rng = [sum(played[at : at + size]) for at in range(0, len(played), size)], Random(0)
    drawn = [share_for(contest, sum(rng.choices(deals, k=GAMES // size))) for _ in range(RUNS)]
    totals = [sum(played[at : at + GAMES]) for at in range(0, len(played), GAMES)]
    shares = [share_for(contest, total) for total in totals]
    return {
        "seeds": seeds,
        "first seed": totals[0],
        "mean": round(fmean(played), 4),
        "range": [min(totals) / GAMES, max(totals) / GAMES],
        "seeds in full": shares.count(1),
        "full": drawn.count(1) / RUNS,
        "most": max(shares + drawn),
    }


def measure_models(contest):
    """Of every lesson that asks for a strategy with these functions."""
    own = KIT.tiered_check(contest.name).lesson
    lessons = [KIT.tiered_check(name).lesson for name, each in KIT.contests.items() if each.game == contest.game]
    return {each: measure_model(contest, each, MODEL_SEEDS if each == own else OTHER_SEEDS) for each in lessons}


def measure_ladder(contest):
    rungs = []
    for bot in contest.ladder:
        games = list(games_of(contest, bot, range(1, BOT_SEEDS + 1)))
        rungs.append({"name": bot.name, "mean": round(fmean(contest.outcome(each).value for each in games), 4)})
    habits = count_habits(contest, games[:GAMES])  # the champion's
    return {"rungs": rungs, "habits": {habit: habits[habit].total() / GAMES for habit in sorted(habits)}}


def table(measured, ladders):
    rows = ["| Project | Its ladder | Model answer of | Result | Range | Full marks | Its chance | Best share |"]
    rows.append("|:--|:--|:--|--:|--:|--:|--:|--:|")
    for game in PROJECTS:
        shown = "{:.2f}".format if "means" in KIT.contest(game).bars else lambda mean: f"{mean * GAMES:.0f}"
        first = f"`{game}` | " + ", ".join(
            f"{each['name']} {shown(each['mean'])}" for each in ladders[game]["rungs"]
        )
        for lesson, its in sorted(measured[game].items(), key=lambda each: -each[1]["seeds"]):
            result = f"{shown(its['mean'])} | {' to '.join(map(shown, its['range']))}"
            full = f"{its['seeds in full']} of {its['seeds']} seeds | {its['full']:.2%}"
            rows.append(f"| {first} | {lesson[:2]} | {result} | {full} | {its['most']:.0%} |")
            first = "|"
    return "\n".join(rows)


def main(games):
    for game in [] if games == ["--tables"] else games or PROJECTS:
        print(f"Playing {game}", flush=True)
        for path, measure in ((MEASURED, measure_models), (LADDER, measure_ladder)):
            figures = json.loads(path.read_text()) | {game: measure(KIT.contest(game))}
            path.write_text(json.dumps(figures, indent=2) + "\n")
    rows = table(json.loads(MEASURED.read_text()), json.loads(LADDER.read_text()))
    manual = MANUAL.read_text(encoding="utf-8")
    manual = re.sub("(<!-- projects -->\n).*?(<!-- end -->)", rf"\g<1>{rows}\n\g<2>", manual, flags=re.S)
    MANUAL.write_text(manual, encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
