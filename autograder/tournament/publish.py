"""What a tournament leaves behind: the page, the instructor's key, and a summary in the terminal."""

from collections.abc import Iterator
from pathlib import Path

from autograder.files.pages import counted
from autograder.files.sheets import write_sheet
from autograder.files.whole import write_whole
from autograder.terminal import say
from autograder.tournament.director import Ranking
from autograder.tournament.entries import Entries
from autograder.tournament.page import tournament_page
from autograder.tournament.standings import Standing, headline, standings

MOST_LISTED = 25
KEY_HEADER = ("student", "name", "alias", "place", "share", "low", "high", "games", "forfeits", "note")


def announce(entries: Entries, ranking: Ranking, page: Path, real_names: bool) -> None:
    rows, key = standings(entries, ranking, real_names), entries.folder / "key.csv"
    entries.keep_aliases()
    write_whole(page, tournament_page(entries, ranking, rows).encode())
    write_sheet(key, KEY_HEADER, sorted(_key(entries, ranking, rows), key=lambda row: str(row[0]).casefold()))

    def student(alias: str) -> str:
        return entries.by_alias[alias].owner.student

    players, games = sum(bool(row.place) for row in rows), sum(score.games for score in ranking.scores)
    say(f"\n{counted(players, 'strategy', 'strategies')} and the bots played {games:,} games.", "bold")
    say(headline(rows))
    troubled = sorted((row for row in rows if row.trouble), key=lambda row: bool(row.share))
    _list("Forfeits", [f"{student(row.key)} ({row.key}) {row.trouble}" for row in troubled])
    _list("Left out", sorted(f"{student(alias)}: {why}" for alias, why in ranking.left_out.items()))
    say(f"\nOpen {page}. It shows {'real names' if real_names else 'aliases only'}.", "bold")
    say(f"Each student's alias and place are in {key}. Keep that to yourself.")


def _key(entries: Entries, ranking: Ranking, rows: list[Standing]) -> Iterator[tuple[str | float | None, ...]]:
    by_alias = {row.key: row for row in rows}
    for alias, submission in entries.by_alias.items():
        who = submission.owner.student, entries.names[submission.owner.student]
        if (row := by_alias.get(alias)) and (share := row.share):
            yield *who, alias, row.place, share.value, share.low, share.high, row.games, row.forfeits, row.trouble
        elif row:
            yield *who, alias, *[None] * 6, row.trouble
        else:
            yield *who, *[None] * 7, f"left out: {ranking.left_out[alias]}"


def _list(title: str, lines: list[str]) -> None:
    if lines:
        say(f"\n{title} ({len(lines)}):", "bold")
    for line in lines[:MOST_LISTED]:
        say(f"  {line}")
    if len(lines) > MOST_LISTED:
        say(f"  ... and {len(lines) - MOST_LISTED} more, in key.csv")
