"""`autograder tiers`: measures a lesson's model strategy, and proposes the tiers of its check."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import floor, sqrt
from typing import Any, NamedTuple

from autograder.course import Course, CourseError
from autograder.lessons.lesson import cells_of, outline_of
from autograder.lessons.masters import read_master
from cardtable.checks.played import Played
from cardtable.checks.tiers import GAMES
from cardtable.child.process import plain_child
from cardtable.contests.contest import Contest
from cardtable.contests.seat import BotSeat
from cardtable.contests.series import play_series
from cardtable.games.shape import Bot
from cardtable.handin.marker import judge_cells
from cardtable.handin.outline import Outline
from cardtable.handin.reading import Cell

SAFE = 3  # standard deviations. A run lies further out, on one side, about once in 700
BOT_SEEDS = 2


class Level(NamedTuple):
    """What a strategy gets in a check's games, as a gain: wins, or minus the mean score."""

    mean: float
    luck: float  # the room that a run needs round that mean, which is itself only an estimate
    unfinished: float  # a share of the games


def level_of(contest: Contest[Any], games: Iterable[Played[Any]]) -> Level:
    outcomes = [contest.outcome(played) for played in games]
    gain = contest.mean_of([outcome.value for outcome in outcomes]).times(contest.unit.factor)
    spread = gain.error * sqrt(1 + len(outcomes) / GAMES)
    return Level(gain.value, SAFE * spread, sum(not outcome.finished for outcome in outcomes) / len(outcomes))


def proposal(contest: Contest[Any], model: Level, guided: Level, idle: Level) -> dict[float, float] | None:
    """Full marks for the model, at most a quarter for the guided answer and none for idling, if all can be safe."""
    step = contest.unit.step
    past_guided, past_idle = (floor((each.mean + each.luck) / step) + 1 for each in (guided, idle))
    full, beyond = floor((model.mean - model.luck) / step), max(past_guided, past_idle)
    if full < beyond:
        return None
    lowest = max(floor((guided.mean - guided.luck) / step), past_idle)
    if full > 0:  # wins, a few of which are no achievement
        lowest = max(lowest, full // 10)
    room = full - beyond
    steps = {lowest: 0.25, beyond + room // 3: 0.6, beyond + 2 * room // 3: 0.8, full: 1.0}
    return {round(abs(count * step), 2): steps[count] for count in sorted(steps, reverse=True)}


def advise(course: Course, lesson: str, seeds: int) -> Iterator[str]:
    """The lines to print, as they are found."""
    master = read_master(course, lesson)
    outline = _only_the_tiered_check(outline_of(course, lesson, master))
    exercise = outline.exercise_of(outline.tests[0])
    assert exercise
    contest = exercise.contest
    bar = "means" if contest.unit.factor < 0 else "tiers"
    what = "Mean score" if bar == "means" else f"Wins in {GAMES} games"
    yield f"{what} against {contest.opponent.name}, with the range that luck allows:"

    def line(name: str, level: Level) -> str:
        sign = 1 if bar == "tiers" else -1
        ends = sorted(max(sign * level.mean + each, 0) for each in (-level.luck, level.luck))
        mean, low, high = (f"{each:.{contest.unit.digits}f}" for each in (abs(level.mean), *ends))
        return f"  {name:<28}{mean:>6}   {low} to {high}"

    model = level_of(contest, _model_games(cells_of(master), outline, seeds))
    yield line("Your model answer", model)
    guided = _bot_level(contest, contest.guided)
    yield line(f"Lesson {outline.catalogue.tiered_check(contest.game).lesson[:2]}'s model answer", guided)
    for bot in reversed(contest.ladder):
        yield line(f"The bot {bot.name}", _bot_level(contest, bot))
    idle = _bot_level(contest, contest.idler)
    yield line("Throwing every card away", idle)
    if model.unfinished > 0.05:
        yield f"\nNobody finished {model.unfinished:.0%} of your model's games. Is the rule too hard to meet?"
    tiers = proposal(contest, model, guided, idle)
    if tiers is None:
        raise CourseError(
            "No tier tells your model answer safely from the guided lesson's, or from throwing every card away. "
            "Improve it, or choose a rule that needs another way of playing."
        )
    place = f"`add_house_rule`, in course/{exercise.file}" if exercise.file else "the check's cell"
    yield f"\nGive this to {place}:\n\n    {bar}={tiers}"


def _only_the_tiered_check(outline: Outline) -> Outline:
    for test in outline.tests:
        exercise = outline.exercise_of(test)
        if exercise and exercise.contest and exercise.bars:
            if exercise.contest.name == exercise.contest.game:
                raise CourseError(f"{outline.lesson} has no house rule. docs/figures.md measures its tiers.")
            return replace(outline, tests=(test,))
    raise CourseError(f"{outline.lesson} has no graded cell that checks a strategy in tiers.")


def _model_games(cells: list[Cell], outline: Outline, seeds: int) -> Iterator[Played[Any]]:
    """Played just as the grader plays them."""
    for seed in range(1, seeds + 1):
        (judged,) = judge_cells(cells, outline, seed, plain_child).values()
        games = judged.result.games if judged.result else []
        if not games or any(played.forfeit for played in games):
            raise CourseError(f"The model answer could not play all its games.\n{judged.mark.message.text}")
        yield from games


def _bot_level(contest: Contest[Any], bot: type[Bot]) -> Level:
    deals = [deal for seed in range(1, BOT_SEEDS + 1) for deal in contest.deals(seed, GAMES)]
    return level_of(contest, play_series(contest, deals, BotSeat(bot)))
