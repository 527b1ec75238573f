"""Times `autograder grade` beside stock nbgrader, and on classes of growing size.

python tests/benchmarks/grader.py speed     right submissions of every lesson, under both graders
python tests/benchmarks/grader.py scale     100 and 1,000 students: grade, todo and decide
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from classes import LEAVES_THE_CARD, LISTS, sheet, solved, with_cell, write
from courses import SCRIPTS, copy_course, submit
from students import LESSON_NAMES

FIRST_FIVE, LATER = LESSON_NAMES[1:6], LESSON_NAMES[6:]


def hand_in(course, lesson, count, notebook=solved):
    """Every notebook differs."""
    for number in range(count):
        submit(course, f"student{number:04}", lesson, with_cell(notebook(lesson), f"student_number = {number}"))


def measure(course, *command):
    """Seconds, and the peak memory in MB of the command and all its processes together."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [SCRIPTS / command[0], *command[1:]], cwd=course.root / "course", env=environment, **quiet
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
        with suppress(psutil.TimeoutExpired):
            process.wait(0.5)
    assert process.wait() == 0, command
    return time.perf_counter() - start, peak / 2**20


def grade(course, jobs):
    """From empty records, so the time includes making the gradebook and trying the model answers on a new seed."""
    records, submitted = course.root / f"records-{jobs}", course.records / "submitted"
    figures = measure(course, "autograder", "grade", submitted, f"--records={records}", f"--jobs={jobs}")
    pages = list(records.glob("feedback/*/*/*.html"))
    assert len(pages) == len(sheet(records / "grades.csv")) == len(list(submitted.glob("*/*")))
    return figures


def seconds_each(course, count, *command):
    """Without start-up, which is the time of the same command when it has nothing left to do."""
    whole, start_up = measure(course, *command)[0], measure(course, *command)[0]
    return whole, (whole - start_up) / count


def side_by_side(folder, lesson, count):
    """Stock's whole time, and each grader's for one further submission."""
    course = copy_course(Path(folder, lesson), [lesson])
    hand_in(course, lesson, count)
    whole, stock = seconds_each(course, count, "nbgrader", "autograde", lesson)
    ours = ["autograder", "grade", f"--records={folder}/{lesson}/ours", "--jobs=1"]
    first = write(Path(folder, lesson, "first"), {"first.ipynb": solved(lesson)})
    measure(course, *ours, first)  # to make the records
    _, each = seconds_each(course, count, *ours, course.records / "submitted")
    print(f"{lesson:20} nbgrader {stock:5.1f} s each   autograder {each:5.2f} s each", flush=True)
    return whole, stock, each


def speed():
    with tempfile.TemporaryDirectory() as folder:
        measure(course := copy_course(Path(folder)), "autograder", "build", "--check")  # to compile the bytecode
        wholes, means, _ = zip(*(side_by_side(folder, lesson, 10) for lesson in FIRST_FIVE), strict=True)
        print(f"nbgrader autograde, lessons 01 to 05   {sum(wholes):6.1f} s")
        for lesson in FIRST_FIVE:
            hand_in(course, lesson, 10)
        ratios = {}
        for jobs in (1, 2):
            seconds, _ = grade(course, jobs)
            ratios[jobs] = sum(wholes) / seconds
            print(
                f"autograder grade --jobs {jobs}   {seconds:6.1f} s   {ratios[jobs]:.1f} times as fast", flush=True
            )
        classes, *_ = [side_by_side(folder, lesson, 5)[2] for lesson in LATER]
    return ratios[1] >= 15 and ratios[2] >= 25 and classes < sum(means) / len(means) / 5


def scale():
    figures, slips = {}, cycle([(), (LEAVES_THE_CARD,)])
    for size in (100, 1000):
        with tempfile.TemporaryDirectory() as folder:
            hand_in(course := copy_course(Path(folder)), LISTS, size, lambda name: solved(name, *next(slips)))
            seconds, memory = grade(course, jobs=2)
            asked = [["todo"], ["decide", "student0050", LISTS, "--score=18"]]
            todo, decide = (measure(course, "autograder", *each, "--records=../records-2")[0] for each in asked)
        print(f"{size:5} students  {seconds:6.1f} s  {memory:.0f} MB  todo {todo:.1f} s  decide {decide:.1f} s")
        figures[size] = seconds, memory
    return max(todo, decide) < 2 and all(big < 10 * small for small, big in zip(*figures.values(), strict=True))


if __name__ == "__main__":
    sys.exit(0 if {"speed": speed, "scale": scale}[sys.argv[1]]() else "A target was missed.")
