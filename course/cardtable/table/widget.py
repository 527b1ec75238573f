"""The table in a notebook. It sends scenes to `table.js`, and carries out the requests that come back."""

from dataclasses import replace
from typing import Any

from anywidget import AnyWidget
from IPython.display import display
from traitlets import Bool, Dict

from cardtable.table.arranging import new_seed, opponent_counts
from cardtable.table.lineup import Lineup
from cardtable.table.live import LiveGame
from cardtable.table.page import SCRIPT, STYLE, page_of, replay_page
from cardtable.table.reel import Reel
from cardtable.views.output import render
from cardtable.views.report import Report


class Table(AnyWidget):
    """Shows a game that is being played (`live`), or one that is over (`reel`)."""

    _esm = SCRIPT
    _css = STYLE
    page = Dict().tag(sync=True)  # all that the browser is ever told
    large = Bool().tag(sync=True)

    def __init__(self, source: Lineup | Reel, large: bool = False, memory_aid: bool = False) -> None:
        super().__init__(large=bool(large))
        self.memory_aid = bool(memory_aid)
        self.live: LiveGame | None = None
        self.reel: Reel | None = None
        self._stamp = 0
        if isinstance(source, Reel):
            self.reel = source
        else:
            self._start(source)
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
        elif not self.live:
            return False
        elif do == "answer":
            return self.live.answer(value)
        elif do == "memory":
            self.memory_aid = not self.memory_aid
            return False
        elif do == "replay" and do in self._tools():
            self.reel = Reel(self.live.record())
        elif do == "again":
            self._start(self.live.lineup)
        elif do == "new":
            self._start(replace(self.live.lineup, seed=new_seed(), **self._changes(value or {})))
        return True

    def _changes(self, wanted: dict[str, Any]) -> dict[str, Any]:
        menus = self._menus()
        return {name: value for name, value in wanted.items() if value in dict(menus[name]["options"])}

    def _start(self, lineup: Lineup) -> None:
        self.live = live = LiveGame(lineup)
        trouble = live.trouble.report.html if live.trouble else ""
        self.reel = Reel(live.record(), trouble=trouble) if lineup.watched else None

    def _publish(self, fresh: bool = True, fault: str = "") -> None:
        if self.reel:
            page = replay_page(self.reel, self.reel.at, self.memory_aid)
        else:
            assert self.live
            page = page_of(self.live.felt, self.live.scenes, self.memory_aid)
        if fault:
            page["scenes"][-1]["trouble"] = fault
        self._stamp += 1
        self.page = page | {"stamp": self._stamp, "fresh": fresh, "tools": self._tools(), "menus": self._menus()}

    def _tools(self) -> list[str]:
        if not self.live:
            return []
        lineup, playing = self.live.lineup, not self.reel
        offered = {
            "new": True,
            "again": not self.live.scenes[-1].choices,
            "replay": playing and self.live.game.over and lineup.can_be_replayed,
            "memory": playing and lineup.felt.has_memory_aid,
            "quick": playing,
        }
        return [tool for tool, on in offered.items() if on]

    def _menus(self) -> dict[str, Any]:
        if not self.live:
            return {}
        lineup = self.live.lineup
        counts = [(count, str(count)) for count in opponent_counts(lineup.contest)]
        menus: dict[str, list[Any]] = {"opponents": counts, "against": [*lineup.rivals().items()]}
        return {name: {"value": getattr(lineup, name), "options": menu} for name, menu in menus.items() if menu[1:]}
