"""What `total` says."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from cardtable.bench.plain import Error
from cardtable.views.caveats import other_deals, twins_on_screen
from cardtable.views.output import aligned, render

STATES = {  # each with its sign and its words
    "passed": ("✓", ""),
    "failed": ("✗", "its check says what to look at"),
    "not_started": ("○", "not started"),
    "not_run": ("!", "its check has not run"),
    "lost": ("!", "its check's cell is missing; the grader has its own"),
    "changed": ("!", "changed since its check: run the answer, then the check"),
    "unwritten": ("○", "still empty, as last saved"),
    "written": ("·", "a person will mark it"),
    "tested_later": ("·", "your instructor's tests will mark it"),
}
UNKNOWN = {"not_run", "lost", "changed"}
LATER = {"unwritten", "written", "tested_later"}


class Line(NamedTuple):
    name: str
    state: str
    points: float | None  # unless they are not known
    score: float | None = None

    @property
    def is_optional(self) -> bool:
        return self.points == 0

    @property
    def sign(self) -> str:
        return "○" if self.is_optional and self.state != "passed" else STATES[self.state][0]

    @property
    def marks(self) -> str:
        if self.is_optional:
            return "no points"
        score = "?" if self.score is None else f"{self.score:g}"
        return score if self.points is None else f"{score} of {self.points:g}"

    @property
    def remark(self) -> str:
        return "not passed yet" if self.is_optional and self.state == "failed" else STATES[self.state][1]


@dataclass(frozen=True)
class Total:
    lines: list[Line]
    twins: list[str]
    dealt: list[str]  # the exercises whose marks rest on the deals
    stopped: Error | None  # in the last cell that ended in one, if no check has run since
    file: str  # unless the saved notebook could not be found

    def display(self) -> None:
        state, title = self._heading()
        warnings, last = list(self._warnings()), self._what_next(state)
        rows = [(f"{line.sign} {line.name}", f"{line.marks:12}{line.remark}".rstrip()) for line in self.lines]
        text = "\n  ".join([title, *warnings, *aligned(rows), last])
        render("total", text, state=state, title=title, warnings=warnings, lines=self.lines, last=last).display()

    def _counted(self, *states: str) -> list[Line]:
        return [line for line in self.lines if line.state in states and not line.is_optional]

    def _heading(self) -> tuple[str, str]:
        checks = self._counted(*(STATES.keys() - LATER))
        marks = f"{sum(line.score or 0 for line in checks):g}"
        if all(line.points is not None for line in checks):
            marks += f" of {sum(line.points or 0 for line in checks):g}"
        if not any(line.score is not None for line in self.lines):
            return "failed", "! No check has run, so there is no total yet"
        if self.stopped or self._counted(*UNKNOWN):
            return "failed", f"! This is not your total yet: {marks} points so far"
        later = sum(line.points or 0 for line in self._counted(*LATER))
        title = f"Total: {marks} points" + (f", and {later:g} more to be marked later" if later else "")
        if self.twins or self._counted("failed", "not_started", "unwritten"):
            return "waiting", f"○ {title}"
        return "passed", f"✓ {title}"

    def _warnings(self) -> Iterator[str]:
        if self.stopped:
            where = f" at `{self.stopped['source']}`" if self.stopped["source"] else ""
            yield (
                f"A cell stopped{where} ({self.stopped['name'].replace('_', ' ')}). Run All does not go past it. "
                "Find that cell above, and mend the line or delete it."
            )
        if self._counted("not_run"):
            yield "Some checks have not run since the kernel started, so their marks are not known."
        if self.twins:
            yield twins_on_screen(self.twins)
        if self.dealt:
            yield other_deals(self.dealt)

    def _what_next(self, state: str) -> str:
        if state == "failed":
            return "Next, choose Kernel ▸ Restart Kernel and Run All Cells, and look here again."
        if sys.platform == "emscripten":
            return "Click “Download to hand in” at the top of the page, and hand in the file that it gives you."
        if "google.colab" in sys.modules:
            return "Finish any written answer, choose File ▸ Download ▸ Download .ipynb, and hand in that file."
        if not self.file:
            return "Finish any written answer, save, and hand in this notebook's `.ipynb` file."
        return f"Save, and hand in the file `{self.file}`."
