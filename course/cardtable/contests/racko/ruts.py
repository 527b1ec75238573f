"""A strategy that always gives the same answer."""

from collections.abc import Sequence

from cardtable.checks.call import first_true
from cardtable.checks.played import Played
from cardtable.games.racko import Record


def rut_in(games: Sequence[Played[Record]], takes_discards: bool = True) -> str:
    """The name of a mistake, for games that fall short of a bar. A plain one may do without the discards."""
    moves = [move for played in games for move in played.record.moves if move.seat == played.seat]
    ruts = {
        "never_places": all(move.place is None for move in moves),
        "never_draws": all(move.pile == "discard" for move in moves),
        "never_takes": takes_discards and all(move.pile == "draw" for move in moves),
    }
    return first_true(ruts, "below_the_bar")
