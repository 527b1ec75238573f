"""Commands for making a course and handing it out."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, Typer

from autograder.commands.options import RecordsOption
from autograder.course import Course

app = Typer()


@app.command()
def init(folder: Annotated[Path, Argument(help="A new folder.")]) -> None:
    """Make a course of your own: the lessons, demos, guides and manual."""
    from autograder.handout.init import make_course

    make_course(folder)
    print(f"Made a course in {folder}. It holds the answers, so keep it from students. Open it with:\n")
    print(f'  cd "{folder}"\n  autograder lab\n')
    print("Its README.md says how to hand the lessons out, and how to grade them.")


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def lab(context: Context, records: RecordsOption = None) -> None:
    """Open the course in JupyterLab, with formgrader. Other options go to JupyterLab."""
    from autograder.handout.working_copy import open_course

    open_course(Course.find(records), context.args)


@app.command()
def build(
    check: Annotated[bool, Option("--check", help="Change nothing; fail if notebooks/ is stale.")] = False,
) -> None:
    """Make the student edition in notebooks/ from the lessons in solutions/."""
    from autograder.handout.build import build, misstated_totals, require_built
    from autograder.terminal import warn

    course = Course.find()
    if check:
        require_built(course)
    names = [] if check else [path.stem for path in build(course)]
    print(f"Updated {', '.join(names)}." if names else "notebooks/ is up to date.")
    for slip in misstated_totals(course, [name for name in names if name in course.lessons()]):
        warn(slip)


@app.command()
def release(
    path: Annotated[Path, Argument(metavar="ZIP", help="The file to write.")],
    lessons: Annotated[list[str] | None, Argument(help="The lessons to put in.", show_default="all")] = None,
) -> None:
    """Make the zip that students get: lessons and the library, with no answers."""
    from autograder.handout.release import release

    course = Course.find()
    lessons = sorted({*map(course.lesson, lessons or course.lessons())})
    folder = release(course, path, lessons)
    print(f"Made {path}, with {', '.join(lessons)}.")
    print(f"It unpacks into {folder}. Students run `python start.py` there, or upload the zip to a JupyterHub.")


@app.command()
def gradescope(
    lesson: str,
    records: RecordsOption = None,
    out: Annotated[
        Path | None, Option(help="The file to write.", show_default="gradescope/LESSON.zip in the records")
    ] = None,
) -> None:
    """Make a lesson's autograder zip for Gradescope."""
    from autograder.gradescope.bundle import make_bundle

    course = Course.find(records)
    lesson = course.lesson(lesson)
    out = out or course.records / "gradescope" / f"{lesson}.zip"
    assignment = make_bundle(course, lesson, out)
    print(f"Made {out}. It holds the secret seed, so keep it from students.")
    print(f"Upload it as the autograder of a Programming Assignment with {assignment.points:g} autograder points.")
    for name, points in assignment.by_hand.items():
        print(f"Enable manual grading, and add a question of {points:g} points for {name}.")
