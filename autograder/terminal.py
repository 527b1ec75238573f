"""Where the commands write. Markup is off, since students choose some of the text."""

import re

from rich.console import Console

console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def say(text: str = "", style: str = "") -> None:
    console.print(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", text), style=style or None)


def warn(text: str) -> None:
    say(f"Warning: {text}", "yellow")
