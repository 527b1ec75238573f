"""The demos themselves, in real kernels."""

import re

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from cardtable.games import racko
from cardtable.games.racko.bots import Champion, Finisher, HomeSlot, Idler, Planner
from cardtable.lessons.catalogue import KIT
from courses import DEMOS, PATIENCE, read_demo
from sampling import slow
from students import LESSON_NAMES, answer_cells

NAMES = sorted(path.stem for path in DEMOS.glob("*.ipynb"))


def code_cells(name):
    return [cell for cell in read_demo(name).cells if cell.cell_type == "code"]


def code_of(name):
    return "\n".join(cell.source for cell in code_cells(name))


def run(names):
    """Run All on each demo, in one new kernel that forgets its names in between. Returns what each cell showed."""
    demos = {name: code_cells(name) for name in names}
    cells = [cell for demo in demos.values() for cell in (new_code_cell("%reset -f"), *demo)]
    client = NotebookClient(new_notebook(), **PATIENCE)
    client.nb.cells = cells  # unchecked, since the demos have ids in common
    client.execute()
    return {name: {cell.id: outputs_of(cell, client) for cell in demo} for name, demo in demos.items()}


def outputs_of(cell, client):
    """A card table stands as the page that it sends, since its id is random."""
    assert {output.output_type for output in cell.outputs} == {"display_data"}, cell.outputs
    outputs = [dict(output.data) for output in cell.outputs]
    for data in outputs:
        if view := data.pop("application/vnd.jupyter.widget-view+json", None):
            data["page"] = client.widget_state[view["model_id"]]["page"]
    return outputs


@pytest.fixture(scope="module")
def shown():
    return run(NAMES)


def words(outputs):
    return re.sub(" +", " ", "\n".join(data["text/plain"] for data in outputs))


@slow
def test_the_demos_show_the_same_in_another_kernel_and_another_order(shown):
    assert len(shown) == 5 and run(reversed(NAMES)) == shown


def test_the_demos_show_what_the_guides_say(shown):
    lists, votes, games = shown["2-lists-and-cards"], shown["4-show-of-hands"], shown["5-five-hundred-games"]
    assert words(lists["change-copy"]) == "rack and other [60, 9, 15, 22]\ncopy [1, 9, 15, 22]"
    verdicts = [words(outputs).splitlines()[-2] for outputs in list(votes.values())[1:]]
    assert verdicts == ["B is better", "A is better", "B is better", "A is better", "Too close to call"]
    assert "498 of 500 within the bar: 99.6%" in words(games["pusher"])
    assert "13 of 100" in words(games["nearly-always"]) and "94 of 100" in words(games["all-but-always"])
    assert "500 of 500" in words(games["remember"])


def test_a_sensible_class_wins_the_game_soon_and_an_idle_one_loses_it():
    seed = int(re.search(r"seed=(\d+)", code_of("1-play-racko"))[1])
    for player in (HomeSlot, Finisher, Planner, Champion):
        game = racko.play([HomeSlot(), player()], seed)
        assert game.moves[0].seat == game.winner == 1 and game.turns(1) in (5, 6)
    assert racko.play([HomeSlot(), Idler()], seed).turns(0) == 12


@pytest.mark.parametrize("name", NAMES)
def test_a_demo_has_few_words_no_output_and_no_answer(name):
    cells, code = read_demo(name).cells, code_of(name)
    assert sum(len(cell.source.split()) for cell in cells if cell.cell_type == "markdown") <= 10
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)
    graded = [name for exercise in KIT.exercises.values() for name in exercise.names]
    assert not re.search(rf"\b(def ({'|'.join(graded)})|input|{'|'.join(KIT.exercises)})\b", code)
    answers = "\n".join(cell for lesson in LESSON_NAMES for cell in answer_cells(lesson))
    blocks = re.findall(r"### BEGIN SOLUTION\n(.*?)### END SOLUTION", answers, re.S)
    assert blocks and [block for block in blocks if block.strip().removeprefix("return ") in code] == []
