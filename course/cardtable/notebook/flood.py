"""Cuts a cell's output short once it pours out faster than anybody could read, before it swamps the notebook."""

import sys
from collections import deque
from contextlib import ExitStack
from time import monotonic
from typing import Any

from cardtable.bench.console import replaced
from cardtable.views.report import Report

MOST_LINES, WIDTH = 2000, 100  # in one burst. A longer line counts as several
LINES_A_PICTURE = 10
PAUSE = 1  # seconds, after which a new burst begins: somebody may have been asked to type
KEPT = 10  # lines at each end
ADVICE = (
    "The cell goes on, but what it shows is left out. If you did not mean to print so much, look for a `print` in "
    "a loop that never ends. What has to change for that loop to end?"
)


class Floodgate:
    """For one cell. It starts at once, and `close` ends it."""

    def __init__(self, screen: Any) -> None:
        self.screen, self.write, self.publish = screen, sys.stdout.write, screen.publish
        self.lines, self.last_seen, self.is_shut = 0.0, monotonic(), False
        self.head = ""
        self.tail: deque[str] = deque(maxlen=40 * KEPT)
        self._stack = ExitStack()
        self._stack.enter_context(replaced(sys.stdout, "write", self._write))
        self._stack.enter_context(replaced(screen, "publish", self._publish))

    def close(self) -> None:
        self._stack.close()
        if self.tail:
            self.write("Its last lines were:\n" + _shortened("".join(self.tail).splitlines()[-KEPT:]))

    def _write(self, text: str) -> int:
        if len(self.head) < KEPT * WIDTH:
            self.head += text[: KEPT * WIDTH]
        if self._admits(text.count("\n") + len(text) / WIDTH):
            return self.write(text)
        self.tail.append(text[-KEPT * WIDTH :])
        return len(text)

    def _publish(self, *args: Any, **options: Any) -> None:
        if options.get("update") or self._admits(LINES_A_PICTURE):
            self.publish(*args, **options)

    def _admits(self, lines: float) -> bool:
        now = monotonic()
        if now - self.last_seen > PAUSE and not self.is_shut:
            self.lines = 0
        self.lines, self.last_seen = self.lines + lines, now
        if self.lines > MOST_LINES and not self.is_shut:
            self._shut()
        return not self.is_shut

    def _shut(self) -> None:
        """What has been shown goes too, or the explanation would be far below."""
        self.is_shut = True
        self.screen.clear_output()
        self.write(_shortened(self.head.splitlines()[:KEPT]))
        sys.stdout.flush()
        report = Report("failed", f"! This cell has printed more than {MOST_LINES:,} lines", advice=ADVICE)
        self.publish({"text/plain": report.text, "text/html": report.html})


def _shortened(lines: list[str]) -> str:
    return "".join(f"{line[:WIDTH]}\n" for line in lines)
