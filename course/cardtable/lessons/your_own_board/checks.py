"""The lesson's checks, in their order. Their parts are in the modules that `__init__.py` names."""

from cardtable.checks.exercise import Function, Lesson
from cardtable.lessons.your_own_board.helpers import GIVEN, STAND_INS

BOARD = "make_board(rack, computer_rack, deck, discard)"

lesson = Lesson.in_package(__package__, "07-your-own-board", GIVEN, STAND_INS)

make_card = lesson.exercise("make_card(card)")
make_rack_box = lesson.exercise("make_rack_box(rack)")
redraw_rack = lesson.exercise("redraw_rack(box, rack)", Function.parse("make_rack_box(rack)", optional=True))
make_piles = lesson.exercise("make_piles(deck, discard)")
make_swapper = lesson.exercise("make_swapper(rack, discard)")
end_turn = lesson.exercise("end_turn(rack, computer_rack, deck, discard)")
make_board = lesson.exercise(BOARD)
make_board_refuses = lesson.exercise(BOARD, name="make_board_refuses")
make_game = lesson.exercise("make_game()")
