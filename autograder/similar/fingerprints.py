"""What stays of a piece of work however it is disguised.

A fingerprint is a statement's shape: alone, with the block that it is in, with the statement before it, or with the
one that brought in a variable of its. Moving a statement or adding one spoils only the third kind.
Winnowing, as in copydetect, hashes runs of text that span statements, and so loses a copy that has been padded.

A long function's spelling is kept apart: sharing it is evidence, but changing it is no defence.
"""

import re
import textwrap
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from autograder.similar.statements import Statement, statements
from cardtable.handin.reading import Cell

Fingerprint = tuple[str, ...]
Passage = dict[Fingerprint, list[int]]  # a function, a cell's other code or a written answer; where each one lies

LONG = 15  # statements; shorter functions are spelt alike by chance
PHRASE = 5  # words
KEEP_ONE_IN, PHRASES_A_LINE = 2, 2  # so that four words count as a line of code
PROSE_WIDTH = 64  # characters, on the page


@dataclass
class Work:
    lines: list[str] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    spellings: list[Passage] = field(default_factory=list)

    def fingerprints(self) -> set[Fingerprint]:
        return {fingerprint for passage in (*self.passages, *self.spellings) for fingerprint in passage}


def read_work(cells: Iterable[Cell], provided: Collection[str]) -> Work:
    work = Work()
    for cell in cells:
        start = len(work.lines)
        if cell.kind == "code":
            source = cell.source.expandtabs(4)
            work.lines += source.split("\n")
            for function in _functions(statements(source, provided)):
                work.passages.append(_of_code(function, start))
                if len(function) >= LONG:
                    work.spellings += _of_spelling(function, start)
        else:
            lines = textwrap.wrap(cell.source, PROSE_WIDTH)
            work.lines += lines
            work.passages.append(_of_prose(lines, start))
        work.lines.append("")
    return work


def length_of(passage: Passage, fingerprints: list[Fingerprint]) -> int:
    """In lines of code, of the part of a passage that has these fingerprints."""
    if fingerprints and fingerprints[0][0] == "phrase":
        return len(fingerprints) // PHRASES_A_LINE
    return len({line for each in fingerprints for line in passage[each]})


def _functions(code: Iterable[Statement]) -> Iterator[list[Statement]]:
    """Each function or method, and each stretch of code between them."""
    passage: list[Statement] = []
    for statement in code:
        in_function = bool(passage) and passage[0].opening == "def"
        has_ended = statement.indent <= passage[0].indent if in_function else statement.opening == "def"
        if passage and has_ended:
            yield passage
            passage = []
        passage.append(statement)
    yield passage


def _of_code(code: list[Statement], start: int) -> Passage:
    passage: Passage = defaultdict(list)
    open_ones: list[Statement] = []  # the latest statement at each depth, down to this one's
    origins: dict[str, str] = {}  # by variable, the shape of the first statement that has it
    before = ""
    for statement in code:
        while open_ones and open_ones[-1].indent > statement.indent:
            open_ones.pop()
            before = open_ones[-1].shape if open_ones else ""
        if statement.opening == "else":  # its block counts as the `if`'s, so the two may change places
            continue
        if open_ones and open_ones[-1].indent == statement.indent:
            open_ones.pop()
        contexts = {("alone", ""), ("after", before), ("in", open_ones[-1].shape if open_ones else "")}
        contexts |= {("uses", origins[name]) for name in statement.variables if name in origins}
        for context in sorted(contexts):
            passage[*context, statement.shape] += [start + statement.lines[0], start + statement.lines[-1]]
        for name in statement.variables:
            origins.setdefault(name, statement.shape)
        open_ones.append(statement)
        if statement.opening != "print":  # the easiest line to add
            before = statement.shape
    return passage


def _of_spelling(code: list[Statement], start: int) -> tuple[Passage, Passage]:
    """Its statements to the letter, and its messages alone, which outlast a renaming."""
    letters: Passage = {}
    messages: Passage = {}
    for statement in code:
        lines = [start + statement.lines[0]]
        letters["spelt", *statement.spelling] = lines
        messages |= {("says", word): lines for word in statement.spelling if " " in word}
    return letters, messages


def _of_prose(lines: list[str], start: int) -> Passage:
    passage: Passage = defaultdict(list)
    words = [(word, number) for number, line in enumerate(lines) for word in re.findall(r"\w+", line.lower())]
    for index in range(len(words) - PHRASE + 1):
        phrase = words[index : index + PHRASE]
        text = " ".join(word for word, _ in phrase)
        if zlib.crc32(text.encode()) % KEEP_ONE_IN == 0:
            passage["phrase", text] += [start + number for _, number in phrase]
    return passage
