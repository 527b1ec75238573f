"""Racko at the table."""
