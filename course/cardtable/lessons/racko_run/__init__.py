"""Project 09: Racko, where a win needs a run."""

from cardtable.lessons.racko_run.checks import lesson

__all__ = ["lesson"]
