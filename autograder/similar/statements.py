"""Code as a list of statements, without its names, comments, wording and layout.

Neither `ast` nor `tokenize` would do: a copy may have a syntax error, or the syntax of a later Python.
"""

import builtins
import keyword
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

TOKEN = re.compile(
    r"""(?P<skip>[^\S\n]+|\#.*|\\\n)
    |(?P<text>[rbfuRBFU]{0,2}(?:\"{3}(?s:.*?)(?:\"{3}|\Z)|'{3}(?s:.*?)(?:'{3}|\Z)
        |"(?:\\.|[^"\n])*+"?|'(?:\\.|[^'\n])*+'?))
    |\d[\w.]*|\w+|->|[-+*/%<>=!]{1,3}(?<=[=/*])|\S|\n""",
    re.VERBOSE,
)
STARTS_AFRESH = {"def", "class", "return", "while", "elif"}  # so a bracket that is open here was never closed
BUILT_IN = frozenset(name for owner in (builtins, list, str, dict, set) for name in dir(owner))
SAME_AS = {">": "<", ">=": "<=", "elif": "if", "+=": "+ = name", "-=": "- = name", "*=": "* = name"}
LAYOUT = {"(", ")", ",", ".", "not"}  # and `not`, since the branches of an `if` can change places


class Token(NamedTuple):
    text: str  # every string is ""
    spelling: str
    line: int
    column: int


class Statement(NamedTuple):
    lines: range  # counted from 0
    indent: int
    shape: str  # the same for any two spellings of it
    variables: frozenset[str]
    opening: str  # its first word
    spelling: tuple[str, ...]


def statements(source: str, provided: Collection[str]) -> Iterator[Statement]:
    """`provided` are the functions that the lesson names, which a copy cannot rename."""
    indent = 0
    for tokens in _split(source):
        if tokens[0].text != ";":
            indent = tokens[0].column
        words = [token.text for token in tokens if token.text != ";"]
        if words not in ([], ['""'], ["pass"]):
            shape, variables = _shape(words, provided)
            lines = range(tokens[0].line, tokens[-1].line + 1)
            yield Statement(lines, indent, shape, variables, words[0], tuple(token.spelling for token in tokens))


def _tokens(source: str) -> Iterator[Token]:
    line = line_start = 0
    for match in TOKEN.finditer(source):
        if not match["skip"]:
            yield Token('""' if match["text"] else match[0], match[0], line, match.start() - line_start)
        if "\n" in match[0]:
            line += match[0].count("\n")
            line_start = match.start() + match[0].rindex("\n") + 1


def _split(source: str) -> Iterator[list[Token]]:
    """A statement ends with its line, before a semicolon, or at the colon of an `if`, a loop or a `def`."""
    tokens: list[Token] = []
    depth = 0
    for token in _tokens(source):
        is_end = token.text in ("\n", ";") or (token.text == ":" and _opens_a_block(tokens))
        if token.text in STARTS_AFRESH or (is_end and depth <= 0):
            if tokens:
                yield tokens
            tokens, depth = [], 0
            if token.text == ":":
                continue
        if token.text in ("(", "[", "{"):
            depth += 1
        elif token.text in (")", "]", "}"):
            depth -= 1
        if token.text != "\n":
            tokens.append(token)
    if tokens:
        yield tokens


def _opens_a_block(tokens: list[Token]) -> bool:
    return bool(tokens) and keyword.iskeyword(tokens[0].text) and tokens[0].text != "return"


def _shape(words: list[str], provided: Collection[str]) -> tuple[str, frozenset[str]]:
    """The parts are sorted, so that `a < b` is `b > a`, and `a and b` is `b and a`."""
    if words[0] in ("def", "class"):  # whose hints, defaults and `self` come and go
        name = "".join(words[1:2])
        return f"{words[0]} {name if name in provided else ''}", frozenset(words[2:])
    parts: list[str] = []
    variables = set()
    for word, following in zip(words, [*words[1:], ""], strict=True):
        if word in LAYOUT:
            continue
        if not word.isidentifier() or keyword.iskeyword(word):
            parts += SAME_AS.get(word, word).split()
        elif following == ".":  # so that a method is known when it is made a function
            variables.add(word)
        elif following == "(":
            parts.append(f"{word}()" if word in BUILT_IN or word in provided else "()")
        else:
            parts.append("name")
            variables.add(word)
    return " ".join(sorted(parts)), frozenset(variables)
