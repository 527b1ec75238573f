"""Commands for a class's submissions."""

import os
import sys
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from autograder.commands.options import RecordsOption
from autograder.course import Course, CourseError

app = Typer()


class LMS(StrEnum):
    canvas = "canvas"
    moodle = "moodle"
    blackboard = "blackboard"
    brightspace = "brightspace"


@app.command()
def grade(
    paths: Annotated[list[Path], Argument(help="An LMS's zip, a folder, or one notebook.")],
    records: RecordsOption = None,
    roster: Annotated[Path | None, Option(help="A class list or LMS gradebook, to see who is missing.")] = None,
    seed: Annotated[int | None, Option(help="Deal from this seed, not the course's secret one.")] = None,
    jobs: Annotated[int | None, Option(min=1, help="How many to mark at once.", show_default="all cores")] = None,
    scheduler: Annotated[
        str | None, Option(help="The address of a Dask scheduler, to mark on its workers.")
    ] = None,
) -> None:
    """Mark a class's submissions, and write the marks and a feedback page for each."""
    from autograder.grading.run import grade
    from autograder.grading.workers import Cluster, Workers
    from autograder.intake.roster import read_roster
    from autograder.results.summary import summarise

    course = Course.find(records)
    people = read_roster(roster) if roster else None
    with closing(Cluster(scheduler) if scheduler else Workers(jobs or min(os.cpu_count() or 1, 32))) as workers:
        try:
            tally, grades = grade(course, paths, people, seed, workers)
        except KeyboardInterrupt:
            sys.exit("Stopped. The marks so far are kept, and the same command goes on from here.")
    summarise(course, tally, grades, str(roster) if people and people.lms else "")


@app.command()
def export(
    lms: LMS,
    roster: Annotated[Path, Option(help="The gradebook or grading worksheet that you downloaded from the LMS.")],
    out: Annotated[Path, Option(help="The file to write, for you to upload.")],
    records: RecordsOption = None,
    lesson: Annotated[str, Option(help="Export this lesson alone.")] = "",
    column: Annotated[str, Option(help="The title of the column for it.")] = "",
    scale: Annotated[bool, Option("--scale", help="Convert marks to the points of the LMS's column.")] = False,
) -> None:
    """Fill the marks into your LMS's gradebook file. Manual marks also reach grades.csv and the feedback pages."""
    from autograder.export import fill_in
    from autograder.intake.roster import read_roster
    from autograder.results.grades import publish
    from autograder.results.records import Records
    from autograder.results.store import write_whole
    from autograder.terminal import say, warn

    course, gradebook = Course.find(records), read_roster(roster)
    if out.resolve() == roster.resolve():
        raise CourseError("--out is the file that you downloaded. Give another name, so that you still have it.")
    if not course.gradebook.exists():
        raise CourseError(f"There are no marks in {course.records}. Run `autograder grade` first.")
    with Records.opened(course) as opened:
        report = fill_in(gradebook, lms.value, publish(opened), lesson, column, scale)
    write_whole(out, gradebook.text())
    say("\n".join(report.done))
    for warning in report.warnings:
        warn(warning)
    say(f"Upload {out} to {lms.value.title()}. Failed and missing students' cells were left as they were.")


@app.command()
def sample(folder: Annotated[Path, Argument(help="A new folder.")]) -> None:
    """Make a small made-up class, mishaps included, to try grading on."""
    from autograder.sample import make_sample

    download, gradebook = make_sample(Course.find(), folder)
    print(f"Made a Canvas download and gradebook in {folder}. Grade them, apart from your real records, with:\n")
    print(f'  autograder grade "{download}" --roster "{gradebook}" --records "{folder / "records"}"')
