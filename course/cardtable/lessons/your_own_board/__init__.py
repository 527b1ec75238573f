"""Lesson 07: a Racko board of the student's own, made of widgets."""

from cardtable.lessons.your_own_board import new_game, pieces, refusals, turns
from cardtable.lessons.your_own_board.checks import lesson

__all__ = ["lesson", "new_game", "pieces", "refusals", "turns"]  # each of the four adds the parts of some checks
