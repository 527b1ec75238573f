"""Times each 500-game check in a real kernel, on the model answer, beside the same games with no check.

python tests/benchmarks/checks.py
"""

import sys
from datetime import datetime
from pathlib import Path
from statistics import median
from timeit import repeat

import nbformat
from nbclient import NotebookClient

from cardtable.games import queen, racko
from cardtable.games.queen.bots import Remember
from cardtable.games.racko.bots import Finisher, HomeSlot, Idler
from cardtable.lessons.catalogue import KIT

SOLUTIONS = Path(__file__).resolve().parents[2] / "solutions"
TARGET, RUNS = 0.5, 5


class SendHome(Idler):
    def pick_index(self, rack, card):
        return (card - 1) // 6


def race(seed):
    racko.play([SendHome(), Idler()], seed)


def duel(seed):
    racko.play([Finisher(), HomeSlot()], seed)


def kata(seed):
    queen.play([Remember() for _ in range(2 + seed % 3)], seed)


BARE_GAMES = {
    "computer_play": race,
    "computer_play_finishes": race,
    "strategy_racko_legal": duel,
    "strategy_racko_wins": duel,
    "strategy_queen_legal": kata,
    "strategy_queen_bar": kata,
}


def seconds_in_a_notebook(exercise):
    lesson = KIT.exercises[exercise].lesson
    notebook = nbformat.read(SOLUTIONS / lesson / f"{lesson}.ipynb", as_version=4)
    (check,) = [cell.source for cell in notebook.cells if cell.id == f"check-{exercise}"]
    notebook.cells = [cell for cell in notebook.cells if cell.id.startswith(("setup", "answer"))]
    notebook.cells += [nbformat.v4.new_code_cell(check) for _ in range(RUNS)]
    NotebookClient(notebook, extra_arguments=["--log-level=ERROR"]).execute()
    for cell in notebook.cells[-RUNS:]:
        assert cell.outputs[0].data["text/plain"].startswith("✓")
        start, end = (cell.metadata.execution[key] for key in ("iopub.execute_input", "shell.execute_reply"))
        yield (datetime.fromisoformat(end) - datetime.fromisoformat(start)).total_seconds()


def bare_seconds(play):
    return median(repeat(lambda: [play(seed) for seed in range(500)], number=1, repeat=RUNS))


if __name__ == "__main__":
    print(f"{'check':24} median  slowest  bare games  ratio")
    slowest = 0
    for exercise, play in BARE_GAMES.items():
        times, bare = list(seconds_in_a_notebook(exercise)), bare_seconds(play)
        usual = median(times)
        print(f"{exercise:24} {usual:.2f} s  {max(times):.2f} s   {bare:.2f} s      {usual / bare:.1f}")
        slowest = max(slowest, *times)
    sys.exit(f"A check took over {TARGET} s." if slowest > TARGET else 0)
