"""A call, line by line. The browser turns the pages by itself, with no kernel and no script."""

import json
import zlib
from collections.abc import Iterator
from textwrap import dedent
from typing import Any

from cardtable.bench.plain import Plain
from cardtable.bench.tracing import OpenCall, Step, Trace
from cardtable.checks.mistake import literal
from cardtable.views.chains import LET_GO, Links, is_a_chain, links_of
from cardtable.views.pictures import CardRow

Page = dict[str, Any]  # what steps.html shows of one step: only text, numbers and lists of them

MOST_LINES = 15  # of a function, around the current one
MOST_PRINTED = 6  # lines
LONGEST_VALUE, LONGEST_FACE = 90, 14
STOPPED = {
    "endless_loop": "It was stopped here, because it seemed to run for ever.",
    "asks_for_input": "It asks for input, but nothing was to be typed.",
    "asks_too_often": "It asks again, but the typed answers have run out.",
}


def pages_of(trace: Trace) -> list[Page]:
    steps, pages = trace["steps"], []
    earlier: dict[int, OpenCall] = {}  # by call, as the last page to show it had it
    for previous, step in zip([None, *steps], steps, strict=False):
        left_out = step["number"] - previous["number"] - 1 if previous else 0
        if left_out:
            earlier.clear()
        ran = earlier.get(step["calls"][0]["number"])
        ran_line = ran["line"] if ran and step["event"] == "line" else 0
        words = [f"{left_out:,} steps are left out here." if left_out else "", _caption(step)]
        if step is steps[-1] and not trace["is_whole"]:
            words.append("It went on for too long to show any more.")
        pages.append(
            {
                "number": step["number"] + 1,
                "caption": " ".join(filter(None, words)),
                "has_failed": step["event"] == "exception",
                "lines": _lines(trace["listings"][step["listing"]], step["calls"][0]["line"], ran_line),
                "calls": list(_calls(step["calls"], earlier)),
                "printed": "\n".join(trace["printed"][: step["printed"]].splitlines()[-MOST_PRINTED:])[-600:],
            }
        )
        earlier |= {call["number"]: call for call in step["calls"]}
    return pages


def packed(pages: list[Page]) -> bytes:
    """Pages repeat each other, and the records keep them for a whole class."""
    return zlib.compress(json.dumps(pages).encode()) if pages else b""


def unpacked(data: bytes) -> list[Page]:
    return list(json.loads(zlib.decompress(data))) if data else []


def as_text(pages: list[Page]) -> str:
    """For a terminal: each step, with the values that are new in it."""
    lines = []
    for page in pages:
        code = next((text.strip() for _, text, state in page["lines"] if state == "now"), "")
        news = [
            f"{' and '.join(row['names'])}: {row['text']}" for row in page["calls"][0]["rows"] if row["changed"]
        ]
        lines += [*(f"      {each}" for each in news), f"{page['number']:4}  {page['caption']}  {code}"]
    return "\n".join(lines)


def _caption(step: Step) -> str:
    function, line, value = step["calls"][0]["function"], step["calls"][0]["line"], step["value"]
    if step["event"] == "call":
        return f"`{function}` is called."
    if step["event"] == "return":
        return f"`{function}` returns `{_cut(literal(value), LONGEST_VALUE)}`."
    if step["event"] == "exception":
        name, message = value
        return (
            STOPPED.get(name) or f"Line {line} stops with `{_cut(f'{name}: {message}'.removesuffix(': '), 200)}`."
        )
    return f"Line {line} is next."


def _lines(listing: tuple[int, list[str]], now: int, ran: int) -> list[tuple[int, str, str]]:
    first, lines = listing
    lines = dedent("\n".join(lines)).split("\n")
    start = max(0, min(now - first - MOST_LINES // 2, len(lines) - MOST_LINES))
    states = {ran: "ran", now: "now"}
    numbered = list(enumerate(lines, start=first))[start : start + MOST_LINES]
    return [(number, text, states.get(number, "")) for number, text in numbered]


def _calls(calls: list[OpenCall], earlier: dict[int, OpenCall]) -> Iterator[Page]:
    """A list is drawn once, in the innermost call that has a name for it."""
    drawn: dict[int, tuple[OpenCall, Page]] = {}
    for call in calls:
        now = call["variables"]
        before = earlier[call["number"]]["variables"] if call["number"] in earlier else None
        rows = [_chain(links) for links in links_of(now, before) if links.name != LET_GO]
        for name, value in now.items():
            if _is_a_list(value) and value["number"] in drawn:
                owner, row = drawn[value["number"]]
                if owner is call:
                    row["names"].append(name)
                else:
                    words = f"the same list as `{row['names'][0]}` in `{owner['function']}`"
                    rows.append({"kind": "same", "names": [name], "text": words, "changed": False})
            elif _is_a_list(value):
                rows.append(_cards(name, value, before))
                drawn[value["number"]] = call, rows[-1]
            elif not is_a_chain(name, value):
                rows.append(_value(name, value, before))
        yield {"function": str(call["function"]), "line": int(call["line"]), "rows": rows}


def _is_a_list(value: Plain) -> bool:
    return isinstance(value, dict) and value["type"] == "list" and "cards" in value


def _value(name: str, value: Plain, before: dict[str, Plain] | None) -> Page:
    text = _cut(literal(value), LONGEST_VALUE)
    changed = before is not None and (name not in before or before[name] != value)
    was = (
        _cut(literal(before[name]), LONGEST_FACE) if before and changed and _is_simple(before.get(name, {})) else ""
    )
    return {"kind": "value", "names": [name], "text": text, "changed": changed, "was": was}


def _is_simple(value: Plain) -> bool:
    return not isinstance(value, dict | list)


def _cards(name: str, value: Plain, before: dict[str, Plain] | None) -> Page:
    """What has changed is found by the list itself, whatever it was called then."""
    olds = [old for old in (before or {}).values() if _is_a_list(old) and old["number"] == value["number"]]
    old: Plain = olds[0] if olds else {"cards": [], "size": 0, "digest": None}
    old_cards, row, faces, due = dict(old["cards"]), CardRow(name, []), [], 0
    for index, card in value["cards"]:
        if index != due:
            faces.append({"text": "…", "index": "", "under": "", "changed": False})
        is_new = index >= old["size"] or old_cards.get(index, card) != card
        under = [f"↑{pointer}" for pointer, at in value["pointers"].items() if at == index]
        if row.is_pile and index == value["size"] - 1:
            under.append("top")
        face = {"text": _cut(literal(card), LONGEST_FACE), "index": int(index), "under": " ".join(under)}
        faces.append(face | {"changed": before is not None and is_new})
        due = index + 1
    text = f"[{', '.join(str(face['text']) for face in faces)}]"
    changed = before is not None and old["digest"] != value["digest"]
    return {"kind": "cards", "names": [name], "text": text, "changed": changed, "faces": faces}


def _chain(links: Links) -> Page:
    boxes = [
        {"text": _cut(box.text, LONGEST_FACE), "changed": box.is_new, "moved": box.arrow_moved, "names": box.names}
        if box
        else {"text": "…", "changed": False, "moved": False, "names": []}
        for box in links.boxes
    ]
    changed = links.arrow_moved or any(box["changed"] or box["moved"] for box in boxes)
    row = {"kind": "chain", "names": [links.name], "text": _cut(links.text, 300), "changed": changed}
    return row | {"boxes": boxes, "moved": links.arrow_moved, "ending": links.ending}


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"
