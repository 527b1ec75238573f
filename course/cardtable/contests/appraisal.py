"""A tiered check's games in words, for a page of feedback."""

from typing import Any

from cardtable.checks.marking import Result
from cardtable.checks.played import Played
from cardtable.contests.estimates import RUNS
from cardtable.contests.habits import habits_in_words

MOST_MOVES = 9000  # to search for habits; a whole class is waiting


def appraisal(result: Result) -> list[str]:
    """Paragraphs with the verdict, its uncertainty and the habits. Other checks have none. They name no seed."""
    contest, games = result.exercise.contest, result.games
    if contest is None or not games:
        return []
    finished = [played for played in games if not played.forfeit]
    lost = len(games) - len(finished)
    forfeits = f"{lost} of the {len(games)} games were forfeited, by an error or an illegal move."
    if not finished:
        return [forfeits]
    verdict = contest.verdict([contest.outcome(played) for played in games], result.bars)
    paragraphs = [" ".join([f"{verdict.headline}.", *verdict.measured, *verdict.meaning])]
    if verdict.answer == "close":
        paragraphs.append("Your mark counts the games that were played. The doubt is only about other deals.")
    if lost:
        paragraphs.append(forfeits)
    sample = _first(finished)
    habits = habits_in_words(contest, sample)
    if habits:
        paragraphs += [f"Habits, counted in the first {len(sample)} games:", *habits]
    return paragraphs


def luck_in(result: Result) -> str:
    """For full marks that other deals might not give. It goes by the verdict, so that `measure` agrees."""
    contest = result.exercise.contest
    if contest is None or not result.games or result.mistake or not result.points:
        return ""
    verdict = contest.verdict([contest.outcome(played) for played in result.games], result.bars)
    if verdict.answer == "yes":
        return ""
    longer = f'`cardtable.measure("{contest.name}", games={verdict.more_games or RUNS[2]})`'
    return f"This pass may be luck, and your instructor may use other deals. {longer} tells you how safe it is."


def _first(games: list[Played[Any]]) -> list[Played[Any]]:
    """A round number of games, which hold no more moves than there is time for."""
    for size in (200, 100, 50):
        if sum(len(played.record.moves) for played in games[:size]) <= MOST_MOVES:
            return games[:size]
    return games[:20]
