"""Every course's nbgrader_config.py imports this, so it keeps its name."""

from autograder.records.gradebook import register_lessons

__all__ = ["register_lessons"]
