"""Commands for making a course and handing it out."""

from typing import Annotated

from typer import Option, Typer

from autograder.course import Course, CourseError

app = Typer()


@app.command()
def build(
    check: Annotated[bool, Option("--check", help="Change nothing; fail if notebooks/ is stale.")] = False,
) -> None:
    """Make the student edition in notebooks/ from the lessons in solutions/."""
    from autograder.build import build, differences

    course = Course.find()
    changed = list(differences(course)) if check else build(course)
    names = ", ".join(path.stem for path in changed)
    if check and changed:
        raise CourseError(f"notebooks/ is out of date: {names}. Run `autograder build`.")
    print(f"Updated {names}." if changed else "notebooks/ is up to date.")
