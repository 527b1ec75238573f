"""Prints the mutants on which the check and the oracle disagree, and the counts."""

import ast
import sys
from collections import Counter
from difflib import get_close_matches, unified_diff

from benchmarks.mutants.oracle import breaks_the_contract
from benchmarks.mutants.trying import EXERCISES, mutants, passes_on, right_answers, try_once

SLOW_TO_PASS = {"computer_play", "strategy_racko_legal", "strategy_queen_legal", "make_board", "make_board_refuses"}


def show(heading, exercise, source):
    originals = [ast.unparse(ast.parse(each)) for each in right_answers(exercise)]
    (original,) = get_close_matches(source, originals, n=1, cutoff=0)
    print(f"--- {exercise}: {heading}")
    print(*list(unified_diff(original.split("\n"), source.split("\n"), n=2, lineterm=""))[3:], sep="\n")


def tally(exercise):
    counts = Counter()
    for source in right_answers(exercise):
        assert not breaks_the_contract(exercise, source), f"The oracle refuses a right answer:\n{source}"
        assert not try_once(exercise, source, 1)[0], f"The check refuses a right answer:\n{source}"
        counts["right answers"] += 1
    for source in mutants(exercise):
        if breaks_the_contract(exercise, source):
            counts["wrong mutants"] += 1
            seed = passes_on(exercise, source)
            if seed:
                counts["escaped"] += 1
                show(f"full marks on seed {seed}", exercise, source)
        else:
            counts["harmless mutants"] += 1
            if exercise not in SLOW_TO_PASS and try_once(exercise, source, 1)[0]:
                counts["marked down"] += 1
                show("harmless to the oracle, but loses marks", exercise, source)
    print(exercise, dict(counts), flush=True)
    return counts


if __name__ == "__main__":
    counts = {exercise: tally(exercise) for exercise in sys.argv[1:] or EXERCISES}
    strategies = sum((counts.pop(name) for name in list(counts) if name.startswith("strategy")), Counter())
    total = sum(counts.values(), Counter())
    print("Strategies, whose moves are judged in 500 games from the seed:", dict(strategies))
    print("All the rest:", dict(total))
    sys.exit(total["escaped"] > 0)
