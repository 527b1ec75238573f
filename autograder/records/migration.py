"""Brings what an earlier release stored up to today's format."""

import re
from html import unescape
from typing import Any

from cardtable.views.report import Report


def upgraded(stored: dict[str, Any]) -> dict[str, Any]:
    """A JSON file of format 1, which kept each check's report as it was rendered."""
    for mark in (stored.get("marked") or {}).get("marks", []):
        mark["message"] = vars(report_in(mark["message"]["html"]))
    return stored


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
