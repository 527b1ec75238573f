"""Lesson 05: a strategy for Worthless Queen, held to the kata's bar."""

from cardtable.lessons.queen_strategy.checks import lesson

__all__ = ["lesson"]
