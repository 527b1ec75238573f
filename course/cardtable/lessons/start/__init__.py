"""Lesson 00: one exercise for no points, on which to meet a check."""

from cardtable.lessons.start.checks import lesson

__all__ = ["lesson"]
