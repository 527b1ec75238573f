"""Lesson 04: a whole game of Worthless Queen."""

from cardtable.lessons.queen_game.checks import lesson

__all__ = ["lesson"]
