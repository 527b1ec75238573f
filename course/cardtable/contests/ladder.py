"""How good each bot is. `tests/benchmarks/calibrate.py` measures that, and writes it to rungs.json."""

import json
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple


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
