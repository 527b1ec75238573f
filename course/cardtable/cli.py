"""The `cardtable` command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from cardtable.lab import run_lab

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def about() -> None:
    """Work on the card-game lessons."""


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def lab(context: typer.Context) -> None:
    """Open JupyterLab in this folder. Any options go to JupyterLab."""
    run_lab(Path.cwd(), None, context.args, cwd=Path.cwd())


@app.command()
def play(
    game: Annotated[str, typer.Argument(help="racko or queen.")],
    against: Annotated[str | None, typer.Option(help="The name of a bot.")] = None,
    opponents: Annotated[int, typer.Option(help="In Worthless Queen, 1 to 4.")] = 1,
    seed: Annotated[int | None, typer.Option(help="The same number gives the same deal.")] = None,
    memory_aid: Annotated[
        bool, typer.Option("--memory-aid", help="Name the cards that you have laid down.")
    ] = False,
) -> None:
    """Play a game here in the terminal. It suits a screen reader."""
    from cardtable.table.arranging import arrange  # here, so that the other commands start sooner
    from cardtable.table.terminal import play_in_terminal

    try:
        lineup = arrange(game.lower(), against, opponents, seed)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    play_in_terminal(lineup, memory_aid)


@app.command()
def check(notebook: Path) -> None:
    """Say what the grader will find in a saved notebook. Fails unless every check with points passes."""
    from cardtable.handin.preview import preview

    report, passed = preview(notebook)
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]  # Windows may not have ✓ and ✗
    print(report)
    raise typer.Exit(0 if passed else 1)


@app.command()
def carry(
    old: Annotated[Path, typer.Argument(help="The notebook that you have worked in. It is not changed.")],
    new: Annotated[Path, typer.Argument(help="A blank edition of the same lesson.")],
) -> None:
    """Carry your answers into a corrected edition of a lesson."""
    from cardtable.handin.carrying import CannotCarry, carry_file

    try:
        carry_file(old, new)
    except (CannotCarry, OSError) as error:
        sys.exit(str(error))
    print(f"Your answers are now in {new}. Open it, and run its cells again.")
