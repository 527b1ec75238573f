"""The table in a notebook. It sends scenes to `table.js`, and carries out the requests that come back."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from IPython.display import display
from traitlets import Bool, Dict

from cardtable.table.match import OPPONENTS, Match, Sitting, new_seed
from cardtable.table.reel import Reel
from cardtable.table.rules import RULES
from cardtable.table.scene import Scene
from cardtable.views.output import render
from cardtable.views.report import Report

HERE = Path(__file__).parent


class Table(AnyWidget):
    """Shows a game that is being played (`sitting`), or one that is over (`reel`)."""

    _esm = "\n".join((HERE / name).read_text(encoding="utf-8") for name in ("cards.js", "reel.js", "table.js"))
    _css = "\n".join((HERE / name).read_text(encoding="utf-8") for name in ("cards.css", "table.css"))
    page = Dict().tag(sync=True)  # all that the browser is ever told
    large = Bool().tag(sync=True)

    def __init__(self, source: Match | Reel, large: bool = False, memory_aid: bool = False) -> None:
        super().__init__(large=bool(large))
        self.memory_aid = bool(memory_aid)
        self.sitting: Sitting | None = None
        self.reel: Reel | None = None
        self._stamp = 0
        if isinstance(source, Reel):
            self.reel = source
        else:
            self._sit(source)
        self._publish()
        self.on_msg(lambda widget, request, buffers: self.request(**request))

    def show(self) -> None:
        """Display the table, and under it the words that remain when there is no kernel to draw it."""
        words = "If there is no card table here, or it does not answer, run this cell again."
        display(self)
        render("asleep", words, words=words).display()

    def __repr__(self) -> str:
        return "A card table."

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | {"text/plain": repr(self)}, metadata

    def request(self, do: str, value: Any = None, stamp: int = 0) -> None:
        """A click. It counts only if it was made on the latest page, so a second, fast one changes nothing."""
        if stamp != self._stamp:
            return
        try:
            self._publish(fresh=self._carry_out(do, value))
        except Exception as error:  # the notebook would show nothing at all
            facts = [("Python says", f"{type(error).__name__}: {error}")]
            fault = Report("failed", "✗ The table itself went wrong", "Start a new game.", facts).html
            self._publish(fresh=False, fault=fault)

    def _carry_out(self, do: str, value: Any) -> bool:
        """Returns whether there is anything new to see happen."""
        if do == "step" and self.reel:
            self.reel.at = max(0, min(int(value), len(self.reel.frames) - 1))
        elif not self.sitting:
            return False
        elif do == "answer":
            return self.sitting.answer(value)
        elif do == "memory":
            self.memory_aid = not self.memory_aid
            return False
        elif do == "replay" and do in self._tools():
            self.reel = Reel(self.sitting.record())
        elif do == "again":
            self._sit(self.sitting.match)
        elif do == "new":
            self._sit(replace(self.sitting.match, seed=new_seed(), **self._changes(value or {})))
        return True

    def _changes(self, wanted: dict[str, Any]) -> dict[str, Any]:
        menus = self._menus()
        return {name: value for name, value in wanted.items() if value in dict(menus[name]["options"])}

    def _sit(self, match: Match) -> None:
        self.sitting = sitting = Sitting(match)
        trouble = sitting.trouble.report.html if sitting.trouble else ""
        self.reel = Reel(sitting.record(), trouble=trouble) if match.watched else None

    def _publish(self, fresh: bool = True, fault: str = "") -> None:
        shown = self.reel or self.sitting
        assert shown
        scenes = [shown.frames[shown.at].scene] if isinstance(shown, Reel) else shown.scenes
        scenes = [*scenes[:-1], replace(scenes[-1], trouble=fault or scenes[-1].trouble)]
        self._stamp += 1
        self.page = {
            "stamp": self._stamp,
            "game": shown.felt.game,
            "rules": RULES[shown.felt.game],
            "fresh": fresh,
            "scenes": [*map(self._seen, scenes)],
            "tools": self._tools(),
            "menus": self._menus(),
            "memory": self.memory_aid,
            "reel": self.reel and progress(self.reel),
        }

    def _seen(self, scene: Scene) -> dict[str, Any]:
        """Without the memory aid, what it knows stays out of the page."""
        hidden = () if self.memory_aid else ("remembered",)
        seen = asdict(
            scene, dict_factory=lambda items: {name: value for name, value in items if name not in hidden}
        )
        return seen | {"choices": [choice._asdict() for choice in scene.choices]}

    def _tools(self) -> list[str]:
        if not self.sitting:
            return []
        match, live = self.sitting.match, not self.reel
        offered = {
            "new": True,
            "again": not self.sitting.scenes[-1].choices,
            "replay": live and self.sitting.game.over and not match.loop,
            "memory": live and match.game == "queen",
            "quick": live,
        }
        return [tool for tool, on in offered.items() if on]

    def _menus(self) -> dict[str, Any]:
        if not self.sitting:
            return {}
        match = self.sitting.match
        counts = [(count, str(count)) for count in OPPONENTS[match.game]]
        menus: dict[str, list[Any]] = {"opponents": counts, "against": [*match.rivals().items()]}
        return {name: {"value": getattr(match, name), "options": menu} for name, menu in menus.items() if menu[1:]}


def progress(reel: Reel) -> dict[str, Any]:
    frame = reel.frames[reel.at]
    marks = [
        {"move": move + 1, "at": reel.first_frame_of(move), "here": move == frame.move, "words": words}
        for move, words in reel.marks.items()
    ]
    move = "" if frame.move is None else f"Move {frame.move + 1} of {reel.moves}"
    return {"at": reel.at, "last": len(reel.frames) - 1, "move": move, "why": frame.why, "marks": marks}
