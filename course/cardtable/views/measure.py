"""Measures a strategy on the deals of its check, without giving a mark."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from math import inf
from statistics import mean
from typing import Any

from cardtable.checks import PRACTICE_SEED
from cardtable.checks.catalogue import look_up
from cardtable.checks.exercises import queen_strategy, racko_strategy
from cardtable.checks.mistake import Mistake
from cardtable.checks.tiers import GAMES, play_all, without_forfeits
from cardtable.checks.trial import Trial
from cardtable.kernel import name_in_notebook, open_bench
from cardtable.views.output import Output, aligned, render
from cardtable.views.report import NOT_BEGUN, explain

MOST_GAMES = 100_000


def bars(sentence: str, heading: str, counts: dict[str, int]) -> Output:
    text = "\n  ".join([sentence, *aligned([(label, str(count)) for label, count in counts.items()])])
    return render("bars", text, sentence=sentence, heading=heading, counts=counts, total=sum(counts.values()))


def measure_racko(trial: Trial, games: int) -> Output:
    deals = racko_strategy.mirrored(trial, games)
    played = without_forfeits(play_all(trial, racko_strategy.meet_home_slot, deals))
    turns = [record.turns(seat) for record, seat in played if record.winner == seat]
    unfinished = sum(record.winner is None for record, _ in played)
    sentence = f"Won {len(turns)} of {games} games against Home Slot: {len(turns) / games:.1%}."
    sentence += f" A win took {mean(turns):.1f} turns on average." if turns else ""
    counts = {"Won": len(turns), "Lost": games - len(turns) - unfinished, "Unfinished": unfinished}
    return bars(sentence, "Result", counts)


def measure_queen(trial: Trial, games: int) -> Output:
    records = without_forfeits(play_all(trial, queen_strategy.meet_remember, trial.deals(games)))
    scores = [record.scores[0] for record in records]
    over = sum(queen_strategy.over_the_bar(record, queen_strategy.BARS) > 0 for record in records)
    sentence = f"Mean score {mean(scores):.1f}, worst {max(scores)}. Over the bar in {over} of {games} games."
    bands = Counter(min(max(score - 1, 0) // 4, 5) for score in scores)
    labels = ["0 to 4", "5 to 8", "9 to 12", "13 to 16", "17 to 20", "over 20"]
    return bars(sentence, "Score", {label: bands[band] for band, label in enumerate(labels)})


GAMES_BY_NAME = {
    "racko": (racko_strategy.strategy_racko_wins, measure_racko),
    "queen": (queen_strategy.strategy_queen_bar, measure_queen),
}


def measure(game: str, *functions: Callable[..., Any], games: int = GAMES, seed: int = PRACTICE_SEED) -> None:
    """Play a strategy for "racko" or "queen" many times. Without `functions`, it is the lesson's answer."""
    exercise, play = look_up(game, GAMES_BY_NAME, "game")
    if type(games) is not int or not 1 <= games <= MOST_GAMES:
        raise ValueError(f"games must be a whole number from 1 to {MOST_GAMES}, not {games!r}.")
    if functions and not 2 <= len(functions) <= len(exercise.functions):
        wanted = " and ".join(function.names[0] for function in exercise.functions[:2])
        raise TypeError(f"A strategy is two functions, like {wanted}. You gave {len(functions)}.")
    if functions:
        names = [(name_in_notebook(function),) for function in functions] + [()]
        roles = zip(exercise.functions, names, strict=False)
        exercise = replace(exercise, functions=tuple(replace(role, names=names) for role, names in roles))
    with open_bench() as bench:
        try:
            trial = Trial(bench.run, exercise, seed, {}, deadline=inf, keep_own=True)
            trial.require_functions()
            output = play(trial, games)
        except Mistake as mistake:
            output = explain(exercise, mistake, "Not started" if mistake.name in NOT_BEGUN else "The games stopped")
    output.display()
