"""The `cardtable` command."""

from pathlib import Path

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
