"""Lesson 03: a strategy for Racko."""

from cardtable.lessons.racko_strategy.checks import lesson

__all__ = ["lesson"]
