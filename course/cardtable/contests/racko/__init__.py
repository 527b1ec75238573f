"""Racko as a contest."""
