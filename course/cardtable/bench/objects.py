"""Probes for a student's own classes."""
