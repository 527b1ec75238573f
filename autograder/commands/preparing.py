"""Commands for making a course and handing it out."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, Typer

from autograder.commands.options import RecordsOption
from autograder.course import Course

app = Typer()

LessonsArgument = Annotated[list[str] | None, Argument(help="The lessons to put in.", show_default="all")]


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
def site(
    folder: Annotated[Path, Argument(metavar="DIR", help="A new folder, or the one of an earlier site.")],
    lessons: LessonsArgument = None,
    pyodide: Annotated[
        str | None,
        Option(metavar="URL_OR_FOLDER", help="Where Pyodide is.", show_default="its makers' distribution"),
    ] = None,
) -> None:
    """Make a web site on which students work the lessons, with nothing to install."""
    from autograder.handout.site.publish import publish
    from autograder.terminal import console, warn

    course = Course.find()
    lessons = sorted({*map(course.lesson, lessons or course.lessons())})
    with console.status("Making the site"):
        made = publish(course, folder, lessons, pyodide)
    print(f"Made a site of {made.megabytes} MB in {folder}, with {', '.join(lessons)}.")
    if not made.has_charts:
        print("That Pyodide has no matplotlib, so charts will be simple bars.")
    if made.withdrawn:
        gone = ", ".join(made.withdrawn)
        warn(f"The site no longer has {gone}. Students can still download their work. To keep a lesson, name it.")
    print(f'Try it with `autograder preview "{folder}"`. Then copy the folder to a web host that has HTTPS.')


@app.command()
def preview(
    folder: Annotated[Path, Argument(metavar="DIR", help="The folder of a site.")],
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any that is free.")] = 8000,
    browser: Annotated[bool, Option(help="Open it in your browser.")] = True,
) -> None:
    """Serve a site on this computer, until you press Ctrl+C."""
    import webbrowser

    from autograder.handout.site.preview import server_for

    with server_for(folder, port) as server, suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"The site is at {address} until you press Ctrl+C.", flush=True)
        if browser:
            webbrowser.open(address)
        server.serve_forever()


@app.command()
def tiers(
    lesson: str,
    seeds: Annotated[int, Option(min=2, max=200, help="How many times the model answer plays its 500 games.")] = 10,
) -> None:
    """Measure the model answer under a lesson's house rule, and propose the tiers of its check."""
    from autograder.lessons.tiers import advise

    course = Course.find()
    for line in advise(course, course.lesson(lesson), seeds):
        print(line, flush=True)


@app.command()
def release(
    path: Annotated[Path, Argument(metavar="ZIP", help="The file to write.")],
    lessons: LessonsArgument = None,
    standalone: Annotated[
        bool, Option("--standalone", help="Give each lesson as one notebook that needs no other file.")
    ] = False,
) -> None:
    """Make the zip that students get: lessons and the library, with no answers."""
    from autograder.handout.release import release, release_standalone

    course = Course.find()
    lessons = sorted({*map(course.lesson, lessons or course.lessons())})
    if standalone:
        folder = release_standalone(course, path, lessons)
        use = "Each notebook in it works alone, in Colab, in VS Code or on a JupyterHub."
    else:
        folder = release(course, path, lessons)
        use = "Students run `python start.py` there, or upload the zip to a JupyterHub."
    print(f"Made {path}, with {', '.join(lessons)}.")
    print(f"It unpacks into {folder}. {use}")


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
