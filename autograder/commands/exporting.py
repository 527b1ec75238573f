"""The command that takes marks and feedback back to the LMS."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from autograder.commands.options import RecordsOption
from autograder.course import Course
from autograder.lms.catalogue import SYSTEMS

app = Typer()

LMS = StrEnum("LMS", list(SYSTEMS))  # type: ignore[misc]


@app.command()
def export(
    lms: LMS,
    roster: Annotated[Path, Option(help="The gradebook or grading worksheet that you downloaded from the LMS.")],
    out: Annotated[Path, Option(help="The file to write, for you to upload.")],
    records: RecordsOption = None,
    lesson: Annotated[str, Option(help="Export this lesson alone.")] = "",
    column: Annotated[str, Option(help="The title of the column for it.")] = "",
    scale: Annotated[
        bool | None,
        Option(help="Convert marks to the points of the LMS's column.", show_default="as the last time"),
    ] = None,
    feedback: Annotated[Path | None, Option(help="Also write this zip of everybody's feedback, to upload.")] = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace marks and comments that somebody entered in the LMS.")
    ] = False,
) -> None:
    """Fill the marks into your LMS's gradebook file. Manual marks also reach grades.csv and the feedback pages."""
    from autograder.export.run import ExportRequest, export
    from autograder.terminal import say, warn

    request = ExportRequest(SYSTEMS[lms.value], roster, out, feedback, lesson, column, scale, overwrite)
    exported = export(Course.find(records), request)
    say("\n".join(exported.done))
    for warning in exported.warnings:
        warn(warning)
    say("\nNext:", "bold")
    for number, step in enumerate(exported.steps, start=1):
        say(f"  {number}. {step}")
