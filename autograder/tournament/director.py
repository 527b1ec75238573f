"""One tournament. Every deal and pairing comes from the seed, so it does not matter which worker plays what."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from autograder.course import CourseError
from autograder.grading.run import sandbox_for
from autograder.sandbox.job import Sandbox
from autograder.sandbox.workers import Workers, warn_of_gaps
from autograder.terminal import console
from autograder.tournament.entries import Entries
from autograder.tournament.match import Contender, Match, play_final, score_match, under
from autograder.tournament.ratings import MatchScore
from autograder.tournament.rounds import Pair, play_stages, stage_sizes
from autograder.tournament.warm_up import WarmUp, warm_up
from cardtable.checks.played import Played
from cardtable.contests.estimates import Estimate

Key = TypeVar("Key")
Task = TypeVar("Task")
Done = TypeVar("Done")

DEALS, FINAL_DEALS = 10, 2  # of a match
LEFT_OUT = {
    "not_started": "no strategy was written",
    "not_defined": "no strategy was written",
    "unreadable": "Python cannot read its strategy",
    "failed": "the file could not be marked",
}


@dataclass
class Ranking:
    """Students go by their aliases, and bots by their names."""

    ratings: dict[str, Estimate] = field(default_factory=dict)  # the best first
    scores: list[MatchScore] = field(default_factory=list)
    out: dict[str, str] = field(default_factory=dict)  # those who forfeit every game, with the cause
    left_out: dict[str, str] = field(default_factory=dict)  # those with nothing to enter, with why in words
    finalists: Pair = ("", "")
    final: list[Played[Any]] = field(default_factory=list)


def run_tournament(entries: Entries, workers: Workers, seed: int | None, rounds: int) -> Ranking:
    sandbox = sandbox_for(entries.course)
    warn_of_gaps(workers, sandbox)
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=console) as progress:
        rng = Random(f"{entries.secret if seed is None else seed}/tournament")
        return Tournament(entries, workers, sandbox, rng, progress).play(rounds)


class Tournament:
    def __init__(self, entries: Entries, workers: Workers, sandbox: Sandbox, rng: Random, bar: Progress) -> None:
        self.entries, self.workers, self.sandbox, self.rng, self.bar = entries, workers, sandbox, rng, bar
        self.field: dict[str, Contender] = {bot.name: bot.name for bot in entries.contest.ladder}
        self.ranking = Ranking()

    def play(self, rounds: int) -> Ranking:
        ranking = self.ranking
        self._warm_up()
        matches = rounds * sum(size // 2 for size in stage_sizes(len(self.field)))
        task = self.bar.add_task("Matches", total=matches)
        ratings, ranking.scores = play_stages(self.field, rounds, self.rng, self._round)
        self.bar.update(task, total=self.bar.tasks[-1].completed)  # those who went out left some unplayed
        ranking.ratings = dict(sorted(ratings.items(), key=lambda each: -each[1].value))
        # The final is the class's: a bot plays in it only if there are not two students who can.
        first, second, *_ = sorted(ranking.ratings, key=lambda name: name not in self.entries.by_alias)
        ranking.finalists = first, second
        self.bar.add_task("Final", total=1)
        final = self._all(play_final, self._matches([(first, second)], FINAL_DEALS))[first, second]
        ranking.final = under(self.entries.contest.rules, final)
        return ranking

    def _warm_up(self) -> None:
        entries, ranking = self.entries, self.ranking
        jobs = {
            alias: WarmUp(entries.contest.name, each.cells, entries.outline, entries.test, self.sandbox)
            for alias, each in entries.by_alias.items()
            if each.marked
        }
        self.bar.add_task("Warm-up", total=len(jobs))
        entered = self._all(warm_up, jobs)
        for alias in entries.by_alias:
            code = entered.get(alias, "failed")
            if not isinstance(code, str):
                self.field[alias] = code
            elif code in LEFT_OUT:
                ranking.left_out[alias] = LEFT_OUT[code]
            else:
                ranking.out[alias] = code
        if len(ranking.left_out) == len(entries.by_alias):
            raise CourseError(f"No submission for {entries.outline.lesson} holds a strategy, so nobody can play.")

    def _round(self, pairs: list[Pair]) -> list[MatchScore]:
        scores = []
        for pair, games in self._all(score_match, self._matches(pairs, DEALS)).items():
            blames = [blame for _, blame in games if blame]
            forfeits = tuple((pair[blame.side], blame.cause) for blame in blames)
            scores.append(MatchScore(*pair, sum(points for points, _ in games), len(games), forfeits))
            if blames and blames[-1].is_fatal:
                self.ranking.out[pair[blames[-1].side]] = blames[-1].cause
                del self.field[pair[blames[-1].side]]
        return scores

    def _matches(self, pairs: list[Pair], deals: int) -> dict[Pair, Match]:
        def match(first: str, second: str) -> Match:
            sides = self.field[first], self.field[second]
            seed = str(self.rng.getrandbits(64))
            return Match(self.entries.contest.name, sides, seed, deals, self.sandbox, self.entries.outline.added)

        return {pair: match(*pair) for pair in pairs}

    def _all(self, work: Callable[[Task], Done], jobs: Mapping[Key, Task]) -> dict[Key, Done]:
        """The results, in the order of the jobs."""
        done = {}
        for key, result in self.workers.run_all(work, jobs.items()):
            if isinstance(result, Exception):
                raise CourseError(f"The tournament stopped, as a worker failed: {type(result).__name__}: {result}")
            done[key] = result
            self.bar.advance(self.bar.task_ids[-1])
        return {key: done[key] for key in jobs}
