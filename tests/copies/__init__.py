"""Made-up classes with planted copies, for the tests and the benchmark of `autograder similar`.

A language model wrote each answer here on its own, from the lesson's text. The method's numbers were chosen on
tuning/ and on `drawn_class` with other seeds than the one that is measured.
held-out/ is only ever measured.
"""

import ast
import builtins
import random
import re
from pathlib import Path

from answers import RIGHT, WRONG
from autograder.similar.pairs import find_pairs
from autograder.similar.sources import provided_names
from cardtable.handin.outline import defined_names
from cardtable.handin.reading import Cell
from classes import lesson_named
from students import answer_cells

ANSWERS = Path(__file__).parent
FILLERS = ["print('here')", "print()", "unused = 0", "debug = False", "note = 'check this'"]


def written_class(part, lesson):
    sources = re.split(r"(?m)^===\n", (ANSWERS / part / f"{lesson}.txt").read_text(encoding="utf-8"))[1:]
    return {f"student{number}": source for number, source in enumerate(sources)}


def drawn_class(size, seed):
    """Answers to lesson 02, with each step phrased in one of a few ways. The first ways are the likeliest."""
    _, *parts = re.split(r"(?m)^=== (\w+)\n", (ANSWERS / "phrasings.txt").read_text(encoding="utf-8"))
    ways = {name: re.split(r"(?m)^---\n", text) for name, text in zip(parts[::2], parts[1::2], strict=True)}
    rng = random.Random(seed)

    def phrase(name):
        way = likely_one(ways[name], rng)
        way = re.sub(r"(?m)^( *)<(\w+)>\n", lambda step: re.sub(r"(?m)^(?=.)", step[1], phrase(step[2])), way)
        return re.sub(r"<(\w+)>", lambda step: phrase(step[1]).strip(), way)

    return {f"student{number}": phrase("answer") for number in range(size)}


def length(source):
    return sum(bool(line.strip()) for line in source.split("\n"))


def as_cells(sources):
    return {student: [Cell("code", source)] for student, source in sources.items()}


def rename(tree, rng, provided):
    names = {}

    def new(name):
        if name in provided or (hasattr(builtins, name) and name in called):
            return name
        return names.setdefault(name, f"{rng.choice(['my', 'the', 'cur', 'tmp'])}_{len(names)}")

    called = {ast.unparse(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
    for node in ast.walk(tree):
        for kind, attribute in ((ast.Name, "id"), (ast.arg, "arg"), (ast.FunctionDef, "name")):
            if isinstance(node, kind):
                setattr(node, attribute, new(getattr(node, attribute)))
        if isinstance(node, ast.Global):
            node.names = [new(name) for name in node.names]


def reword(tree, rng):
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and " " in node.value:
            node.value = rng.choice(["Go on: ", "Now then ", "Here it is "])
        if isinstance(node, ast.FunctionDef):
            node.body.insert(0, ast.Expr(ast.Constant("All my own work.")))


def blocks_of(tree):
    blocks = [getattr(node, part, None) for node in ast.walk(tree) for part in ("body", "orelse")]
    return [block for block in blocks if isinstance(block, list) and block and block is not tree.body]


def reorder(tree, rng):
    """The functions, and neighbouring simple statements that share no name."""
    rng.shuffle(tree.body)
    for block in blocks_of(tree):
        for index in range(len(block) - 1):
            both = block[index : index + 2]
            first, second = ({node.id for node in ast.walk(each) if isinstance(node, ast.Name)} for each in both)
            are_simple = all(isinstance(each, ast.Assign | ast.AugAssign | ast.Expr) for each in both)
            if are_simple and not first & second and rng.random() < 0.7:
                block[index : index + 2] = reversed(both)


def pad(tree, rng):
    """A line that does nothing, for about every six."""
    for block in blocks_of(tree):
        for index in reversed(range(len(block))):
            if rng.random() < 1 / 6:
                block.insert(index, ast.parse(rng.choice(FILLERS)).body[0])


def rewrite(tree, rng):
    """Turn half of the comparisons round, and swap the branches of half of the `if`s with an `else`."""
    mirrored = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE, ast.Eq: ast.Eq}
    for node in list(ast.walk(tree)):
        if rng.random() < 0.5:
            continue
        if isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in mirrored:
            node.left, node.comparators = node.comparators[0], [node.left]
            node.ops = [mirrored[type(node.ops[0])]()]
        elif isinstance(node, ast.If) and node.orelse and not isinstance(node.orelse[0], ast.If):
            node.test, node.body, node.orelse = ast.UnaryOp(ast.Not(), node.test), node.orelse, node.body


DISGUISES = {
    "as it is": [],
    "renamed, reworded, commented": [reword],
    "and reordered": [reword, reorder],
    "and padded": [reword, reorder, pad],
    "and conditions turned round": [reword, reorder, pad, rewrite],
}


def disguised(source, disguise, rng, provided):
    if not DISGUISES[disguise]:
        return source
    tree = ast.parse(source)
    rename(tree, rng, provided)
    for change in DISGUISES[disguise]:
        change(tree, rng)
    lines = ast.unparse(ast.fix_missing_locations(tree)).split("\n")
    return "\n".join(line + rng.choice(["", "", "  # the next step", "\n"]) for line in lines)


def planted(sources, originals, disguise, rng, provided):
    """The class with one more student for each original, and the pairs that ought to be found."""
    copies = {f"copy of {name}": disguised(sources[name], disguise, rng, provided) for name in originals}
    return sources | copies, {frozenset((name, f"copy of {name}")) for name in originals}


def pooled_class(lesson, size, seed):
    """Each exercise gets the model answer or one of the checks' test answers, the first being the likeliest."""
    rng, pools = random.Random(seed), []
    for model in answer_cells(lesson):
        others = [each.source for each in (*RIGHT, *WRONG) if defined_names(each.source) == defined_names(model)]
        pools.append([model, *others])
    return {f"student{number}": "\n\n".join(likely_one(pool, rng) for pool in pools) for number in range(size)}


def likely_one(ways, rng):
    return rng.choices(ways, [1 / rank for rank in range(1, len(ways) + 1)])[0]


def pairs_in(sources, lesson, **options):
    lesson = lesson_named(lesson)
    given = [*lesson.model, *lesson.outline.edition]
    return find_pairs(as_cells(sources), given, provided_names(lesson), **options)


def names_of(pairs):
    return {frozenset((pair.student.name, pair.other.name)) for pair in pairs}


def trial(sources, lesson, originals, disguise, rng):
    """Plant a copy of each original. Returns how many were found, and who else was flagged."""
    provided = provided_names(lesson_named(lesson))
    with_copies, wanted = planted(sources, originals, disguise, rng, provided)
    found = names_of(pairs_in(with_copies, lesson))
    return len(found & wanted), set().union(*found) - set().union(*wanted)
