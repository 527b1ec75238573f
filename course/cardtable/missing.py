"""Plain words for a package that is missing, as on a JupyterHub. An old Python must be able to read this."""

import sys
from collections.abc import Callable
from typing import Any

NEEDED_BY_CHECKS = ("jinja2", "markupsafe", "IPython")


def advice(package: str, installer: str) -> str:
    return (
        f"This needs the package {package}, which is not installed here.\n"
        f"Ask your instructor to have it installed, or install it yourself with:  {installer} install {package}"
    )


def package_of(error: ModuleNotFoundError) -> str:
    return str(error.name).partition(".")[0]


def require_python() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        raise ImportError(
            f"The lessons need Python 3.11 or later, and this is {sys.version.split()[0]}. "
            "Choose a newer one under Kernel > Change Kernel, or ask your instructor."
        )


def explaining(load: "Callable[[str], Any]") -> "Callable[[str], Any]":
    """`cardtable`'s way of loading a call. One that lacks a package says so, and lets Run All go on."""
    require_python()

    def load_or_explain(name: str) -> Any:
        try:
            return load(name)
        except ModuleNotFoundError as error:
            package = package_of(error)
            if str(error.name).startswith("cardtable.lessons."):
                raise ModuleNotFoundError(f"{name} comes with another lesson.", name=error.name) from None
            if package == "cardtable":
                raise
        words = f"{advice(package, '%pip')}\nRun that in a new cell. Then restart the kernel, and reload this page."
        if package in NEEDED_BY_CHECKS:
            raise ModuleNotFoundError(words, name=package)
        return lambda *args, **options: print(f"{words}\nYour checks work without it, so you can go on.")

    return load_or_explain
