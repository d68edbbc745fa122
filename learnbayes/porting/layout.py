"""Write Python's trees as text that people like to read.

``ast.unparse`` drops comments and never wraps a line, and a formatter would give each of a hundred
numbers a line of its own.
"""

import ast
import re
from collections.abc import Sequence
from itertools import pairwise

from learnbayes.porting.python_code import Comment

WIDTH = 88
INDENT = "    "

# How tightly each kind of expression binds.
LAMBDA, CHOICE, OR, AND, NOT, COMPARISON, BIT_OR, XOR, BIT_AND, SUM, PRODUCT, SIGN, POWER, ATOM = (
    range(14)
)
_OPERATORS: dict[type, tuple[str, int]] = {
    ast.Or: ("or", OR),
    ast.And: ("and", AND),
    ast.Not: ("not ", NOT),
    ast.BitOr: ("|", BIT_OR),
    ast.BitXor: ("^", XOR),
    ast.BitAnd: ("&", BIT_AND),
    ast.Add: ("+", SUM),
    ast.Sub: ("-", SUM),
    ast.Mult: ("*", PRODUCT),
    ast.Div: ("/", PRODUCT),
    ast.FloorDiv: ("//", PRODUCT),
    ast.Mod: ("%", PRODUCT),
    ast.MatMult: ("@", PRODUCT),
    ast.USub: ("-", SIGN),
    ast.Invert: ("~", SIGN),
    ast.Pow: ("**", POWER),
}
_COMPARISONS: dict[type, str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.In: "in",
    ast.NotIn: "not in",
}

# Text before an expression, the expression, and how tightly it must bind to go without brackets.
Item = tuple[str, ast.expr, int]


def lines_of(body: Sequence[ast.stmt], indent: str = "") -> list[str]:
    """The lines of a block, with the blank lines that Python's style puts around a function."""
    lines: list[str] = []
    gap = [""] * (1 if indent else 2)
    after_function, start = False, 0
    for node in body:
        if isinstance(node, Comment) and not node.text:
            lines += [""] if lines and lines[-1] else []
        elif isinstance(node, Comment) and _says_nothing(node, lines, indent):
            continue
        elif isinstance(node, Comment) and node.trailing and lines and lines[-1]:
            if _fits(commented := f"{lines[-1]}  {_comment(node.text)}"):
                lines[-1] = commented
            else:
                lines.insert(start, indent + _comment(node.text))
        else:
            if after_function or isinstance(node, ast.FunctionDef):
                _make_gap(lines, gap, indent, above_comments=not after_function)
            start = len(lines)
            lines += _statement(node, indent)
            after_function = isinstance(node, ast.FunctionDef)
    while lines and not lines[-1]:
        lines.pop()
    if indent and all(isinstance(node, Comment) for node in body):
        lines.append(f"{indent}pass")
    return lines


def _says_nothing(comment: Comment, above: list[str], indent: str) -> bool:
    """Whether a comment is R's ``#!`` line, or is empty and not part of a longer one."""
    goes_on = bool(above) and above[-1].startswith(f"{indent}#") and not comment.trailing
    return comment.text.startswith("#!") or (comment.text.strip() == "#" and not goes_on)


def _make_gap(lines: list[str], gap: list[str], indent: str, above_comments: bool) -> None:
    """Put just the blank lines of `gap` at the end, or above the comments that end the lines."""
    end = len(lines)
    while above_comments and end and lines[end - 1].startswith(f"{indent}#"):
        end -= 1
    start = end
    while start and not lines[start - 1]:
        start -= 1
    lines[start:end] = gap if start else []


def _comment(text: str) -> str:
    """A comment that cannot end its line early, nor name an encoding for the file."""
    text = "".join(letter if letter.isprintable() else " " for letter in text).rstrip()
    return re.sub(r"coding(?=[:=])", "coding ", text)


