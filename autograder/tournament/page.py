"""The tournament's page. It is given no seed, and a real name only if those were asked for."""

from collections import Counter
from dataclasses import replace
from typing import Any

from markupsafe import Markup, escape

from autograder.files.pages import PAGES
from autograder.tournament.director import DEALS, Outcome
from autograder.tournament.entries import Entries
from autograder.tournament.match import Played
from autograder.tournament.standings import Standing, headline, in_words
from cardtable.table.reel import Reel
from cardtable.table.widget import Table

TITLES = {"racko": "Racko", "queen": "Worthless Queen"}


def tournament_page(entries: Entries, outcome: Outcome, rows: list[Standing]) -> str:
    named = {row.key: f"{row.name} bot" if row.is_bot else row.name for row in rows}
    finalists = [named[key] for key in outcome.finalists]
    points = sum(game.points for game in outcome.final)
    return PAGES.get_template("tournament/page.html").render(
        title=TITLES[entries.contest.name],
        rows=rows,
        headline=headline(rows),
        bots=[row for row in rows if row.is_bot],
        games=sum(score.games for score in outcome.scores),
        deals=DEALS,
        left_out=sorted(Counter(outcome.left_out.values()).items()),
        finalists=finalists,
        final_score=(points, len(outcome.final) - points),
        final=[_reel(game, finalists, number % 2) for number, game in enumerate(outcome.final) if game.record],
        table_script=Markup(str(Table._esm)),
        table_style=Markup(str(Table._css)),
    )


def _reel(game: Played, finalists: list[str], first_seat: int) -> dict[str, Any]:
    """Everything that the card table would be sent by a kernel, for each step of a replay."""
    assert game.record
    record = replace(game.record, players=(finalists[first_seat], finalists[1 - first_seat]))
    trouble = ""
    if game.forfeit:
        trouble = escape(f"{finalists[game.forfeit.side]} {in_words(game.forfeit.cause)}, and forfeits the game.")
    table = Table(reel := Reel(record, trouble=str(trouble)))
    steps = []
    for step in range(len(reel.frames)):
        table.request("step", step, table.page["stamp"])
        steps.append({name: table.page[name] for name in ("scenes", "reel")})
    table.close()
    return {"page": table.page, "steps": steps}
