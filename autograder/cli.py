"""The `autograder` command."""

import atexit
import gc
import sys

import typer

from autograder.commands import comparing, exporting, grading, marking, preparing, sheets
from autograder.course import CourseError

app = typer.Typer(
    help="Prepare, hand out and grade the card-game lessons.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(preparing.app)
app.add_typer(grading.app)
app.add_typer(sheets.app)
app.add_typer(marking.app)
app.add_typer(comparing.app)
app.add_typer(exporting.app)


def main() -> None:
    # jsonschema would spend two seconds building this parser of web addresses, which no notebook needs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]  # for a name that the terminal lacks
    gc.set_threshold(50_000)  # by default, a quarter of the time to read a large class's records is the collector's
    atexit.register(gc.freeze)  # and it would take a third of a second to tidy up for a process that is ending
    try:
        app()
    except (CourseError, OSError) as error:
        sys.exit(f"Error: {error}")
