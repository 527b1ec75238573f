"""Pyodide's files, from a folder or from the web."""

import json
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import url2pathname, urlopen

from packaging.utils import canonicalize_name

from autograder.course import CourseError

LOCK = "pyodide-lock.json"
INSIDE = ("", "node_modules/pyodide", "package", "pyodide")  # where npm and the makers' archives put it
ANOTHER_WAY = "Without the internet, give --pyodide a folder, such as that of the npm package pyodide."

Entry = dict[str, Any]  # a package, as the lock describes it


@dataclass(frozen=True)
class Distribution:
    home: Path | str  # a folder, or the URL of one

    @classmethod
    def at(cls, place: str) -> "Distribution":
        for file in (LOCK, "pyodide.mjs", "pyodide.js"):
            place = place.removesuffix(file)
        if place.endswith((".tgz", ".gz", ".bz2", ".zip")):
            raise CourseError(f"{place} is an archive. Unpack it, and give --pyodide the folder.")
        if place.startswith(("http://", "https://")):
            return cls(place.rstrip("/"))
        top = Path(url2pathname(place.removeprefix("file://")) if place.startswith("file://") else place)
        return cls(next((top / inner for inner in INSIDE if (top / inner / LOCK).is_file()), top))

    @cached_property
    def lock(self) -> dict[str, Any]:
        try:
            lock = json.loads(self.require(LOCK))
            packages = {canonicalize_name(name): entry for name, entry in lock["packages"].items()}
            return {"info": lock["info"] | {"python": str(lock["info"]["python"])}, "packages": packages}
        except (ValueError, LookupError, TypeError, AttributeError):
            raise CourseError(f"The {LOCK} in {self.home} is not Pyodide's, or is damaged.") from None

    def require(self, file: str) -> bytes:
        data = self._read(file)
        if data is None:
            raise CourseError(f"{self.home} does not hold Pyodide: it has no {file}.")
        return data

    def entry(self, package: str) -> Entry | None:
        entry: Entry | None = self.lock["packages"].get(package)
        return entry

    def wheel(self, package: str) -> bytes | None:
        """The lock lists every package, even where none has come with it."""
        entry = self.entry(package)
        data = self._read(Path(entry["file_name"]).name) if entry else None
        if entry and data is not None and sha256(data).hexdigest() != entry["sha256"]:
            raise CourseError(f"{entry['file_name']} in {self.home} is damaged: it does not match {LOCK}.")
        return data

    def _read(self, file: str) -> bytes | None:
        if isinstance(self.home, Path):
            return (self.home / file).read_bytes() if (self.home / file).is_file() else None
        try:
            with urlopen(f"{self.home}/{quote(file)}", timeout=60) as reply:
                return bytes(reply.read())
        except (OSError, HTTPException, ValueError) as error:
            if isinstance(error, HTTPError) and error.code == 404:
                return None
            cause = getattr(error, "reason", error)
            raise CourseError(f"{self.home}/{file} could not be fetched: {cause}. {ANOTHER_WAY}") from None
