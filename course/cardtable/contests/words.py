"""A tiered check's games in words, for a page of feedback."""

from cardtable.checks.marking import Result
from cardtable.checks.mistake import Mistake
from cardtable.contests.contests import CONTESTS, FORFEIT, RACKO, Played, outcome_of
from cardtable.contests.habits import habits_in_words
from cardtable.contests.verdicts import queen_verdict, racko_verdict

MOST_MOVES = 9000  # to search for habits; a whole class is waiting


def in_words(result: Result) -> list[str]:
    """Paragraphs with the verdict, its uncertainty and the habits. Other checks have none. They name no seed."""
    contest = next((each for each in CONTESTS.values() if each.exercise.name == result.exercise.name), None)
    if contest is None or not result.games:
        return []
    games = [_played(game) for game in result.games]
    played = [game for game in games if game]
    forfeits = (
        f"{len(games) - len(played)} of the {len(games)} games were forfeited, by an error or an illegal move."
    )
    if not played:
        return [forfeits]
    outcomes, bars = [outcome_of(game) if game else FORFEIT for game in games], result.bars
    verdict = racko_verdict(outcomes, bars["tiers"]) if contest is RACKO else queen_verdict(outcomes, bars["bars"])
    paragraphs = [" ".join([f"{verdict.headline}.", *verdict.measured, *verdict.meaning])]
    if verdict.answer == "close":
        paragraphs.append("Your mark counts the games that were played. The doubt is only about other deals.")
    if len(played) < len(games):
        paragraphs.append(forfeits)
    sample = _first(played)
    if habits := habits_in_words(contest.name, sample):
        paragraphs += [f"Habits, counted in the first {len(sample)} games:", *habits]
    return paragraphs


def _played(game: object) -> Played | None:
    if isinstance(game, Mistake):
        return None
    return game if isinstance(game, tuple) else (game, 0)


def _first(games: list[Played]) -> list[Played]:
    """A round number of games, which hold no more moves than there is time for."""
    samples = (games[:size] for size in (200, 100, 50))
    return next(
        (each for each in samples if sum(len(record.moves) for record, _ in each) <= MOST_MOVES), games[:20]
    )
