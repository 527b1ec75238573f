"""Worthless Queen at the table."""
