"""Reads a result of format 1, which had one attempt, and kept each check's report as it was rendered."""

import re
from html import unescape
from typing import Any

import msgspec

from autograder.lms.people import Owner
from autograder.records.attempts import Attempt, Result
from cardtable.handin.marks import Mark, Marked
from cardtable.handin.reading import Cell
from cardtable.views.report import Report


class FirstMark(msgspec.Struct):
    name: str
    score: float
    points: float
    passed: bool
    mistake: str
    message: dict[str, str]
    verdict: list[str] = []

    def upgraded(self) -> Mark:
        report = report_in(self.message["html"])
        return Mark(self.name, self.score, self.points, self.passed, self.mistake, report, self.verdict)


class FirstMarked(msgspec.Struct):
    marks: list[FirstMark]
    notes: list[str]
    doubts: list[str]


class FirstResult(msgspec.Struct):
    owner: Owner
    lesson: str
    late: bool
    notes: list[str]
    doubts: list[str]
    marked: FirstMarked | None = None
    cells: list[Cell] = []
    fingerprint: str = ""
    replaced: float | None = None  # the automatic score of the submission that it took the place of
    outdated_marks: str = ""  # a digest of the manual marks, if they were given to an earlier version

    def upgraded(self) -> Result:
        """All that the file alone says. The rest is in originals/ and the gradebook."""
        attempt = Attempt(number=1, arrival="format 1", late=self.late, notes=self.notes, doubts=self.doubts)
        attempt.fingerprint = self.fingerprint
        if self.cells:
            attempt.read_as(self.cells)
        attempt.readable = bool(self.marked)  # or else its doubts say why not
        if self.marked:
            marks = [mark.upgraded() for mark in self.marked.marks]
            attempt.marked = Marked(marks, self.marked.notes, self.marked.doubts)
        if self.replaced is not None:
            attempt.notes = [*self.notes, f"it replaced a submission whose checks gave {self.replaced:g}"]
        return Result(self.owner, self.lesson, [attempt])


def report_in(html: str) -> Report:
    """The fields of a report that format 1 rendered."""
    box = html.partition('<div class="ct ct-box ct-')[2]
    title = unescape(_between("<p><strong>", "</strong></p>", box)[0])
    labels, values = _between("<dt>", "</dt>", box), _between("<dd><pre>", "</pre>", box)
    facts = [(unescape(label), unescape(value)) for label, value in zip(labels, values, strict=True)]
    paragraphs = [_prose(each) for each in _between("<p>", "</p>", box)[1:]]
    if box.startswith("passed"):
        return Report("passed", title, "".join(paragraphs))
    is_an_assert = paragraphs[:1] and paragraphs[0].startswith("Your answer did not pass")  # it has no advice
    advice = paragraphs.pop() if paragraphs and not is_an_assert else ""
    note = _prose("".join(_between('<p class="ct-note"><em>', "</em>", box)))
    clue = _prose("".join(_between('<p class="ct-clue"><strong>Look at this first: ', "</strong>", box)))
    state: Any = box.partition('"')[0]
    return Report(state, title, "".join(paragraphs), facts, advice, note, clue)


def _between(start: str, end: str, html: str) -> list[str]:
    return re.findall(f"(?s){start}(.*?){end}", html)


def _prose(html: str) -> str:
    return unescape(re.sub("</?code>", "`", html))
