"""Worthless Queen as a contest."""
