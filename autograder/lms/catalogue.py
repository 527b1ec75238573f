"""All the systems."""

from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

from autograder import lms
from autograder.lms.people import Origin
from autograder.lms.system import System


def _discovered() -> list[System]:
    names = [each.name for each in iter_modules(lms.__path__, f"{lms.__name__}.")]
    modules = [import_module(name) for name in names if name != __name__]
    return [module.SYSTEM for module in modules if hasattr(module, "SYSTEM")]


SYSTEMS = {system.name: system for system in _discovered()}
NO_SYSTEM = System()
_STRICTEST_FIRST = sorted(SYSTEMS.values(), key=lambda system: system.has_loose_names)


def system_named(name: str) -> System:
    return SYSTEMS.get(name, NO_SYSTEM)


def named_by_an_lms(parts: Sequence[str]) -> tuple[str, Origin] | None:
    """The outermost name that an LMS made, and what it says. Anything inside it is the student's own doing."""
    for part in parts:
        for system in _STRICTEST_FIRST:
            if origin := system.read_name(part):
                return part, origin
    return None


def lms_origin(parts: Sequence[str]) -> Origin | None:
    found = named_by_an_lms(parts)
    return found[1] if found else None
