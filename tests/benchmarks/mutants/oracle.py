"""Says whether an answer keeps its exercise's contract, by trying it on many inputs."""

import ast
import random

from benchmarks.mutants import boards, classes, functions
from benchmarks.mutants.world import GIVEN
from cardtable.bench.guard import Stop, add_steps, guard
from students import answer_cells

SLOW = ["make_deck", "make_queen_deck", "shuffle", "refill_deck", "play_racko", "play_queen", *vars(boards)]
INPUTS = dict.fromkeys(SLOW, 100) | {"end_turn": 2000, "strategy_racko_legal": 10_000}  # any other gets 1,000
STEPS = 20_000  # for one input


def contract_of(exercise):
    """None for a check that only counts wins, or that puts other exercises together."""
    found = [getattr(module, exercise) for module in (functions, classes, boards) if hasattr(module, exercise)]
    return found[0] if found else None


class Code:
    """An answer's names, as attributes."""

    def __init__(self, exercise, program):
        self.__dict__ = GIVEN | {"print": lambda *words, **options: None, "<made of>": (exercise, program)}
        self.__dict__.pop(exercise, None)
        exec(program, self.__dict__)

    def afresh(self):
        return Code(*vars(self)["<made of>"])

    def step(self):
        guard.step()

    def give_up(self):
        guard.stop("endless_loop")


def with_classes(exercise, source):
    """A game needs a pile and a rack."""
    return "\n".join([*answer_cells("06-racko-classes")[:2], source]) if exercise.startswith("game_") else source


def breaks_the_contract(exercise, source):
    contract, rng = contract_of(exercise), random.Random(exercise)
    source = with_classes(exercise, source).replace("import ipywidgets as widgets", "pass")
    program = compile(add_steps(ast.parse(source)), "<mutant>", "exec")
    random.seed(0)
    try:
        for _ in range(INPUTS.get(exercise, 1000)):
            guard.allow(STEPS, 2)
            contract(Code(exercise, program), rng)
    except (Exception, Stop):
        return True
    finally:
        guard.allow(float("inf"), float("inf"))
    return False
