"""The `autograder` command."""

import sys
from typing import Annotated

import typer

from autograder import build as building
from autograder.course import Course, CourseError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def about() -> None:
    """Build and grade the card-game lessons."""


@app.command()
def build(
    check: Annotated[bool, typer.Option("--check", help="Change nothing; fail if notebooks/ is stale.")] = False,
) -> None:
    """Make the student edition in notebooks/ from the lessons in solutions/."""
    course = Course.find()
    changed = list(building.differences(course)) if check else building.build(course)
    names = ", ".join(path.stem for path in changed)
    if check and changed:
        raise CourseError(f"notebooks/ is out of date: {names}. Run `autograder build`.")
    print(f"Updated {names}." if changed else "notebooks/ is up to date.")


def main() -> None:
    try:
        app()
    except CourseError as error:
        sys.exit(f"Error: {error}")
