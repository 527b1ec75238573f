"""The judging side of a check: the cases, the marks and the messages."""

from cardtable.checks.catalogue import EXERCISES, LESSONS, find_exercise
from cardtable.checks.marking import PRACTICE_SEED, Result, judge

__all__ = ["EXERCISES", "LESSONS", "PRACTICE_SEED", "Result", "find_exercise", "judge"]
