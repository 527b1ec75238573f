"""Bob's and Sarah's games, turn by turn."""

from cardtable.checks.catalogue import look_up
from cardtable.queen.cards import score
from cardtable.queen.stories import SCRIPTS, story
from cardtable.views.pictures import Row, picture


def replay(name: str) -> None:
    """Show each turn on which "bob" or "sarah" switched a card, and the score."""
    look_up(name, SCRIPTS, "game")
    record = story(name)
    positions = list(record.positions())
    stages = [("Dealt", [Row("table", positions[0].tables[0])])]
    for move, before, after in zip(record.moves, positions, positions[1:], strict=False):
        if move.seat == 0 and move.switches:
            took = "Draws" if move.pile == "draw" else "Takes the discarded"
            words = f"{took} {move.card}, makes {move.switches} switches, discards {move.discarded}"
            stages.append((words, [Row("table", after.tables[0], before.tables[0])]))
    picture(stages, facts=[("Score", str(score(positions[-1].tables[0])))]).display()
