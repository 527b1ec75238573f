"""Racko: be the first to get the ten cards in your rack into ascending order.

Start reading at `cards.py`, then `game.py`.
"""

from cardtable.games.racko.game import Game, Player, play
from cardtable.games.racko.record import Move, Position, Record
from cardtable.games.racko.rules import STANDARD, Rules

__all__ = ["STANDARD", "Game", "Move", "Player", "Position", "Record", "Rules", "play"]
