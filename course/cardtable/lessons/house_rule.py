"""The checks of a strategy under a house rule, for the kit's projects and an instructor's."""

import tomllib
from dataclasses import replace
from importlib.resources import files
from statistics import fmean
from typing import Any

from cardtable.checks.exercise import Exercise, Lesson
from cardtable.checks.tiers import GAMES, award, award_for_mean, no_forfeits
from cardtable.checks.trial import Trial
from cardtable.checks.words import Words, words_in
from cardtable.contests.contest import Contest
from cardtable.contests.series import play_trial

LEGAL_GAMES = 100
TABLES = tomllib.loads(files(__package__).joinpath("house_rule.toml").read_text(encoding="utf-8"))


def usual_words(contest: Contest[Any]) -> Words:
    """They hold under any rule of the contest's game."""
    return words_in(TABLES[contest.game])


def add_strategy_checks(lesson: Lesson, contest: Contest[Any], legal: str, tiered: str) -> None:
    """Give a project its two last exercises, with these names."""
    check_legality(lesson.exercise(*contest.roles, name=legal, contest=contest))
    check_in_tiers(lesson.exercise(*contest.roles, name=tiered, contest=contest, **contest.bars))


def check_legality(exercise: Exercise) -> None:
    contest = _with_usual_advice(exercise)

    @exercise.part()
    def is_legal(trial: Trial) -> str:
        """Every move should be legal."""
        return no_forfeits(play_trial(trial, contest, contest.deals(trial.seed, LEGAL_GAMES)))


def check_in_tiers(exercise: Exercise) -> None:
    contest = _with_usual_advice(exercise)

    def plays_well(trial: Trial) -> str:
        games = list(play_trial(trial, contest))
        values = [contest.outcome(played).value for played in games]
        if "means" in exercise.bars:
            return award_for_mean(trial, fmean(values), games)
        return award(trial, sum(values), "games won", games)

    plays_well.__doc__ = f"Your strategy plays {GAMES} games against {contest.opponent.name}."
    exercise.part()(plays_well)


def _with_usual_advice(exercise: Exercise) -> Contest[Any]:
    contest: Contest[Any] = exercise.contest
    usual = {name: words.replace("GAME", contest.name) for name, words in usual_words(contest).mistakes.items()}
    exercise.words = replace(exercise.words, mistakes=usual | exercise.words.mistakes)
    return contest
