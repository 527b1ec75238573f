"""Every template of the kit's is filled in the same way."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup, escape


def prose(text: str) -> Markup:
    """The kit's own sentences, in which `backticks` mark code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def templates_of(package: str, folder: str = "templates") -> Environment:
    """Values are escaped in .html files, and nowhere else."""
    templates = Environment(
        loader=PackageLoader(package, folder),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["prose"] = prose
    return templates
