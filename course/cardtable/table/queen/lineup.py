"""Worthless Queen takes a student's code only as a strategy."""

from cardtable.table.lineup import Lineup
from cardtable.table.queen.felt import QueenFelt


class QueenLineup(Lineup):
    felt = QueenFelt
