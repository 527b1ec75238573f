"""What a lesson gives is often an earlier lesson's answer, so it is not to be printed by accident."""

from types import FunctionType

from cardtable.bench.history import Helpers

NOWHERE = "<given by the lesson>"


def veiled(given: Helpers) -> Helpers:
    """With no file for `??` or a traceback to quote from. Whoever opens the library can still read them."""
    for helper in given.values():
        if isinstance(helper, FunctionType) and helper.__code__.co_filename != NOWHERE:
            helper.__code__ = helper.__code__.replace(co_filename=NOWHERE)
    return given
