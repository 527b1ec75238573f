"""Lesson 08: writing tests, and mending a broken game."""

from cardtable.lessons.testing.checks import lesson

__all__ = ["lesson"]
