"""Lesson 01: the pieces of Racko."""

from cardtable.lessons.racko_lists.checks import lesson

__all__ = ["lesson"]
