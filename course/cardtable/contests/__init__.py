"""A game as a contest: who sits at it, how a series is played, how good a strategy is, and why it loses.

A catalogue finds a contest by its exercises. Only `racko/` and `queen/` know a game. Nothing here shows anything.
"""
