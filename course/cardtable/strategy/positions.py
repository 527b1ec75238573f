"""Each turn of a game as code that the student can run, with the strategy's memory as it was."""

from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from cardtable.bench.copies import SCALARS
from cardtable.checks.mistake import literal
from cardtable.strategy.entrants import Version

WIPE = "# Run your strategy's cell first, to wipe its memory. These calls lead up to the turn."


class Turn(NamedTuple):
    """Two ways to get the memory right, and then the calls of the turn itself."""

    lists: list[str] | None
    lead_up: list[str]
    questions: list[str]


def turns_as_code(version: Version, deal: Any, number: int) -> list[str]:
    """Plays game `number` again, and notes every question."""
    turns: list[Turn] = []
    calls: list[str] = []

    def note(probe: str, *args: Any) -> Any:
        if probe != "decide":
            return version.bench.run(probe, *args)
        name, arguments = args
        if name == version.trial.names[0]:
            turns.append(Turn(_lists(version), [WIPE, "; ".join(calls)], []))
        calls.append(f"{name}({', '.join(map(literal, arguments))})")
        seen = version.bench.run(probe, *args)
        if turns:
            turns[-1].questions.append(f"print({calls[-1]})  # in the game: {literal(seen[0])}")
        return seen

    with version.overheard(note):
        version.play([deal], number, version.contest.opponent)
    only_lists = all(turn.lists is not None for turn in turns)
    setups = [(turn.lists or []) if only_lists else turn.lead_up for turn in turns]
    return ["\n".join(filter(None, setup + turn.questions)) for setup, turn in zip(setups, turns, strict=True)]


def _lists(version: Version) -> list[str] | None:
    """Lines that restore the memory, if plain lists are all of it. `[:]` leaves what a check starts from alone."""
    lines = []
    for name, start in version.bench.program.reached.items():
        value = version.bench.namespace.get(name)
        if type(value) is list and all(type(item) in SCALARS for item in value):
            lines.append(f"{name}[:] = {literal(value)}")
        elif _may_remember(value, start):
            return None
    return None if version.bench.namespace.keys() - version.bench.program.start().keys() else lines


def _may_remember(value: object, start: object) -> bool:
    if isinstance(value, FunctionType):
        lent = value.__module__.startswith("cardtable.")
        return not lent and bool(value.__closure__ or value.__defaults__ or vars(value))
    return not isinstance(value, ModuleType) and value != start