def _statement(node: ast.stmt, indent: str) -> list[str]:
    inner = indent + INDENT
    match node:
        case Comment():
            return [indent + _comment(node.text)]
        case ast.Expr(value):
            return _wrapped(("", value, LAMBDA), "", indent)
        case ast.Assign(targets, value):
            head = "".join(f"{_without_brackets(target)} = " for target in targets)
            if isinstance(value, ast.Tuple) and _fits(indent + head + _without_brackets(value)):
                return [indent + head + _without_brackets(value)]
            return _wrapped((head, value, LAMBDA), "", indent)
        case ast.Return(ast.expr() as value):
            return _wrapped(("return ", value, LAMBDA), "", indent)
        case ast.Raise(ast.expr() as error):
            return _wrapped(("raise ", error, LAMBDA), "", indent)
        case ast.Assert(test):
            return _wrapped(("assert ", test, LAMBDA), "", indent)
        case ast.Delete([target]):
            return [f"{indent}del {one_line(target)}"]
        case ast.If(test, body, orelse):
            lines = _wrapped(("if ", test, LAMBDA), ":", indent) + lines_of(body, inner)
            if len(orelse) == 1 and isinstance(orelse[0], ast.If):
                first, *rest = _statement(orelse[0], indent)
                return [*lines, f"{indent}el{first.lstrip()}", *rest]
            return [*lines, f"{indent}else:", *lines_of(orelse, inner)] if orelse else lines
        case ast.For(target, values, body):
            header = (f"for {_without_brackets(target)} in ", values, LAMBDA)
            return _wrapped(header, ":", indent) + lines_of(body, inner)
        case ast.While(test, body):
            return _wrapped(("while ", test, LAMBDA), ":", indent) + lines_of(body, inner)
        case ast.With([item], body):
            return [f"{indent}with {one_line(item.context_expr)}:", *lines_of(body, inner)]
        case ast.FunctionDef(name, parameters, body):
            header_lines = [f"{indent}def {name}({', '.join(_parameters(parameters))}):"]
            if not _fits(header_lines[0]):
                filled = _fill_lines([[f"{inner}{one},"] for one in _parameters(parameters)])
                header_lines = [f"{indent}def {name}(", *filled, f"{indent}):"]
            return header_lines + lines_of(body, inner)
        case ast.Try(body, handlers, _, last):
            lines = [f"{indent}try:", *lines_of(body, inner)]
            for handler in handlers:
                name = f" as {handler.name}" if handler.name else ""
                lines.append(
                    f"{indent}except {one_line(handler.type or ast.Name('Exception'))}{name}:"
                )
                lines += lines_of(handler.body, inner)
            return [*lines, f"{indent}finally:", *lines_of(last, inner)] if last else lines
        case ast.ImportFrom(module, names):
            line = f"from {module} import {', '.join(name.name for name in names)}"
            filled = _fill_lines([[f"{INDENT}{name.name},"] for name in names])
            # Without the comment, ruff would want a line for each name: half of a short script.
            return (
                [line] if _fits(line) else [f"from {module} import (  # isort: skip", *filled, ")"]
            )
    return [indent + ast.unparse(node)]


def _fits(line: str) -> bool:
    return len(line) <= WIDTH


def _wrapped(item: Item, tail: str, indent: str, in_brackets: bool = False) -> list[str]:
    """The lines of an expression, broken inside its outermost brackets or at its operators."""
    head, node, tightness = item
    line = indent + head + one_line(node, tightness) + tail
    inner = indent + INDENT
    if _fits(line):
        return [line]
    needs_brackets = _tightness(node) < tightness
    if len(steps := _method_calls(node)) > 2:
        is_alone = in_brackets and not head
        margin = indent if is_alone else inner
        lines = _wrapped(("", steps[0], ATOM), "", margin, True)
        lines += [
            margin + one_line(step)[len(one_line(start, ATOM)) :] for start, step in pairwise(steps)
        ]
        if is_alone:
            return [*lines[:-1], lines[-1] + tail]
        return [f"{indent}{head}(", *lines, f"{indent}){tail}"]
    if bracketed := _bracketed(node):
        opening, items, closing = bracketed
        ends = [","] * (len(items) - 1) + [""]
        parts = [_wrapped(i, end, inner, True) for i, end in zip(items, ends, strict=False)]
        return (
            [indent + head + opening, *_fill_lines(parts), indent + closing + tail]
            if items
            else [line]
        )
    if operands := _operands(node):
        if not needs_brackets and (lines := _broken_in_last_call(head, operands, tail, indent)):
            return lines
        if in_brackets and not needs_brackets and not head.endswith(("=", ": ")):
            operands[0] = (head + operands[0][0], *operands[0][1:])
            ends = [""] * (len(operands) - 1) + [tail]
            pairs = zip(operands, ends, strict=True)
            lines = _fill_lines([_wrapped(one, end, indent, True) for one, end in pairs])
            return lines if len(lines) > 1 else [line]
        return [
            f"{indent}{head}(",
            *_wrapped(("", node, LAMBDA), "", inner, True),
            f"{indent}){tail}",
        ]
    if isinstance(node, ast.Lambda) and not needs_brackets:
        return _wrapped((head + _lambda_head(node), node.body, LAMBDA), tail, indent, in_brackets)
    if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.value, ast.Call):
        rest = one_line(node)[len(one_line(node.value)) :]
        return _wrapped((head, node.value, ATOM), rest + tail, indent, in_brackets)
    return [line]


