"""The lesson's exercises, in their order."""

from cardtable.checks.exercise import Exercise, Lesson
from cardtable.lessons.racko_classes.helpers import GIVEN, STAND_INS

lesson = Lesson.in_package(__package__, "06-racko-classes", GIVEN, STAND_INS)


def game_exercise(name: str) -> Exercise:
    """It is checked on a working pile and rack, so that a slip in those costs its marks once."""
    exercise = lesson.exercise("RackoGame", name=name)
    exercise.helpers = {**GIVEN, **STAND_INS}
    return exercise


pile_push = lesson.exercise("Pile", name="pile_push")
pile_pop = lesson.exercise("Pile", name="pile_pop")
pile_cards = lesson.exercise("Pile", name="pile_cards")
pile_move_rest = lesson.exercise("Pile", name="pile_move_rest")

rack_add = lesson.exercise("Rack", name="rack_add")
rack_replace = lesson.exercise("Rack", name="rack_replace")
rack_has_racko = lesson.exercise("Rack", name="rack_has_racko")

game_deal = game_exercise("game_deal")
game_take = game_exercise("game_take")
game_place = game_exercise("game_place")
game_end_turn = game_exercise("game_end_turn")

same_games = lesson.exercise("RackoGame", "Pile", "Rack", name="same_games")
same_games.is_open_ended = True
computer_extra = lesson.exercise("BetterComputer", name="computer_extra", tiers={275: 1.0})
