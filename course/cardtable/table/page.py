"""What `table.js` is sent, and the script itself. A page that has no kernel can show a replay with them."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from cardtable.table.felt import Felt
from cardtable.table.reel import Reel
from cardtable.table.scene import Scene

Page = dict[str, Any]  # as JSON can hold it


def _joined(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


SCRIPT = _joined("cards.js", "reel.js", "table.js")
STYLE = _joined("cards.css", "table.css")


def page_of(felt: Felt, scenes: Sequence[Scene], memory_aid: bool = False) -> Page:
    """These scenes, with no tool on offer."""
    return {
        "game": felt.contest.game,
        "title": felt.contest.title,
        "rules": felt.contest.rules.summary,
        "keys": felt.keys,
        "fresh": True,
        "scenes": [_seen(scene, memory_aid) for scene in scenes],
        "tools": [],
        "menus": {},
        "memory": memory_aid,
        "reel": None,
    }


def replay_page(reel: Reel, at: int, memory_aid: bool = False) -> Page:
    """One step of a replay."""
    frame = reel.frames[at]
    marks = [
        {"move": move + 1, "at": reel.first_frame_of(move), "here": move == frame.move, "words": words}
        for move, words in reel.marks.items()
    ]
    move = "" if frame.move is None else f"Move {frame.move + 1} of {reel.moves}"
    progress = {"at": at, "last": len(reel.frames) - 1, "move": move, "why": frame.why, "marks": marks}
    return page_of(reel.felt, [frame.scene], memory_aid) | {"reel": progress}


def _seen(scene: Scene, memory_aid: bool) -> Page:
    """Without the memory aid, what it knows stays out of the page."""
    hidden = () if memory_aid else ("remembered",)
    seen = asdict(scene, dict_factory=lambda items: {name: value for name, value in items if name not in hidden})
    return seen | {"choices": [choice._asdict() for choice in scene.choices]}
