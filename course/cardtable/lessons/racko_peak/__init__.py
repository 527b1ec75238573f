"""Project 10: Racko, where a win is a peak."""

from cardtable.lessons.racko_peak.checks import lesson

__all__ = ["lesson"]
