from typer.testing import CliRunner

from cardtable.cli import app
from cardtable.games import queen, racko
from cardtable.games.queen.bots import Remember
from cardtable.games.racko.bots import HomeSlot


def play(command, *typed):
    return CliRunner().invoke(app, ["play", *command.split()], input="".join(f"{word}\n" for word in typed))


def test_a_whole_game_of_racko_with_some_slips():
    record = racko.play([HomeSlot(), HomeSlot()], 3)
    moves = [move for move in record.moves if move.seat == 1]
    typed = [
        word
        for move in moves
        for word in ("pardon", move.pile.upper(), 99, "none" if move.place is None else move.discarded)
    ]
    result = play("racko --seed 3", *typed)
    assert result.exit_code == 0 and result.output.count("is not one of the choices") == 2 * len(moves)
    assert result.output.endswith(f"Racko! {['Home Slot', 'You'][record.winner]} won.\n")
    for rack in list(record.positions())[-1].racks:
        assert f"from slot 1: {', '.join(map(str, rack))}." in result.output


def test_a_whole_game_of_queen():
    record = queen.play([Remember() for _ in range(3)], 3)
    typed = [word for move in record.moves[::3] for word in [move.pile, *["switch"] * move.switches, "stop"][:5]]
    output = play("queen --opponents 2 --seed 3", *typed).output
    assert "You scored {}. Ada scored {}. Alan scored {}.".format(*record.scores) in output
    assert output.isascii() and "\x1b" not in output


def test_the_memory_aid_names_the_cards_that_were_laid_down():
    card = queen.game.shuffled_deck(3)[-10]
    turn = ("draw", "switch", "look", "quit")
    assert f"position 1: {card}, face down" in play("queen --seed 3 --memory-aid", *turn).output
    assert f"position 1: {card}" not in play("queen --seed 3", *turn).output


def test_the_end_of_the_input_leaves_the_game():
    result = play("queen", "draw")
    assert result.exit_code == 0 and result.output.endswith("You left the game.\n")


def test_a_bad_argument_names_its_cause():
    result = play("queen --opponents 9")
    assert result.exit_code == 2 and "from 1 to 4" in result.output
