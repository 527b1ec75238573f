"""`cardtable.play` and `cardtable.watch`."""

from collections.abc import Callable, Sequence
from typing import Any

from cardtable.checks.exercise import Exercise
from cardtable.lessons.catalogue import find_exercise, look_up
from cardtable.lessons.racko_classes.whole_games import computer_extra, same_games
from cardtable.notebook.kernel import name_in_notebook
from cardtable.table.match import arrange
from cardtable.table.widget import Table

Function = Callable[..., Any]

STRATEGIES = {"racko": "strategy_racko_wins", "queen": "strategy_queen_bar"}


def play(
    game: str,
    *functions: Function,
    against: str | None = None,
    opponents: int = 1,
    seed: int | None = None,
    memory_aid: bool = False,
    large: bool = False,
) -> None:
    """Play "racko" or "queen", against a bot or a strategy's `functions`. Racko can also run on one's own code."""
    if len(functions) == 1 and isinstance(value := functions[0], str | int):
        named = f"opponents={value}" if isinstance(value, int) else f'against="{value}"'
        raise TypeError(f"Say what {value!r} is for, as in cardtable.play({game!r}, {named}).".replace("'", '"'))
    Table(arrange(game, against, opponents, seed, **_own_code(game, functions)), large, memory_aid).show()


def watch(
    game: str,
    *functions: Function,
    against: str | None = None,
    opponents: int = 1,
    seed: int | None = None,
    large: bool = False,
) -> None:
    """Watch the two `functions` of a strategy play "racko" or "queen", with every card face up."""
    match = arrange(game, against, opponents, seed, strategy=_strategy(game, functions), watched=True)
    Table(match, large).show()


def _own_code(game: str, functions: Sequence[Function]) -> dict[str, Exercise]:
    """What the student's code is for. In Racko, a class or a function with no parameters may be the game itself."""
    if not functions:
        return {}
    first, *others = functions
    if game == "racko" and isinstance(first, type) and not _is_a_player(first):
        rival = {"strategy": _strategy(game, others)} if others else {}
        return {"classes": _as_written(same_games, [first]), **rival}
    takes_arguments = getattr(getattr(first, "__code__", None), "co_argcount", 0)
    if game == "racko" and not (others or takes_arguments or _is_a_player(first)):
        return {"loop": _as_written(find_exercise("play_racko"), functions)}
    return {"strategy": _strategy(game, functions)}


def _is_a_player(value: object) -> bool:
    return isinstance(value, type) and hasattr(value, "pick_index")


def _strategy(game: str, functions: Sequence[Function]) -> Exercise:
    if game == "racko" and len(functions) == 1 and _is_a_player(functions[0]):
        return _as_written(computer_extra, functions)
    exercise = find_exercise(look_up(game, STRATEGIES, "game"))
    exercise.require_strategy(len(functions))
    return _as_written(exercise, functions)


def _as_written(exercise: Exercise, functions: Sequence[Function]) -> Exercise:
    """The exercise, with these functions in its roles. Each game looks them up by name, and so plays the latest."""
    return exercise.played_by([*map(name_in_notebook, functions)])
