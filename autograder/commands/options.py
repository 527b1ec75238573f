"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

RecordsOption = Annotated[Path | None, Option(help="The folder for student data.", show_default="course/records")]
