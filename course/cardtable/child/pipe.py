"""Messages between the grader and the process that runs a student's code. Only plain data comes back."""

import os
from functools import cache
from typing import Any

import msgpack

from cardtable.child.lending import packed, unpacked

MAX_MESSAGE = 4 * 2**20


class Pipe:
    def __init__(self, reading: int, writing: int, in_the_child: bool = False) -> None:
        self.reading, self.writing = reading, writing
        # A student's string may hold half of a character.
        self._packer = msgpack.Packer(default=None if in_the_child else _lent, unicode_errors="replace")
        self._extension = unpacked if in_the_child else _refuse

    def send(self, message: object) -> None:
        data = self._packer.pack(message)
        data = len(data).to_bytes(4) + data
        while data:
            data = data[os.write(self.writing, data) :]

    def receive(self) -> Any:
        """The next message. The two ends take turns, so there is never more than one on its way."""
        data = os.read(self.reading, 400)  # nearly all are this short, and a small buffer is quicker to make
        while len(data) < 4 + (size := int.from_bytes(data[:4])):
            more = b"" if size > MAX_MESSAGE else os.read(self.reading, 65536)
            if not more:
                raise EOFError
            data += more
        return msgpack.unpackb(data[4:], ext_hook=self._extension)


@cache
def _lent(code: object) -> object:
    return msgpack.ExtType(0, packed(code))


def _refuse(kind: int, data: bytes) -> object:
    raise ValueError("A student's process can send no code.")
