"""Messages between the grader and the process that runs a student's code. Only JSON-like data crosses."""

import json
import os
from typing import Any

from msgspec import msgpack

MAX_MESSAGE = 4 * 2**20


class Pipe:
    def __init__(self, reading: int, writing: int) -> None:
        self.reading, self.writing = reading, writing

    def send(self, message: Any) -> None:
        try:
            data = msgpack.encode(message)
        except UnicodeEncodeError:  # a string may hold half of a character
            data = msgpack.encode(json.loads(json.dumps(message, ensure_ascii=False).encode(errors="replace")))
        data = len(data).to_bytes(4) + data
        while data:
            data = data[os.write(self.writing, data) :]

    def receive(self) -> Any:
        """The next message. The two ends take turns, so there is never more than one on its way."""
        data = os.read(self.reading, 400)  # nearly all are this short, and a small buffer is quicker to make
        while len(data) < 4 + (size := int.from_bytes(data[:4])):
            if size > MAX_MESSAGE or not (more := os.read(self.reading, 65536)):
                raise EOFError
            data += more
        return msgpack.decode(data[4:])
