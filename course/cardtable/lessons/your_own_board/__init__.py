"""Lesson 07: a Racko board of the student's own, made of widgets."""

from cardtable.lessons.your_own_board.checks import lesson

__all__ = ["lesson"]
