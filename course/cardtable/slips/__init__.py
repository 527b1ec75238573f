"""Recognises the slips that are the same in every exercise. It knows no game and no check.

Every sentence here is made from the student's own code and values. Where they show no cause, it gives none.
"""

from cardtable.slips.errors import explain_error

__all__ = ["explain_error"]
