"""Lesson 06: Racko out of classes."""

from cardtable.lessons.racko_classes import game, pile, rack, whole_games
from cardtable.lessons.racko_classes.exercises import lesson

__all__ = ["game", "lesson", "pile", "rack", "whole_games"]  # each of the four adds the parts of some exercises
