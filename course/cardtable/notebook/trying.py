"""Tries any function of the student's, outside a check."""

from cardtable.bench.bench import Run
from cardtable.checks.exercise import Exercise, Function
from cardtable.checks.trial import Trial
from cardtable.lessons.catalogue import KIT


def trial_of(run: Run, name: str = "") -> Trial:
    """On a fresh memory, with the student's own helpers, and the kit's for any that they have not written.

    It raises a Mistake if no cell holds the function any more.
    """
    exercise = Exercise(name, "", (Function((name,), ()),), KIT.helpers)
    trial = Trial(run, exercise, keep_own=True)
    if name:
        trial.require_functions()
    trial.restart(None)
    return trial
