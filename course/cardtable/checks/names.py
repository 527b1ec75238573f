"""Finds a thing by the name that somebody typed."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import TypeVar

Found = TypeVar("Found")


def look_up(name: str, known: Mapping[str, Found], kind: str) -> Found:
    if isinstance(name, str) and name in known:
        return known[name]
    close = get_close_matches(str(name), known, n=1)
    advice = f'Did you mean "{close[0]}"?' if close else f"Choose from: {', '.join(known)}."
    raise ValueError(f"There is no {kind} called {name!r}. {advice}")


def look_up_in_any_case(name: str, known: Mapping[str, Found], kind: str) -> Found:
    spellings = {each.lower(): each for each in known}
    return look_up(spellings.get(str(name).lower(), name), known, kind)
