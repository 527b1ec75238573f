"""Why do I lose? Poor moves that come up again and again, named in the game's own terms."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from cardtable.checks.played import Played, Recorded
from cardtable.contests.contest import Contest
from cardtable.contests.ladder import champion_rate

MOST_HABITS = 4


def habits_in_words(contest: Contest[Recorded], games: Sequence[Played[Recorded]]) -> list[str]:
    """No rule of thumb is always right, so a habit is named only if it is twice as common as in the champion."""
    counts, sentences = count_habits(contest, games), []
    for habit, words in contest.habits.items():
        details = counts.get(habit, Counter())
        usual = champion_rate(contest.name, habit) if contest.is_measured else 0
        if details.total() > 2 * usual * len(games):
            ((detail, count),) = details.most_common(1)
            example = f" Most often you {detail} ({_times(count)})." if detail else ""
            sentences.append(f"You {words} {_times(details.total())}.{example}")
    return sentences[:MOST_HABITS]


def habit_facts(contest: Contest[Recorded], games: Sequence[Played[Recorded]]) -> list[tuple[str, str]]:
    """For the report of a check."""
    habits = habits_in_words(contest, games)
    return [("In these games", "\n".join(habits[:2]))] if habits else []


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def count_habits(contest: Contest[Recorded], games: Iterable[Played[Recorded]]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for played in games:
        for habit, detail in contest.sightings(played.record, played.seat):
            counts[habit][detail] += 1
    return counts
