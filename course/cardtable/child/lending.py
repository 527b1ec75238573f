"""Lends a function or a class to the child, which can import nothing of the kit's but the bench.

It travels whole, with the globals that it names and no others. Only the grader packs, and only the child unpacks.
"""

import io
import sys
from functools import cache
from threading import Lock
from typing import is_typeddict

import cloudpickle

IN_THE_CHILD = ("cardtable.bench", "cardtable.child")

_registry = Lock()  # cloudpickle has one list for the whole process


class Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> object:
        """A TypedDict cannot be rebuilt, and in the child it is only an annotation or a plain dict."""
        return (type, ({},)) if is_typeddict(value) else super().reducer_override(value)


@cache
def packed(code: object) -> bytes:
    parts = [name for name in list(sys.modules) if name.startswith("cardtable.") and name.count(".") == 1]
    lenders = [sys.modules[name] for name in parts if name not in IN_THE_CHILD]
    with _registry:
        for package in lenders:
            cloudpickle.register_pickle_by_value(package)
        try:
            data = io.BytesIO()
            Packer(data).dump(code)
            return data.getvalue()
        finally:
            for package in lenders:
                cloudpickle.unregister_pickle_by_value(package)


@cache
def unpacked(kind: int, data: bytes) -> object:
    return cloudpickle.loads(data)
