"""A tournament's ranking, in words and rows."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from autograder.files.pages import counted
from autograder.tournament.director import Ranking
from autograder.tournament.entries import Entries
from cardtable.contests.estimates import Estimate

# Only these words are ever shown: the name of a mistake may be a student's own text.
CAUSES = {
    "illegal": "made an illegal move",
    "endless_loop": "ran into an endless loop",
    "too_slow": "was too slow",
    "waits": "kept waiting for something",
    "MemoryError": "ran out of memory",
    "crashed": "crashed Python",
    "fills_the_disk": "wrote too much to disk",
    "uses_the_kit": "called the kit’s own code",
    "garbled": "interfered with the referee",
    "asks_for_input": "asked for input",
}


def in_words(cause: str) -> str:
    return CAUSES.get(cause, "stopped with an error")


@dataclass(frozen=True)
class Standing:
    key: str  # an alias, or a bot's name
    name: str  # as the page shows it
    is_bot: bool
    place: int | None = None  # among the students
    share: Estimate | None = None  # None for one who forfeits every game
    games: int = 0
    forfeits: int = 0
    cause: str = ""  # of most of its forfeits

    @property
    def trouble(self) -> str:
        if not self.share:
            return f"forfeited every game: it {self.cause}"
        return f"forfeited {self.forfeits:,} of {self.games:,} games: it {self.cause}" if self.forfeits else ""


def standings(entries: Entries, ranking: Ranking, real_names: bool) -> list[Standing]:
    """The best first, and last those who went out."""
    shown = _real_names(entries) if real_names else {}
    games: Counter[str] = Counter()
    forfeits: dict[str, Counter[str]] = defaultdict(Counter)
    for score in ranking.scores:
        games.update({score.first: score.games, score.second: score.games})
        for key, cause in score.forfeits:
            forfeits[key][in_words(cause)] += 1
    rows, place = [], 0
    for key, share in ranking.ratings.items():
        is_bot = key not in entries.by_alias
        place += not is_bot
        causes = forfeits[key]
        cause = causes.most_common(1)[0][0] if causes else ""
        rows.append(
            Standing(
                key,
                shown.get(key, key),
                is_bot,
                None if is_bot else place,
                share,
                games[key],
                causes.total(),
                cause,
            )
        )
    out = sorted(ranking.out.items())
    return rows + [Standing(key, shown.get(key, key), False, cause=in_words(cause)) for key, cause in out]


def _real_names(entries: Entries) -> dict[str, str]:
    """By alias. Namesakes, of each other or of a bot, get their ids too."""
    students = {alias: each.owner.student for alias, each in entries.by_alias.items()}
    taken = Counter(
        name.lower() for name in (*entries.names.values(), *(bot.name for bot in entries.contest.ladder))
    )
    return {
        alias: name if taken[(name := entries.names[student]).lower()] == 1 else f"{name} ({student})"
        for alias, student in students.items()
    }


def headline(rows: list[Standing]) -> str:
    """Who leads, and how sure that is."""
    ranked = [(row, row.share) for row in rows if row.place and row.share]
    if not ranked:
        return "Every strategy of the class forfeited its games, so only the bots are ranked."
    (leader, best), *others = ranked
    lead = f"{leader.name} leads the class, winning {best.value:.0%} against the field"
    if not others:
        return f"{lead}."
    if close := sum(share.high >= best.low for _, share in others):
        return f"{lead}, but {counted(close, 'other is', 'others are')} too close to rule out."
    return f"{lead}. That is a clear lead."
