"""One tournament. Every deal and pairing comes from the seed, so it does not matter which worker plays what."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from autograder.course import CourseError
from autograder.sandbox.job import Sandbox
from autograder.sandbox.workers import Workers, warn_of_gaps
from autograder.terminal import console
from autograder.tournament.entries import Entries
from autograder.tournament.match import Match, Played, Player, play_match
from autograder.tournament.ratings import Score
from autograder.tournament.rounds import Pair, play_stages, stage_sizes
from autograder.tournament.warm_up import WarmUp, warm_up
from cardtable.contests.estimates import Estimate

Key = TypeVar("Key")
Job = TypeVar("Job")
Done = TypeVar("Done")

DEALS, FINAL_DEALS = 10, 2  # of a match
LEFT_OUT = {
    "not_started": "no strategy was written",
    "not_defined": "no strategy was written",
    "unreadable": "Python cannot read its strategy",
    "failed": "the file could not be marked",
}


@dataclass
class Outcome:
    """Students go by their aliases, and bots by their names."""

    ratings: dict[str, Estimate] = field(default_factory=dict)  # the best first
    scores: list[Score] = field(default_factory=list)
    out: dict[str, str] = field(default_factory=dict)  # those who forfeit every game, with the cause
    left_out: dict[str, str] = field(default_factory=dict)  # those with nothing to enter, with why in words
    finalists: Pair = ("", "")
    final: list[Played] = field(default_factory=list)


def hold(entries: Entries, workers: Workers, seed: int | None, rounds: int, confine: bool = True) -> Outcome:
    course = entries.course
    sandbox = Sandbox((str(course.solutions.resolve()), str(course.records)), confine)
    warn_of_gaps(workers, sandbox)
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=console) as progress:
        rng = Random(f"{entries.secret if seed is None else seed}/tournament")
        return Tournament(entries, workers, sandbox, rng, progress).play(rounds)


class Tournament:
    def __init__(self, entries: Entries, workers: Workers, sandbox: Sandbox, rng: Random, bar: Progress) -> None:
        self.entries, self.workers, self.sandbox, self.rng, self.bar = entries, workers, sandbox, rng, bar
        self.game = entries.contest.name
        self.field: dict[str, Player] = {bot.name: bot for bot in entries.contest.ladder}
        self.outcome = Outcome()

    def play(self, rounds: int) -> Outcome:
        outcome = self.outcome
        self._warm_up()
        matches = rounds * sum(size // 2 for size in stage_sizes(len(self.field)))
        task = self.bar.add_task("Matches", total=matches)
        ratings, outcome.scores = play_stages(self.field, rounds, self.rng, self._round)
        self.bar.update(task, total=self.bar.tasks[-1].completed)  # those who went out left some unplayed
        outcome.ratings = dict(sorted(ratings.items(), key=lambda each: -each[1].value))
        # The final is the class's: a bot plays in it only if there are not two students who can.
        first, second, *_ = sorted(outcome.ratings, key=lambda name: name not in self.entries.by_alias)
        outcome.finalists = first, second
        self.bar.add_task("Final", total=1)
        outcome.final = self._matches([outcome.finalists], FINAL_DEALS, recorded=True)[outcome.finalists]
        return outcome

    def _warm_up(self) -> None:
        entries, outcome = self.entries, self.outcome
        jobs = {
            alias: WarmUp(self.game, each.cells, entries.outline, entries.test, self.sandbox)
            for alias, each in entries.by_alias.items()
            if each.marked
        }
        self.bar.add_task("Warm-up", total=len(jobs))
        entered = self._all(warm_up, jobs)
        for alias in entries.by_alias:
            if not isinstance(code := entered.get(alias, "failed"), str):
                self.field[alias] = code
            elif code in LEFT_OUT:
                outcome.left_out[alias] = LEFT_OUT[code]
            else:
                outcome.out[alias] = code
        if len(outcome.left_out) == len(entries.by_alias):
            raise CourseError(f"No submission for {entries.outline.lesson} holds a strategy, so nobody can play.")

    def _round(self, pairs: list[Pair]) -> list[Score]:
        scores = []
        for pair, games in self._matches(pairs, DEALS).items():
            forfeits = tuple((pair[game.forfeit.side], game.forfeit.cause) for game in games if game.forfeit)
            scores.append(Score(*pair, sum(game.points for game in games), len(games), forfeits))
            if (last := games[-1].forfeit) and last.is_fatal:
                self.outcome.out[pair[last.side]] = last.cause
                del self.field[pair[last.side]]
        return scores

    def _matches(self, pairs: list[Pair], deals: int, recorded: bool = False) -> dict[Pair, list[Played]]:
        def match(first: str, second: str) -> Match:
            players = self.field[first], self.field[second]
            return Match(self.game, players, str(self.rng.getrandbits(64)), deals, self.sandbox, recorded)

        return self._all(play_match, {pair: match(*pair) for pair in pairs})

    def _all(self, work: Callable[[Job], Done], jobs: Mapping[Key, Job]) -> dict[Key, Done]:
        """The results, in the order of the jobs."""
        done = {}
        for key, result in self.workers.run_all(work, jobs.items()):
            if isinstance(result, Exception):
                raise CourseError(f"The tournament stopped, as a worker failed: {type(result).__name__}: {result}")
            done[key] = result
            self.bar.advance(self.bar.task_ids[-1])
        return {key: done[key] for key in jobs}
