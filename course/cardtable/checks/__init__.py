"""The judging side of a check: the cases, the marks and the messages."""
