"""Runs in each Python that the tests start: kernels, workers and commands."""

import unhurried  # noqa: F401
