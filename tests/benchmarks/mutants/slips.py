"""Makes every mutant of an answer: the same code with one small slip."""

import ast
import warnings

COMPARISONS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
WRAPPERS = {"int", "str", "list", "sorted", "reversed", "card_value"}


def mutants_of(source, is_open=lambda node: True):
    """Each mutant that compiles, once. Only nodes that are open are changed."""
    tree = ast.parse(source)
    seen, variables = {ast.unparse(tree)}, _variables_in(tree)
    for owner in list(ast.walk(tree)):
        for field, value in list(ast.iter_fields(owner)):
            for changed in _changes(value, variables, is_open):
                setattr(owner, field, changed)
                mutant = ast.unparse(ast.fix_missing_locations(tree))
                setattr(owner, field, value)
                if mutant not in seen and _compiles(mutant):
                    seen.add(mutant)
                    yield mutant


def _compiles(source):
    try:
        with warnings.catch_warnings(action="error"):
            compile(source, "<mutant>", "exec")
    except SyntaxError:
        return False
    return True


def _changes(value, variables, is_open):
    """What a field of the tree could hold instead."""
    if isinstance(value, ast.expr) and is_open(value):
        yield from _other_expressions(value, variables)
    for at, node in enumerate(value if isinstance(value, list) else []):
        if isinstance(node, ast.expr) and is_open(node):
            yield from ([*value[:at], other, *value[at + 1 :]] for other in _other_expressions(node, variables))
        if isinstance(node, ast.stmt) and is_open(node):
            yield from _other_blocks(value[:at], node, value[at + 1 :], is_open)


def _with(node, **fields):
    return type(node)(**dict(ast.iter_fields(node)) | fields)


def _other_expressions(node, variables):
    match node:
        case ast.Compare(left, [op], right):
            yield from (_with(node, ops=[other()]) for other in COMPARISONS[type(op)])
            if isinstance(op, ast.Is | ast.IsNot):  # `if index:` for `if index is not None:`
                yield left if isinstance(op, ast.IsNot) else ast.UnaryOp(ast.Not(), left)
        case ast.BinOp(left, op, right):
            yield from (_with(node, op=other()) for other in OPERATORS.get(type(op), []))
            yield from (left, _with(node, left=right, right=left))
        case ast.BoolOp(op, values):
            yield from (_with(node, op=OPERATORS[type(op)][0]()), *values)
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            bounds = [value // 2, value // 3] if value > 20 else []
            yield from map(ast.Constant, [value + 1, value - 1, *bounds])
        case ast.Constant(None):
            yield ast.Constant(0)
        case ast.Constant(str(value)) if 0 < len(value) < 9:
            yield ast.Constant(value.swapcase())
        case ast.IfExp(test, body, orelse):
            yield from (ast.IfExp(test, orelse, body), body, orelse)
        case ast.Tuple([first, second], ast.Load()):
            yield ast.Tuple([second, first], ast.Load())
        case ast.Subscript(value, ast.Slice(lower, upper, step), ast.Load()):
            yield from (value, _with(node, slice=ast.Slice(upper, lower, step)))
        case ast.Subscript(_, ast.Name() as index):
            yield _with(node, slice=ast.BinOp(index, ast.Sub(), ast.Constant(1)))
        case ast.Call():
            yield from _other_calls(node)
        case ast.Name(name, ast.Load()):
            yield from (ast.Name(other, ast.Load()) for other in _confused_with(name, variables))


def _other_calls(node):
    args = node.args
    for at in range(len(args) - 1):
        yield _with(node, args=[*args[:at], args[at + 1], args[at], *args[at + 2 :]])
    match node.func, args:
        case ast.Name(name), _ if name in OPPOSITES:
            yield _with(node, func=ast.Name(OPPOSITES[name], ast.Load()))
        case ast.Name(name), [only] if name in WRAPPERS:
            yield only
        case ast.Name("len"), _:
            yield ast.BinOp(node, ast.Sub(), ast.Constant(1))
        case ast.Name("range"), [stop]:
            yield _with(node, args=[ast.Constant(1), stop])
        case (ast.Attribute(pile, "pop"), []) | (ast.Name("get_top_card"), [pile]):
            yield ast.Call(ast.Attribute(pile, "pop", ast.Load()), [ast.Constant(0)], [])
            yield ast.Subscript(pile, ast.Constant(-1), ast.Load())
        case ast.Attribute(_, "append"), [card]:
            yield _with(node, func=_with(node.func, attr="insert"), args=[ast.Constant(0), card])


def _variables_in(tree):
    named = [node for node in ast.walk(tree) if isinstance(node, ast.arg | ast.Name)]
    named.sort(key=lambda node: (node.lineno, node.col_offset))
    bound = [node for node in named if isinstance(node, ast.arg) or isinstance(node.ctx, ast.Store)]
    return list(dict.fromkeys(node.arg if isinstance(node, ast.arg) else node.id for node in bound))


def _confused_with(name, variables):
    """The variables that are introduced just before and just after this one."""
    if name not in variables or name == "self":
        return []
    at = variables.index(name)
    return [other for other in variables[max(at - 1, 0) : at + 2] if other not in (name, "self")]


def _other_blocks(before, node, after, is_open):
    """A block in which this statement is dropped, moved, indented or changed."""
    yield [*before, *after] or [ast.Pass()]
    if after and is_open(after[0]):
        yield [*before, after[0], node, *after[1:]]
    for branch in ("body", "orelse"):
        inner = (
            getattr(before[-1], branch, [])
            if before and isinstance(before[-1], ast.If | ast.For | ast.While)
            else []
        )
        if inner:
            yield [*before[:-1], _with(before[-1], **{branch: [*inner, node]}), *after]
    if isinstance(node, ast.If | ast.For | ast.While):
        branch = "orelse" if node.orelse else "body"
        *kept, last = getattr(node, branch)
        yield [*before, _with(node, **{branch: kept or [ast.Pass()]}), last, *after]
    for other in _other_statements(node):
        yield [*before, other, *after]


def _other_statements(node):
    match node:
        case ast.Return(value) if value:
            yield ast.Expr(ast.Call(ast.Name("print", ast.Load()), [value], []))
        case ast.Break():
            yield ast.Continue()
        case ast.While(test, body, []):
            yield ast.If(test, body, [])
        case ast.AugAssign(target, op, value):
            yield ast.Assign([target], value)
            yield from (_with(node, op=other()) for other in OPERATORS.get(type(op), []))
        case ast.Assign(_, ast.Call() as call):
            yield ast.Expr(call)
