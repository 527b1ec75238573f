"""Times `autograder grade` beside stock nbgrader, and on classes of growing size.

python tests/benchmarks/grader.py speed     50 submissions over five lessons, under both graders
python tests/benchmarks/grader.py scale     100 and 1,000 submissions
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from answers import WRONG
from cardtable.lessons.catalogue import KIT
from classes import sheet, solved, with_cell
from courses import SCRIPTS, copy_course, submit
from students import LESSON_NAMES

LESSONS = [name for name in LESSON_NAMES if "01" <= name[:2] <= "05"]


def make_class(folder, size):
    """Every notebook differs. Half are right, and half have one of the mistakes in tests/answers."""
    course = copy_course(Path(folder))
    for number in range(size):
        lesson = LESSONS[number % len(LESSONS)]
        notebook = with_cell(solved(lesson), f"student_number = {number}")
        if number // len(LESSONS) % 2:
            wrong = [each for each in WRONG if KIT.exercises[each.exercise].lesson == lesson]
            answer = wrong[7 * number % len(wrong)]
            checks = [index for index, cell in enumerate(notebook.cells) if cell.id == f"check-{answer.exercise}"]
            last = [cell for cell in notebook.cells[: checks[0]] if cell.id.startswith("answer")][-1]
            last.source += f"\n\n{answer.source}"
        submit(course, f"student{number:04}", lesson, notebook)
    return course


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
        time.sleep(0.25)
    assert process.returncode == 0, command
    return time.perf_counter() - start, peak / 2**20


def grade(course, jobs):
    """From empty records, so the time includes making the gradebook and drawing the seed."""
    records = course.root / f"records-{jobs}"
    figures = measure(
        course, "autograder", "grade", course.records / "submitted", f"--records={records}", f"--jobs={jobs}"
    )
    pages = list(records.glob("feedback/*/*/*.html"))
    assert len(pages) == len(sheet(records / "grades.csv")) == len(list(course.records.glob("submitted/*")))
    return figures


def speed():
    with tempfile.TemporaryDirectory() as folder:
        course = make_class(folder, 50)
        for lesson in LESSONS:  # not timed; it also compiles the bytecode
            measure(course, "nbgrader", "generate_assignment", lesson)
        stock = sum(measure(course, "nbgrader", "autograde", lesson)[0] for lesson in LESSONS)
        print(f"nbgrader autograde          {stock:6.1f} s")
        ratios = {}
        for jobs in (1, 2):
            seconds, _ = grade(course, jobs)
            ratios[jobs] = stock / seconds
            print(f"autograder grade --jobs {jobs}   {seconds:6.1f} s   {ratios[jobs]:.1f} times as fast")
    return ratios[1] >= 5 and ratios[2] >= 8


def scale():
    figures = {}
    for size in (100, 1000):
        with tempfile.TemporaryDirectory() as folder:
            seconds, memory = figures[size] = grade(make_class(folder, size), jobs=2)
            print(f"{size:5} submissions  {seconds:6.1f} s  {seconds / size:.2f} s each  {memory:.0f} MB")
    return figures[1000][0] < 11 * figures[100][0] and figures[1000][1] < 500


if __name__ == "__main__":
    sys.exit(0 if {"speed": speed, "scale": scale}[sys.argv[1]]() else "A target was missed.")
