"""How good each bot is. `tests/benchmarks/calibrate.py` measures that, and writes it to rungs.json.

`projects.py` beside it does the same for the house rules, in house_rungs.json.
"""

import json
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from cardtable.contests.estimates import Estimate

APART = 2.64  # standard errors from a rung; more than for one bar, since luck has six rungs to mislead about


class Rung(NamedTuple):
    name: str
    mean: float  # in Racko its share of wins against the check's opponent; in Worthless Queen its score
    passes: float = 0  # in Worthless Queen, the share of grading seeds on which no game is over the bar


@cache
def _measured() -> Any:
    standard, house = (files(__package__).joinpath(name) for name in ("rungs.json", "house_rungs.json"))
    return json.loads(standard.read_bytes()) | json.loads(house.read_bytes())


def rungs(game: str) -> list[Rung]:
    """The weakest comes first."""
    return [Rung(**rung) for rung in _measured()[game]["rungs"]]


def champion_rate(game: str, habit: str) -> float:
    """How often in a game even the champion does this."""
    return float(_measured()[game]["habits"].get(habit, 0))


def place_on_ladder(estimate: Estimate, ladder: list[Rung], lower_is_better: bool) -> str:
    """Where a result stands on the ladder, if that has been measured."""
    if not ladder:
        return ""
    level = [rung.name for rung in ladder if abs(estimate.value - rung.mean) <= APART * estimate.error]
    if level:
        return f"On the ladder, you cannot be told apart from {' or '.join(level)}."
    beaten = sum((estimate.value < rung.mean) == lower_is_better for rung in ladder)
    sides = [f"above {rung.name}" for rung in ladder[:beaten][-1:]]
    sides += [f"below {rung.name}" for rung in ladder[beaten:][:1]]
    return f"On the ladder, you are {' and '.join(sides)}."
