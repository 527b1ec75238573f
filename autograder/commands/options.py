"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

RecordsOption = Annotated[Path | None, Option(help="The folder for student data.", show_default="course/records")]
JobsOption = Annotated[int | None, Option(min=1, help="How many workers to use.", show_default="all cores")]
SchedulerOption = Annotated[str | None, Option(help="The address of a Dask scheduler, to use its workers.")]
PageOption = Annotated[Path | None, Option(help="The page to write.", show_default="in the records")]
