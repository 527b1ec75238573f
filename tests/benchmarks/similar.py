"""Measures `autograder similar` on the made-up classes of tests/copies.

python tests/benchmarks/similar.py finds           copies found and others flagged
python tests/benchmarks/similar.py speed [SIZE]    the whole command, after grading a class of 1,000
"""

import ast
import os
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import copies
from autograder.grading.run import grade
from autograder.sandbox.job import mark
from autograder.sandbox.workers import Workers
from autograder.similar.sources import library_modules, provided_names
from classes import cell_of, lesson_named, sheet, solved
from courses import copy_course, run, submit

GAME = "02-racko-game"
SEED = 2  # the method was tuned with others


def flagged(sources, lesson):
    pairs = copies.pairs_in(sources, lesson, library=library_modules())
    return len(set().union(*copies.names_of(pairs)) & sources.keys())


def report(name, classes, batches_of):
    """Each class is tried with no copy in it, and then with each batch of copies in each disguise."""
    rng = Random(SEED)
    wrongly, size = sum(flagged(*each) for each in classes), sum(len(sources) for sources, _ in classes)
    print(f"{name}: {wrongly} of {size} independent students flagged")
    found = planted = 0
    for disguise in copies.DISGUISES:
        trials = [(sources, lesson, batch) for sources, lesson in classes for batch in batches_of(sources, rng)]
        hits = sum(copies.trial(*each, disguise, rng)[0] for each in trials)
        count = sum(len(batch) for *_, batch in trials)
        print(f"  {disguise:30} {hits} of {count} copies found")
        found, planted = found + hits, planted + count
    print(f"  {'in all':30} {found} of {planted}")
    return wrongly < size / 100 and found >= 0.9 * planted


def one_at_a_time(sources, rng):
    return [[name] for name, source in sources.items() if copies.length(source) >= 20]


def a_tenth(sources, rng):
    return [rng.sample(sorted(sources), len(sources) // 10)]


def one_function():
    """A copy of `user_play` alone, in work that is otherwise the student's own."""
    written, drawn, rng = copies.written_class("held-out", GAME), copies.drawn_class(101, SEED), Random(SEED)
    own, provided = ast.parse(drawn.pop("student100")).body, provided_names(lesson_named(GAME))
    others = {f"drawn {name}": source for name, source in drawn.items()} | written
    found, planted = Counter(), 0
    for name, source in written.items():
        original = source.partition("def play_racko")[0]
        for disguise in copies.DISGUISES if copies.length(original) >= 20 else ():
            copy = copies.disguised(original, disguise, rng, provided)
            rest = "\n".join(ast.unparse(each) for each in own if each.name != "user_play")
            pairs = copies.pairs_in(others | {"copier": f"{rest}\n{copy}"}, GAME)
            found[disguise] += frozenset((name, "copier")) in copies.names_of(pairs)
            planted += 1
    print(f"One function of 20 lines or more, among {len(others)} students: {found.total()} of {planted} found")
    for disguise, hits in found.items():
        print(f"  {disguise:30} {hits} of {planted // len(found)} copies found")
    return found.total() >= 0.9 * planted


def finds():
    lessons = GAME, "03-racko-strategy", "05-queen-strategy"
    met = [
        report(
            "Written one by one",
            [(copies.written_class("held-out", each), each) for each in lessons],
            one_at_a_time,
        )
    ]
    for size in (300, 1000):
        met.append(report(f"Drawn from phrasings, {size}", [(copies.drawn_class(size, SEED), GAME)], a_tenth))
    short = sum(flagged(copies.pooled_class(each, 300, SEED), each) for each in ("01-racko-lists", "04-queen-game"))
    print(f"Short exercises: {short} of 600 independent students flagged")
    return all([*met, short < 6, one_function()])


class MarkOnce(Workers):
    """Gives everybody the first student's marks, to save time. `similar` reads no mark."""

    def mark_all(self, jobs):
        marked = None
        for tag, job in jobs:
            marked = marked or mark(job)
            yield tag, marked


def speed(size="1000"):
    sources, rng = copies.drawn_class(int(size) * 19 // 20, SEED), Random(SEED)
    originals = sorted(sources)[: int(size) // 20]
    sources, _ = copies.planted(sources, originals, "and reordered", rng, provided_names(lesson_named(GAME)))
    with tempfile.TemporaryDirectory() as folder:
        course = copy_course(Path(folder), [GAME])
        for student, source in sources.items():
            cell_of(notebook := solved(GAME), "answer-play_racko").source = source
            submit(course, student, GAME, notebook)
        with closing(MarkOnce(1)) as workers:
            grade(course, [course.records / "submitted"], None, 1, workers)
        start, used = time.perf_counter(), os.times()
        run(course, "autograder", "similar", GAME)
        seconds, pairs = time.perf_counter() - start, sheet(course.records / "similar" / f"{GAME}.csv")
    cpu = sum(os.times()[2:4]) - sum(used[2:4])  # of child processes
    print(f"{len(sources)} students, {len(pairs)} pairs, {seconds:.1f} s, of which {cpu:.1f} s on the processor")
    return seconds < 60


if __name__ == "__main__":
    sys.exit(0 if {"finds": finds, "speed": speed}[sys.argv[1]](*sys.argv[2:]) else "A target was missed.")
