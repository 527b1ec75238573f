"""Commands that mark a class, and settle what the checks cannot."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, confirm

from autograder.commands.options import JobsOption, RecordsOption, SchedulerOption
from autograder.course import Course, CourseError

app = Typer()

Student = Annotated[str, Argument(help="As grades.csv or `todo` shows them, or by any id in a roster.")]


@app.command()
def grade(
    paths: Annotated[
        list[Path] | None,
        Argument(help="An LMS's zip, a folder, or one notebook.", show_default="what the records hold"),
    ] = None,
    records: RecordsOption = None,
    roster: Annotated[Path | None, Option(help="A class list or LMS gradebook, to see who is missing.")] = None,
    groups: Annotated[Path | None, Option(help="A table of partners, who get one mark.")] = None,
    seed: Annotated[int | None, Option(help="Deal from this seed, not the course's secret one.")] = None,
    force: Annotated[bool, Option("--force", help="Mark again even what has not changed.")] = False,
    recover: Annotated[bool, Option("--recover", help="Go on from missing or damaged records.")] = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Mark a class's submissions, and write the marks and a feedback page for each."""
    from autograder.files.zips import made_by
    from autograder.grading.recovery import recover_records
    from autograder.grading.run import grade
    from autograder.grading.summary import summarise
    from autograder.intake.roster import read_roster
    from autograder.sandbox.workers import start_workers
    from autograder.terminal import say

    course, paths = Course.find(records), paths or []
    people = read_roster(roster) if roster else None
    if not records and any(made_by(path, "sample") for path in paths):
        say(f"This class is made up. Move {course.records} away before you grade a real one.", "yellow")
    with closing(start_workers(jobs, scheduler)) as workers:
        try:
            if recover:
                recover_records(course, workers)
            tally, grades = grade(course, paths, people, seed, workers, groups=groups, force=force)
        except KeyboardInterrupt:
            sys.exit("Stopped. The marks so far are kept, and the same command goes on from here.")
    summarise(course, tally, grades, str(roster) if people and people.lms else "")


@app.command()
def todo(
    lesson: Annotated[str | None, Argument(help="One lesson.", show_default="all")] = None,
    records: RecordsOption = None,
) -> None:
    """List what needs a person, and why."""
    from autograder.grading.todo import lesson_in, show_todo
    from autograder.records.records import Records, require_records
    from autograder.records.totals import write_totals

    require_records(course := Course.find(records))
    wanted = None if lesson is None else lesson_in(course, lesson)
    with Records.opened(course, to_read=True) as opened:
        show_todo(opened, write_totals(opened, wanted))


@app.command()
def decide(
    student: Student,
    lesson: Annotated[str, Argument(help="Its name or its number.")],
    accept: Annotated[bool, Option("--accept", help="Let the mark stand.")] = False,
    score: Annotated[float | None, Option(help="Give this mark for the whole lesson.")] = None,
    adjust: Annotated[float | None, Option(help="Add this to the mark, as in -2. It needs --why.")] = None,
    excuse: Annotated[bool, Option("--excuse", help="Let the lesson not count for them.")] = False,
    use: Annotated[str | None, Option(metavar="FILE", help="Count this attempt: its file, name or number.")] = None,
    undo: Annotated[bool, Option("--undo", help="Take the last decision back.")] = False,
    why: Annotated[str, Option(help="The reason, which the student will read.")] = "",
    records: RecordsOption = None,
) -> None:
    """Settle a student's mark for a lesson. With no decision, show their attempts and what has been decided."""
    from autograder.grading import deciding
    from autograder.records.decisions import Kind
    from autograder.records.entering import Request

    course = Course.find(records)
    given: dict[Kind, bool] = {"accept": accept, "score": score is not None, "adjust": adjust is not None}
    given |= {"excuse": excuse, "use": use is not None, "undo": undo}
    kinds = [kind for kind, is_given in given.items() if is_given]
    if len(kinds) > 1 or (why and not kinds):
        raise CourseError("Give one of --accept, --score, --adjust, --excuse, --use and --undo.")
    if kinds:
        value = adjust if score is None else score
        deciding.decide(course, Request(student, lesson, kinds[0], value, use or "", why))
    else:
        deciding.show_history(course, student, lesson)


@app.command()
def forget(
    student: Student,
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
    records: RecordsOption = None,
) -> None:
    """Remove every trace of a student from the records. It cannot be undone."""
    from autograder.records import forgetting
    from autograder.records.records import Records, require_records
    from autograder.terminal import say

    require_records(course := Course.find(records))
    with Records.opened(course, to_read=True) as opened:
        owners = forgetting.identities(opened, student)
        names = " and ".join(who.student for who in owners)
        say(f"This removes the files, marks and decisions of {names} from {course.records}, and cannot be undone.")
        say("The report, the tournaments' pages, similar/ and marking/ go too, so read any filled-in sheets first.")
        if not yes and not confirm("Go on?"):
            sys.exit("Nothing was removed.")
        forgetting.forget(opened, owners)
    say("Done. Your downloads, rosters and exports still have them, and grading one again brings them back.")
