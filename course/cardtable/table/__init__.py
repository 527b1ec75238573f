"""The card table: games to play, watch and replay, in a notebook or in a terminal.

A felt (`felt.py`) turns a game into scenes (`scene.py`). The widget and the terminal only show scenes, and send
back the word of a choice, so neither can learn or do anything that a scene does not offer.
A lineup (`lineup.py`) says who plays. Only `racko/` and `queen/` know a game.
"""
