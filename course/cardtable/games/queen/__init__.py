"""Worthless Queen: end the game with the lowest sum on your four face-down cards.

Start reading at `cards.py`, then `game.py`.
"""

from cardtable.games.queen.game import Game, Player, play
from cardtable.games.queen.record import Move, Position, Record
from cardtable.games.queen.rules import STANDARD, Rules

__all__ = ["STANDARD", "Game", "Move", "Player", "Position", "Record", "Rules", "play"]
