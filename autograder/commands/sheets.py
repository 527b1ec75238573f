"""Commands for sharing the marking out."""

from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from autograder.commands.options import RecordsOption
from autograder.course import Course, CourseError

if TYPE_CHECKING:
    from autograder.marking.reading import OnConflict, Outcome

app = Typer()


@app.command()
def sheets(
    lesson: Annotated[str | None, Argument(help="The lesson.", show_default="all with marks")] = None,
    records: RecordsOption = None,
    markers: Annotated[str, Option(help="Their names, as in ana,ben,cy. Each gets an even share.")] = "",
    by_section: Annotated[bool, Option("--by-section", help="Keep each section together.")] = False,
    anonymous: Annotated[bool, Option("--anonymous", help="Leave the students' names out.")] = False,
    new: Annotated[bool, Option("--new", help="Leave out whatever is on an earlier sheet.")] = False,
    marked_too: Annotated[bool, Option("--marked-too", help="Put in answers that have a mark as well.")] = False,
) -> None:
    """Write a spreadsheet of written answers for each marker, and one of what is left to decide."""
    from autograder.files.pages import counted
    from autograder.grading.todo import records_option
    from autograder.marking.writing import Wishes, write_sheets
    from autograder.records.records import Records, require_records
    from autograder.terminal import say, warn

    course = Course.find(records)
    lesson = course.lesson(lesson) if lesson else None
    names = [name.strip() for name in markers.split(",") if name.strip()]
    require_records(course)
    with Records.opened(course, to_read=True) as opened:
        written = write_sheets(opened, lesson, Wishes(names, by_section, anonymous, marked_too, new))
    if not written.files:
        say(f"There is nothing {'new ' if new else ''}to mark or decide, so no sheet was written.")
        return
    folder = next(iter(written.files)).parent
    say(f"Wrote, in {folder}:")
    for path, rows in written.files.items():
        say(f"  {path.name}: {counted(rows, 'row')}")
    if written.out_already:
        warn(f"Earlier sheets have {written.out_already:,} of these rows too. --new leaves those out.")
    say(f'\nWhen they are filled in, run: autograder read-sheets "{folder}"{records_option(course)}', "bold")


@app.command()
def read_sheets(
    paths: Annotated[list[Path], Argument(help="The sheets, as .xlsx or CSV, or a folder of them.")],
    records: RecordsOption = None,
    overwrite: Annotated[bool, Option("--overwrite", help="In a conflict, take the sheet's word.")] = False,
    skip_conflicts: Annotated[bool, Option("--skip-conflicts", help="In a conflict, leave the row out.")] = False,
) -> None:
    """Store the marks and decisions on sheets that have been filled in: all of them, or none."""
    from autograder.marking import reading
    from autograder.records.records import Records, require_records

    if overwrite and skip_conflicts:
        raise CourseError("Give --overwrite or --skip-conflicts, not both.")
    on_conflict: OnConflict = "stop"
    if overwrite:
        on_conflict = "overwrite"
    elif skip_conflicts:
        on_conflict = "skip"
    course = Course.find(records)
    require_records(course)
    with Records.opened(course, to_read=True) as opened:
        outcome = reading.read_sheets(opened, paths, on_conflict)
    _summarise(course, outcome)


def _summarise(course: Course, outcome: "Outcome") -> None:
    from autograder.files.pages import counted
    from autograder.grading.todo import next_step, records_option
    from autograder.terminal import say, warn

    for warning in outcome.warnings:
        warn(warning)
    scores = defaultdict(list)
    for _, ticket, filled in outcome.stored:
        if filled.score is not None:
            scores[ticket.lesson, filled.by].append(filled.score)
    for (lesson, marker), given in sorted(scores.items()):
        say(f"{lesson}: {counted(len(given), 'mark')} from {marker}, with a mean of {fmean(given):.1f}")
    for change in outcome.changes:
        say(change)
    decisions = sum(bool(filled.decision) for _, _, filled in outcome.stored)
    say(f"Stored {counted(len(outcome.stored) - decisions, 'marked answer')} and {counted(decisions, 'decision')}.")
    if outcome.known_already:
        say(f"Rows that were read before: {len(outcome.known_already):,}.")
    if outcome.empty:
        say(f"Rows left empty: {outcome.empty:,}.")
    if any(grade.reasons or grade.unmarked for grade in outcome.grades):
        say(f"Next, see what is left: autograder todo{records_option(course)}", "bold")
    else:
        say(f"Nothing is left to mark or decide. Next: {next_step(course, outcome.grades)}", "bold")
