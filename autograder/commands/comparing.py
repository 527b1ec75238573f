"""The command that looks for copies."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from autograder.commands.options import RecordsOption
from autograder.course import Course

app = Typer()


@app.command()
def similar(
    lesson: Annotated[str, Argument(help="A lesson that has been graded.")],
    records: RecordsOption = None,
    against: Annotated[
        list[Path] | None, Option(help="Another term's records, which are only read. May be repeated.")
    ] = None,
    crowd: Annotated[
        int | None,
        Option(min=2, max=100, help="Discount what more students share.", show_default="5 to 20, by the class"),
    ] = None,
    py: Annotated[bool, Option("--py", help="Also write each student's code, for MOSS, JPlag or Dolos.")] = False,
) -> None:
    """Find answers that are unusually alike, and show them side by side. No mark is changed."""
    from autograder.files.pages import counted
    from autograder.files.whole import write_whole
    from autograder.similar.comparison import Comparison
    from autograder.similar.page import similar_page
    from autograder.terminal import say

    comparison = Comparison.read(Course.find(records), lesson, against or [])
    pairs = comparison.pairs(crowd)
    comparison.write_table(pairs)
    write_whole(comparison.path(".html"), similar_page(comparison, pairs).encode())
    if py:
        say(f"Each student's code is in {comparison.write_scripts()}.")
    among = f"among {counted(len(comparison.students), 'student')}"
    if pairs:
        say(f"Found {counted(len(pairs), 'pair')} {among}. A pair is a reason to talk, and no proof.")
        say(f"Open {comparison.path('.html')}.", "bold")
    else:
        say(f"No answers are unusually alike {among}.")
