"""Recognises the slips that are the same in every exercise. Of the games, it knows only a few functions' names.

Every sentence here is made from the student's own code and values. Where they show no cause, it gives none.
"""

from cardtable.slips.errors import explain_error

__all__ = ["explain_error"]
