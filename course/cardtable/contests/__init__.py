"""A game as a contest: who sits at it, how a series is played, how good a strategy is, and why it loses.

`registry` lists the contests. Only `racko/` and `queen/` know a game. Nothing here shows anything.
"""
