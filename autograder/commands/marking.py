"""Commands that make the pages for a lecture, and a class to try them on."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from autograder.commands.options import JobsOption, PageOption, RecordsOption, SchedulerOption
from autograder.course import Course

app = Typer()


@app.command()
def report(
    lessons: Annotated[list[str] | None, Argument(help="The lessons.", show_default="all with marks")] = None,
    records: RecordsOption = None,
    out: PageOption = None,
    section: Annotated[str, Option(help="Show one section alone, as the rosters name it.")] = "",
) -> None:
    """Make a page for the next lecture: the spread of marks, the hardest exercises, the commonest mistakes."""
    from autograder.files.pages import page_path
    from autograder.files.whole import write_whole
    from autograder.report.page import report_page
    from autograder.report.survey import survey
    from autograder.terminal import say

    course = Course.find(records)
    path, surveys = page_path(out, course.records / "report.html"), survey(course, lessons or [], section)
    write_whole(path, report_page(surveys, section).encode())
    for each in surveys:
        say(f"{each.lesson}: {each.on_the_marks} {each.on_the_exercises}".rstrip())
    say(f"\nOpen {path}. It names no student.", "bold")


@app.command()
def tournament(
    lesson: Annotated[str, Argument(help="A strategy lesson that has been graded, such as 03-racko-strategy.")],
    records: RecordsOption = None,
    out: PageOption = None,
    names: Annotated[bool, Option("--names", help="Show real names, not aliases.")] = False,
    seed: Annotated[
        int | None, Option(help="Deal and pair from this seed.", show_default="from the records")
    ] = None,
    rounds: Annotated[int, Option(min=1, max=200, help="In each of the three stages.")] = 10,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Play the class's strategies and the bots against each other, and make a page for the projector."""
    from autograder.files.pages import page_path
    from autograder.sandbox.workers import start_workers
    from autograder.tournament.director import run_tournament
    from autograder.tournament.entries import Entries
    from autograder.tournament.publish import announce

    entries = Entries.read(Course.find(records), lesson)
    path = page_path(out, entries.folder / ("names.html" if names else "tournament.html"))
    with closing(start_workers(jobs, scheduler)) as workers:
        try:
            outcome = run_tournament(entries, workers, seed, rounds)
        except KeyboardInterrupt:
            sys.exit("Stopped. Nothing was written.")
    announce(entries, outcome, path, names)


@app.command()
def sample(folder: Annotated[Path, Argument(help="A new folder.")]) -> None:
    """Make a small made-up class, mishaps included, to try grading, the report and a tournament on."""
    from autograder.sample.hand_ins import QUEEN, RACKO, make_sample

    lists, strategies, gradebook = make_sample(course := Course.find(), folder)
    records = f'--records "{folder / "records"}"'
    print(f"Made Canvas downloads and a gradebook in {folder}. Grade them, apart from your real records, with:\n")
    print(f'  autograder grade "{lists}" --roster "{gradebook}" {records}')
    print(f'  autograder grade "{strategies}" {records}')
    print("\nOnly some of the class wrote strategies, so a roster there would list the others as missing.")
    print(f"Then work through what needs a person:\n\n  autograder todo {records}")
    print(f"\nAnd make the pages for a lecture:\n\n  autograder report {records}")
    for lesson in (RACKO, QUEEN):
        if lesson in course.lessons():
            print(f"  autograder tournament {lesson} {records}")
