"""The tournament's page. It is given no seed, and a real name only if those were asked for."""

from collections import Counter
from dataclasses import replace
from typing import Any

from markupsafe import Markup, escape

from autograder.files.pages import PAGES
from autograder.tournament.director import DEALS, Ranking
from autograder.tournament.entries import Entries
from autograder.tournament.match import blame_for
from autograder.tournament.standings import Standing, headline, in_words
from cardtable.checks.played import Played
from cardtable.contests.contest import Contest
from cardtable.table.page import SCRIPT, STYLE, replay_page
from cardtable.table.reel import Reel


def tournament_page(entries: Entries, ranking: Ranking, rows: list[Standing]) -> str:
    named = {row.key: f"{row.name} bot" if row.is_bot else row.name for row in rows}
    finalists = [named[key] for key in ranking.finalists]
    points = sum(game.points for game in ranking.final)
    return PAGES.get_template("tournament/page.html").render(
        title=entries.contest.title,
        rows=rows,
        headline=headline(rows),
        bots=[row for row in rows if row.is_bot],
        games=sum(score.games for score in ranking.scores),
        deals=DEALS,
        left_out=sorted(Counter(ranking.left_out.values()).items()),
        finalists=finalists,
        final_score=(points, len(ranking.final) - points),
        final=[_reel(played, finalists, entries.contest) for played in ranking.final],
        table_script=Markup(SCRIPT),
        table_style=Markup(STYLE),
    )


def _reel(played: Played[Any], finalists: list[str], contest: Contest[Any]) -> dict[str, Any]:
    """The card table's page, and what changes in it at each step of a replay."""
    record = replace(played.record, players=(finalists[played.seat], finalists[1 - played.seat]))
    blame, trouble = blame_for(played), ""
    if blame:
        trouble = escape(f"{finalists[blame.side]} {in_words(blame.cause)}, and forfeits the game.")
    reel = Reel(record, trouble=str(trouble), contest=contest)
    pages = [replay_page(reel, at) for at in range(len(reel.frames))]
    return {"page": pages[0], "steps": [{"scenes": page["scenes"], "reel": page["reel"]} for page in pages]}
