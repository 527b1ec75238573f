"""Worthless Queen: end the game with the lowest sum on your four face-down cards.

Start reading at `cards.py`, then `game.py`.
"""

from cardtable.games.queen.game import Game, Player, play
from cardtable.games.queen.record import Move, Position, Record

__all__ = ["Game", "Move", "Player", "Position", "Record", "play"]
