"""`cardtable.replay`: any game, a step at a time."""

from collections.abc import Mapping

from cardtable.checks.names import look_up
from cardtable.games.queen.stories import SCRIPTS, story
from cardtable.games.shape import Record
from cardtable.table.reel import Reel
from cardtable.table.widget import Table


def replay(game: str | Record, marks: Mapping[int, str] | None = None, *, large: bool = False) -> None:
    """Replay a record, or the game of "bob" or "sarah". `marks` has a sentence for some indexes of its moves."""
    replay_widget(game, marks, large=large).show()


def replay_widget(game: str | Record, marks: Mapping[int, str] | None = None, *, large: bool = False) -> Table:
    if not isinstance(game, str | Record):
        raise TypeError(f'replay needs the record of a game, or "bob" or "sarah", not a {type(game).__name__}.')
    shown = len(look_up(game, SCRIPTS, "game")) if isinstance(game, str) else len(game.moves)
    record = story(game) if isinstance(game, str) else game
    if not isinstance(marks, Mapping | None):
        raise TypeError(f'marks gives a sentence for each move, as in {{0: "A bold start."}}, not {marks!r}.')
    for move, words in (marks or {}).items():
        if type(move) is not int or not 0 <= move < len(record.moves):
            raise ValueError(f"This game has the moves 0 to {len(record.moves) - 1}, so {move!r} cannot be marked.")
        if not isinstance(words, str):
            raise TypeError(f"The mark for move {move} must be a sentence, not {words!r}.")
        shown = max(shown, move + 1)
    return Table(Reel(record, marks, shown=shown), large)
