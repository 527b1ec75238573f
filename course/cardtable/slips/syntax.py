"""A cell that Python cannot read."""

import ast
import linecache
import re
import unicodedata

BLOCK = r"\s*(if|elif|else|for|while|def|class|try|except)\b"
BY_MESSAGE = {
    r"'return' outside function": "This `return` is in no function: indent it to line up with the body.",
    r"'(break|continue)' (outside|not properly in) loop": "`{0}` only works inside a loop, and is in none.",
    r"expected an indented block after '?(\w+)'? .*on line (\d+)": (
        "Line {1} ends in a colon, so the line after it has to be indented further than line {1}."
    ),
    r"incomplete input": "The cell ends while a bracket, a quote or a block is still open.",
    r"unexpected indent": "This line is indented further than the one before, which does not end in a colon.",
    r"unindent does not match": "This line's indentation lines up with none of the lines above it.",
    r"inconsistent use of tabs": "This line is indented with a mix of tabs and spaces: type its indentation again.",
    r"'(.)' was never closed": "The `{0}` on this line is never closed.",
    r"unmatched '(.)'": "This line has a `{0}` too many: nothing before it is still open.",
    r"closing parenthesis '(.)' does not match opening parenthesis '(.)'": "A `{1}` here is closed by a `{0}`.",
    r"unterminated .*string": "Some text on this line has an opening quote and no closing one.",
    r"Missing parentheses in call to 'print'": "`print` needs round brackets around what it prints.",
    r"no binding for nonlocal '(\w+)'": "`nonlocal` needs a `{0}` in a function around this one.",
    r"name '(\w+)' is parameter and global": "`{0}` is a parameter, so it cannot be `global` too.",
}
BY_TEXT = {  # in the line, once its text in quotes and its comment are taken out
    r"^\s*else\s+if\b": "Python writes `else if` as one word, `elif`.",
    r"^\s*else\s+[^\s:]": "`else` takes no test. With a test, it is `elif`.",
    r"^\s*(?:if|elif|while)\b[^:,]*[^=!<>:,]=[^=<>]": "One `=` assigns. A test of equality takes `==`.",
    r"^\s*[\w.]+\(.*\)\s*[-+]?=[^=]": "Round brackets make a call, which `=` cannot store into.",
    r"^\s*(int|boolean|bool|String|str|list|var|let|double|float)(?:\[\])? +\w+ *=": (
        "Python does not declare a variable: its name comes first, with no `{0}` in front."
    ),
    r"^\s*for\s*\(.*;.*;": "Python's `for` has no semicolons: it reads `for name in ...:`, as with a `range`.",
    r"^\s*(//)": "A comment starts with `#` in Python, and not with `{0}`.",
    r"\bnew +[A-Z]\w*\(": "Python has no `new`: the name of a class and round brackets make an object.",
    r"(=>|=<|<>|=!)": "Python has no `{0}`. Its comparisons are `<=`, `>=` and `!=`.",
    r"(&&|\|\|)": "Python has no `{0}`. It uses the words `and` and `or`.",
    r"\w(\+\+|--)\s*$": "Python has no `{0}`. To count, use `+= 1` or `-= 1`.",
    r"!(?!=)": "Python has no `!` on its own. It uses the word `not`.",
    r"^\s*(If|Elif|Else|For|While|Def|Return)\b": "`{0}` has a capital, but Python's keywords have none.",
    r"\b(?:and|or)\s*(?:[<>]|[=!]=)": "Each side of `and` or `or` needs a whole comparison of its own.",
    r"\bis not in\b|\bis in\b": "Python writes that without `is`: just `in`, or `not in`.",
}


def explain(error: SyntaxError, source: str) -> str | None:
    lines = source.split("\n") if source else "".join(linecache.getlines(error.filename or "")).split("\n")
    if error.msg == "incomplete input":  # IPython's parser allows for more lines to come
        error = _error_in("\n".join(lines)) or error
    number = error.lineno or 0
    line = error.text or "".join(lines[number - 1 : number])
    code = re.sub(r"""".*?"|'.*?'""", '""', line).partition("#")[0].rstrip()
    strange = re.search(r"U\+([0-9A-F]{4,6})", error.msg)
    if strange:
        return _strange_character(chr(int(strange[1], 16)))
    for patterns, text in ((BY_MESSAGE, error.msg), (BY_TEXT, code)):
        for pattern, sentence in patterns.items():
            found = re.search(pattern, text)
            if found:
                return sentence.format(*found.groups())
    block = re.match(BLOCK, code)
    if block and ":" not in re.sub(r"\[.*\]", "", code) and code.count("(") == code.count(")"):
        return f"A line that starts with `{block[1]}` has to end in a colon."
    if block and block[1] in ("else", "elif") and error.offset == block.start(1) + 1:
        return f"This `{block[1]}` has to line up with its `if`, with only indented lines between the two."
    if "Perhaps you forgot a comma" in error.msg:
        return "Two things stand side by side here, with no comma or operator between them."
    if error.msg.startswith("cannot assign to"):
        return "`=` stores what is on its right in the name on its left, and the left here is no name."
    return None


def _error_in(source: str) -> SyntaxError | None:
    try:
        ast.parse(source)
    except SyntaxError as error:
        return error
    return None


def _strange_character(character: str) -> str:
    name = unicodedata.name(character, "control character").lower()
    if "quotation" in name:
        return f"This line has a curly quote, {character}, as word processors make: type a straight one."
    if character.isprintable():
        return f"This line has {character} ({name}), which is not on a keyboard: type that part again."
    return f"This line holds an invisible character ({name}): delete its spaces and type them again."
