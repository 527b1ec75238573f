"""How good each bot is. `tests/benchmarks/calibrate.py` measures that, and writes it to rungs.json."""

import json
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from cardtable.contests.estimates import Estimate

APART = 2.64  # standard errors from a rung; more than for one bar, since luck has six rungs to mislead about


class Rung(NamedTuple):
    name: str
    mean: float  # in Racko its share of wins against Home Slot; in Worthless Queen its score
    passes: float = 0  # in Worthless Queen, the share of grading seeds on which no game is over the bar


@cache
def _measured() -> Any:
    return json.loads(files(__package__).joinpath("rungs.json").read_text(encoding="utf-8"))


def rungs(game: str) -> list[Rung]:
    """The weakest comes first."""
    return [Rung(**rung) for rung in _measured()[game]["rungs"]]


def champion_rate(game: str, habit: str) -> float:
    """How often in a game even the champion does this."""
    return float(_measured()[game]["habits"].get(habit, 0))


def place_on_ladder(estimate: Estimate, game: str, lower_is_better: bool) -> str:
    """Where a result stands on the ladder."""
    ladder = rungs(game)
    level = [rung.name for rung in ladder if abs(estimate.value - rung.mean) <= APART * estimate.error]
    if level:
        return f"On the ladder, you cannot be told apart from {' or '.join(level)}."
    beaten = sum((estimate.value < rung.mean) == lower_is_better for rung in ladder)
    sides = [f"above {rung.name}" for rung in ladder[:beaten][-1:]]
    sides += [f"below {rung.name}" for rung in ladder[beaten:][:1]]
    return f"On the ladder, you are {' and '.join(sides)}."
