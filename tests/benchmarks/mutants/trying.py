"""Puts the mutants of an exercise's right answers to the oracle, and to the check."""

import ast
import linecache
import random
import re
from dataclasses import replace
from unittest.mock import patch

from answers import RIGHT
from benchmarks.mutants.oracle import contract_of, with_classes
from benchmarks.mutants.slips import mutants_of
from cardtable.bench.bench import Bench
from cardtable.bench.history import History
from cardtable.checks.exercise import Part
from cardtable.checks.marking import judge
from cardtable.checks.mistake import Mistake
from cardtable.checks.trial import Trial
from cardtable.lessons.catalogue import KIT
from students import answer_cells, defined_in

SEEDS = range(1, 21)
EXERCISES = [name for name in KIT.exercises if contract_of(name)]
MOST_STYLES = {"make_board": 2, "make_board_refuses": 1, "make_swapper": 2}  # as real widgets are slow to make
BOTH_BOARDS = ["make_board_refuses", "make_board"]  # they mark one answer


def right_answers(exercise):
    """The model answer first."""
    found = KIT.exercises[exercise]
    (model,) = [cell for cell in answer_cells(found.lesson) if found.functions[0].names[0] in defined_in(cell)]
    others = [answer.source for answer in RIGHT if answer.exercise == exercise]
    return [model, *others[: MOST_STYLES.get(exercise)]]


def open_lines(exercise, source):
    """The lines that a student writes for this exercise."""
    if source.startswith("class "):
        name = exercise.partition("_")[2].replace("move_rest", "move_rest_to")
        (method,) = [each for each in ast.parse(source).body[0].body if getattr(each, "name", "") == name]
        return set(range(method.lineno + 1, method.end_lineno + 1))
    spans = [found.span() for found in re.finditer(r"(?s)BEGIN SOLUTION.*?END SOLUTION|\A(?!.*BEGIN).*", source)]
    lines = [[source.count("\n", 0, end) + 1 for end in span] for span in spans]
    return {line for first, last in lines for line in range(first, last + 1)}


def mutants(exercise):
    found = {}
    for source in right_answers(exercise):
        lines = open_lines(exercise, source)
        found |= dict.fromkeys(mutants_of(source, lambda node, lines=lines: getattr(node, "lineno", 0) in lines))
    return list(found)


def notebook_with(exercise, source):
    """A notebook in which the setup and this cell have run, without the cost of starting IPython."""
    history = History({"__name__": "__main__", "random": random})
    history.provide(KIT.lessons[exercise.lesson].given | exercise.helpers)
    if exercise.lesson == "07-your-own-board":
        history.namespace["widgets"] = __import__("ipywidgets")
    source = with_classes(exercise.name, source)
    linecache.cache["<cell>"] = (len(source), None, source.splitlines(keepends=True), "<cell>")
    program = compile(history.visit(ast.parse(source)), "<cell>", "exec")
    with Bench(history).open() as bench:
        bench.attempt(exec, (program, history.namespace))
    history.settle()
    return history


def try_once(name, source, seed):
    """Whether it loses marks, and whether it is sure to on every seed: a part failed before it used the seed."""
    exercise, sure, reads_of_the_seed = KIT.exercises[name], {}, []

    def watched(part):
        def test(trial):
            before = trial.rng.getstate(), len(reads_of_the_seed)
            sure.setdefault(trial, False)  # a second one tries the answer's own helpers
            if sure[trial]:
                return None  # the other parts cannot give the marks back
            try:
                return part.test(trial)
            except Mistake:
                sure[trial] |= (trial.rng.getstate(), len(reads_of_the_seed)) == before
                raise

        return Part(test, part.weight)

    spy = property(lambda trial: reads_of_the_seed.append(seed) or seed, lambda trial, seed: None)
    with patch.object(Trial, "seed", spy, create=True), Bench(notebook_with(exercise, source)).open() as bench:
        result = judge(bench.run, replace(exercise, parts=[*map(watched, exercise.parts)]), 1, {}, seed)
    return result.share < 1, result.share < 1 and all(sure.values())


def passes_on(exercise, source, seeds=SEEDS):
    """The first of these seeds on which it gets full marks, or None."""
    for seed in seeds:
        for name in BOTH_BOARDS if exercise == "make_board_refuses" else [exercise]:
            loses, is_sure = try_once(name, source, seed)
            if is_sure:
                return None
            if loses:
                break
        else:
            return seed
    return None
