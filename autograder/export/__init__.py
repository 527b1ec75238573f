"""Marks and feedback, back into the learning management system."""
