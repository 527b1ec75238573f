"""Project 11: Worthless Queen, where twins cancel."""

from cardtable.lessons.queen_twins.checks import lesson

__all__ = ["lesson"]