def _broken_in_last_call(head: str, operands: list[Item], tail: str, indent: str) -> list[str]:
    """The lines of ``1 / f(...)``, if the call is most of it. Otherwise there are none."""
    *first, (operator, last, _) = operands
    if not isinstance(last, ast.Call) or len(_method_calls(last)) > 2:
        return []
    follows_a_word = len(first) == 1 and _is_short(first[0][1])
    if not follows_a_word and _fits(indent + INDENT + operator + one_line(last)):
        return []
    lines = _wrapped((f"{head}{_joined(first, ' ')} {operator}", last, ATOM), tail, indent)
    return lines if _fits(lines[0]) else []


def _method_calls(node: ast.expr) -> list[ast.expr]:
    """The stages of ``a.f().g()``: a, then ``a.f()``, then the whole."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return [*_method_calls(node.func.value), node]
    return [node]


def _fill_lines(parts: list[list[str]]) -> list[str]:
    """Put as many parts on a line as fit. A part of several lines stands alone."""
    lines: list[str] = []
    has_room = False
    for part in parts:
        if has_room and len(part) == 1 and _fits(joined := f"{lines[-1]} {part[0].lstrip()}"):
            lines[-1] = joined
        else:
            lines += part
        has_room = len(part) == 1
    return lines


def one_line(node: ast.expr, tightness: int = LAMBDA) -> str:
    """An expression on one line."""
    bare = _bare(node)
    return f"({bare})" if _tightness(node) < tightness else bare


def _without_brackets(node: ast.expr) -> str:
    is_tuple = isinstance(node, ast.Tuple) and len(node.elts) > 1
    return one_line(node)[1:-1] if is_tuple else one_line(node)


def _tightness(node: ast.expr) -> int:
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.UnaryOp):
        return _OPERATORS[type(node.op)][1]
    kinds = {ast.Lambda: LAMBDA, ast.IfExp: CHOICE, ast.Compare: COMPARISON}
    return kinds.get(type(node), ATOM)


def _joined(items: list[Item], between: str) -> str:
    return between.join(head + one_line(node, tightness) for head, node, tightness in items)


def _bare(node: ast.expr) -> str:
    """An expression on one line, with no brackets around it."""
    if bracketed := _bracketed(node):
        opening, items, closing = bracketed
        return opening + _joined(items, ", ") + closing
    if operands := _operands(node):
        is_short_power = _tightness(node) == POWER and all(_is_short(n) for _, n, _ in operands)
        line = _joined(operands, " ")
        return line.replace(" ** ", "**") if is_short_power else line
    match node:
        case ast.Name(name):
            return name
        case ast.Constant(value):
            return _constant(value)
        case ast.UnaryOp(op, operand):
            return _OPERATORS[type(op)][0] + one_line(operand, _tightness(node))
        case ast.Attribute(value, name):
            is_number = isinstance(value, ast.Constant) and not isinstance(value.value, str)
            return f"{one_line(value, ATOM + is_number)}.{name}"
        case ast.Subscript(value, index):
            return f"{one_line(value, ATOM)}[{_without_brackets(index)}]"
        case ast.Slice(lower, upper, step):
            ends = [lower, upper, step] if step else [lower, upper]
            colon = ":" if all(end is None or _is_short(end) for end in ends) else " : "
            return colon.join(one_line(end, OR) if end else "" for end in ends).strip()
        case ast.Starred(value):
            return f"*{one_line(value, ATOM)}"
        case ast.Lambda():
            return _lambda_head(node) + one_line(node.body)
        case ast.NamedExpr(target, value):
            return f"({one_line(target)} := {one_line(value)})"
        case ast.ListComp(item, [ast.comprehension(target, values, tests)]):
            loop = f"for {_without_brackets(target)} in {one_line(values, OR)}"
            conditions = "".join(f" if {one_line(test, OR)}" for test in tests)
            return f"[{one_line(item)} {loop}{conditions}]"
        case ast.DictComp(key, item, [ast.comprehension(target, values)]):
            loop = f"for {one_line(target)} in {one_line(values, OR)}"
            return f"{{{one_line(key)}: {one_line(item)} {loop}}}"
    raise TypeError(f"no layout for {ast.dump(node)}")


def _is_short(node: ast.expr) -> bool:
    if isinstance(node, ast.UnaryOp | ast.Attribute):
        return _is_short(node.operand if isinstance(node, ast.UnaryOp) else node.value)
    return isinstance(node, ast.Name | ast.Constant)


def _bracketed(node: ast.expr) -> tuple[str, list[Item], str] | None:
    """The opening, the items and the closing of a call or a collection."""
    match node:
        case ast.Call(function, args, keywords):
            named = [
                (f"{k.arg}=", k.value, LAMBDA) if k.arg else ("**", k.value, ATOM) for k in keywords
            ]
            return (
                f"{one_line(function, ATOM)}(",
                [*(("", arg, LAMBDA) for arg in args), *named],
                ")",
            )
        case ast.List(items):
            return "[", [("", item, LAMBDA) for item in items], "]"
        case ast.Tuple(items):
            return "(", [("", item, LAMBDA) for item in items], ",)" if len(items) == 1 else ")"
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            return (
                "{",
                [(f"{one_line(k)}: ", v, LAMBDA) if k else ("**", v, ATOM) for k, v in pairs],
                "}",
            )
    return None


def _operands(node: ast.expr) -> list[Item]:
    """The operands of a chain of operators that bind alike, each after its operator."""
    own = _tightness(node)
    match node:
        case ast.BinOp(left, ast.Pow(), right):
            return [("", left, ATOM), ("** ", right, SIGN)]
        case ast.BinOp(left, op, right):
            first = _operands(left) if _tightness(left) == own else [("", left, own)]
            return [*first, (f"{_OPERATORS[type(op)][0]} ", right, own + 1)]
        case ast.BoolOp(op, [first_value, *values]):
            word = f"{_OPERATORS[type(op)][0]} "
            return [("", first_value, NOT), *((word, value, NOT) for value in values)]
        case ast.Compare(left, [comparison], [right]):
            return [("", left, BIT_OR), (f"{_COMPARISONS[type(comparison)]} ", right, BIT_OR)]
        case ast.IfExp(test, yes, no):
            return [("", yes, OR), ("if ", test, OR), ("else ", no, CHOICE)]
    return []


def _lambda_head(node: ast.Lambda) -> str:
    return f"lambda {', '.join(_parameters(node.args))}".rstrip() + ": "


def _parameters(node: ast.arguments) -> list[str]:
    def written(name: ast.arg, default: ast.expr | None) -> str:
        return f"{name.arg}={one_line(default)}" if default else name.arg

    defaults = [None] * (len(node.args) - len(node.defaults)) + node.defaults
    return [
        *map(written, node.args, defaults),
        *([f"*{node.vararg.arg}"] if node.vararg else []),
        *map(written, node.kwonlyargs, node.kw_defaults),
        *([f"**{node.kwarg.arg}"] if node.kwarg else []),
    ]


def _constant(value: object) -> str:
    if isinstance(value, str):
        quote = "'" if '"' in value and "'" not in value else '"'
        letters = (f"\\{quote}" if letter == quote else repr(letter)[1:-1] for letter in value)
        return quote + "".join(letters) + quote
    if type(value) is int and value >= 100_000:
        return f"{value:_}"
    return re.sub(r"e\+?(-?)0*", r"e\1", repr(value)) if type(value) is float else repr(value)
