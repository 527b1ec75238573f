"""Every game that can be played and measured. A house rule is one more entry."""

from typing import Any

from cardtable.checks.names import look_up
from cardtable.contests.contest import Contest
from cardtable.contests.queen.contest import QUEEN
from cardtable.contests.racko.contest import RACKO

CONTESTS: dict[str, Contest[Any]] = {contest.name: contest for contest in (RACKO, QUEEN)}


def find_contest(name: str) -> Contest[Any]:
    return look_up(name, CONTESTS, "game")
