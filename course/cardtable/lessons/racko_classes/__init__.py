"""Lesson 06: Racko out of classes."""

from importlib import import_module

from cardtable.checks.exercise import Lesson

lesson = Lesson("06-racko-classes", given=("Node", "link", "Array", "Computer"))

for part in ("pile", "rack", "game", "whole_games"):  # each adds its exercises, so the order matters
    import_module(f"{__name__}.{part}")
