"""Lesson 02: a whole game of Racko."""

from cardtable.lessons.racko_game.checks import lesson

__all__ = ["lesson"]
