"""Probes for a board of widgets."""
