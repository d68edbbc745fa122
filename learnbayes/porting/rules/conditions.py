"""Comparisons, ``&``, ``|``, ``!`` and ``ifelse``.

R has a third truth value, NA, and NumPy has not. Where R's run gave one, a condition is written
with 1, 0 and NaN. As a mask it is true only where R's is TRUE.
"""

import ast
from dataclasses import replace

from learnbayes.porting.kinds import Kind
from learnbayes.porting.python_code import Code, Untranslatable, entrywise, py
from learnbayes.porting.r_tree import Node, call_of, constant
from learnbayes.porting.rules.arithmetic import paired_operands
from learnbayes.porting.rules.learnbayes_calls import our_call
from learnbayes.porting.shapes import (
    constant_flag,
    flat,
    most_axes,
    scalar,
    series_or_value,
    vector,
)
from learnbayes.porting.translator import NOTHING, NOWHERE, Translator, as_node, rule

_OPPOSITES = {"<": ">=", ">": "<=", "<=": ">", ">=": "<", "==": "!=", "!=": "=="}


def may_draw(cx: Translator, node: Node) -> bool:
    """Whether it matters how often a node is evaluated: it may draw numbers, print or assign."""
    # The random functions start with r, as rnorm does. These others that do so draw nothing.
    harmless = ("rep", "rev", "round", "range", "rank", "rbind", "rowSums", "rowMeans", "rownames")
    return any(
        inner.calls("sample", "sample.int", "jitter", "mvrnorm", "cat", "print", "<-", "<<-")
        or (inner.name.startswith("r") and inner.name not in harmless)
        or cx.is_own_function(inner)
        for inner in node.walk()
        if inner.syntax == "call"
    )


def as_condition(cx: Translator, node: Node, wanted: bool = True) -> Code:
    """Code that is True just where R's condition is TRUE, and so False where R's is NA.

    With `wanted` False, it is True just where R's is FALSE.
    """
    if node.calls("!"):
        return as_condition(cx, node.args[0], not wanted)
    is_plain = not any(inner.kind.missing for inner in [node, *node.args])
    if not wanted and is_plain and not node.calls("==", "!="):
        return _negated(as_condition(cx, node))
    if node.calls("&", "|", "&&", "||"):
        return _and_or(cx, node, wanted)
    if node.calls(*_OPPOSITES):
        return _compared(cx, node, node.name if wanted else _OPPOSITES[node.name])
    code = cx.value(node)
    if code.form.truth_as_number or (node.kind.logical and node.kind.missing):
        return py("{} == {}", code, int(wanted), ndim=code.ndim)
    if node.kind.numeric:
        return py("{} != 0" if wanted else "{} == 0", code, ndim=code.ndim)
    return code if wanted else _negated(code)


def _negated(code: Code) -> Code:
    if isinstance(code.tree, ast.Compare) and isinstance(code.tree.ops[0], ast.Is | ast.In):
        word = "is not" if isinstance(code.tree.ops[0], ast.Is) else "not in"
        return py(f"{{}} {word} {{}}", code.tree.left, code.tree.comparators[0], ndim=0)
    templates: dict[int | None, str] = {0: "not {}", 1: "~{}", 2: "~{}"}
    return py(templates.get(code.ndim, "np.logical_not({})"), code, ndim=code.ndim)


def _and_or(cx: Translator, node: Node, wanted: bool) -> Code:
    """`as_condition` for ``&`` and ``|``. By De Morgan's laws they swap if FALSE is wanted."""
    a, b = node.args
    is_and = node.calls("&", "&&") == wanted
    left = as_condition(cx, a, wanted)
    if node.calls("&&", "||"):
        with cx.collecting() as needed:
            right = as_condition(cx, b, wanted)
        if needed:
            raise Untranslatable(f"the right side of {node.name} needs statements of its own")
    else:
        right = as_condition(cx, b, wanted)
    are_single = left.ndim == right.ndim == 0 and not may_draw(cx, b)
    if node.calls("&&", "||") or are_single:
        word = ast.And if is_and else ast.Or
        earlier = [left.tree]
        if isinstance(left.tree, ast.BoolOp) and isinstance(left.tree.op, word):
            earlier = left.tree.values  # a and b and c, with no brackets
        return Code(ast.BoolOp(word(), [*earlier, right.tree])).with_form(ndim=0)
    left, right = paired_operands(cx, as_node(left, a.kind), as_node(right, b.kind))
    return entrywise("{} & {}" if is_and else "{} | {}", left, right, ndim=most_axes(left, right))


def _compared(cx: Translator, node: Node, operator: str) -> Code:
    a, b = node.args
    if a.kind.logical and operator in ("==", "!=") and _is_truth_value(b):
        return as_condition(cx, a, constant_flag(b) == (operator == "=="))
    if operator == "!=" and node.kind.missing:  # NaN differs from everything
        a, b = cx.reusable(a), cx.reusable(b)
    left, right = paired_operands(
        cx, *(_comparable(cx, one, other) for one, other in ((a, b), (b, a)))
    )
    code = entrywise(f"{{}} {operator} {{}}", left, right, ndim=most_axes(left, right))
    if operator == "!=" and node.kind.missing:
        return py("{} & ~{}", code, _either_missing(cx, a, b), ndim=code.ndim)
    return code


def _is_truth_value(node: Node) -> bool:
    return isinstance(node.value, bool) or (node.name in ("T", "F") and not node.kind.numeric)


def _comparable(cx: Translator, node: Node, other: Node) -> Node:
    """Beside text, R compares a number or a factor's level as text."""
    is_level = node.kind.factor and not (other.string or "0")[:1].isalpha()
    if other.kind.text and (node.kind.numeric or is_level):
        return as_node(py("as_character({})", series_or_value(cx, node)), node.kind)
    return node


def _either_missing(cx: Translator, a: Node, b: Node) -> Code:
    tests = [py("is_na({})", series_or_value(cx, node)) for node in (a, b) if node.kind.missing]
    if len(tests) == 2:
        return py("{} | {}", *tests)
    return tests[0] if tests else py("np.False_")


@rule("!", "&", "|", "&&", "||", *_OPPOSITES)
def logical_operator(cx: Translator, node: Node) -> Code:
    """``a > 1 & b`` is ``(a > 1) & b``, with NaN where R has NA."""
    if not node.kind.missing:
        return as_condition(cx, node)
    if node.calls(*_OPPOSITES):
        a, b = map(cx.reusable, node.args)
        left, right = paired_operands(cx, a, b)
        true = py(f"{{}} {node.name} {{}}", left, right)
        return py("np.where({}, np.nan, {})", _either_missing(cx, a, b), true, truth_as_number=True)
    if may_draw(cx, node):
        raise Untranslatable("this condition both draws numbers and gives NA")
    true, false = as_condition(cx, node), as_condition(cx, node, False)
    return py("np.where({0} | {1}, {0}, np.nan)", true, false, truth_as_number=True)


@rule("xor")
def xor(cx: Translator, node: Node, x: Node, y: Node) -> Code:
    """``xor(a, b)`` is ``a != b``."""
    if node.kind.missing:
        raise Untranslatable("xor gives NA here")
    return py("{} != {}", as_condition(cx, x), as_condition(cx, y))


@rule("isTRUE", "isFALSE")
def is_true(cx: Translator, node: Node, x: Node) -> Code:
    """``isTRUE(x)`` is the condition itself."""
    if not x.calls("all.equal") and x.kind and not (x.kind.single and x.kind.logical):
        raise Untranslatable(f"{node.name} is given something other than one truth value")
    return as_condition(cx, x, node.name == "isTRUE")


@rule("all.equal")
def all_equal(
    cx: Translator, node: Node, target: Node, current: Node, tolerance: Node | None = None
) -> Code:
    """``all.equal(a, b)`` is ``np.allclose``, which is False where R describes the difference."""
    rtol = cx.value(tolerance) if tolerance else 1.5e-8
    first, second = paired_operands(cx, target, current)
    return py("np.allclose({}, {}, rtol={})", first, second, rtol, ndim=0)


@rule("identical")
def identical(cx: Translator, node: Node, x: Node, y: Node) -> Code:
    """``identical(a, b)`` is ``np.array_equal``, for values of one type."""
    if {s.type for s in x.kind.seen} != {s.type for s in y.kind.seen} or x.kind.list:
        raise Untranslatable("identical also compares R's types, which Python does not have")
    return py("np.array_equal({}, {})", cx.value(x), cx.value(y), ndim=0)


@rule("any", "all")
def any_all(cx: Translator, node: Node, *values: Node, na_rm: Node | None = None) -> Code:
    """``any(x > 0)`` is ``np.any(x > 0)``."""
    if node.kind.missing or len(values) != 1:
        raise Untranslatable(f"{node.name} gives NA here, or has several arguments")
    if node.name == "all" and values[0].kind.missing:
        return py("not np.any({})", as_condition(cx, values[0], False), ndim=0)
    return py(f"np.{node.name}({{}})", as_condition(cx, values[0]), ndim=0)


@rule("ifelse")
def ifelse(cx: Translator, node: Node, test: Node, yes: Node, no: Node) -> Code:
    """For single values, ``ifelse(test, a, b)`` is ``a if test else b``."""
    if test.kind.single and not test.kind.missing:
        yes, no = (_first_of(branch) for branch in (yes, no))
        choice = call_of("if", test, yes, no, like=node)
        if not cx.is_discarded(node):
            return cx.value(choice)
        cx.write(choice, NOWHERE)
        return NOTHING
    if test.kind.row_or_column:
        test = as_node(flat(cx, test), test.kind)
    if test.kind.numeric and not (test.kind.whole and 0 <= test.kind.low <= test.kind.high <= 1):
        test = call_of("!=", test.named(""), constant(0), kind=test.kind)
    # R does not evaluate a branch that no entry takes, which matters if it draws numbers.
    if any(not branch.ran and may_draw(cx, branch) for branch in (yes, no)) and node.ran:
        raise Untranslatable("R never evaluates one branch of this ifelse, which draws numbers")
    return our_call(cx, call_of("ifelse", *(arg.named("") for arg in (test, yes, no)), like=node))


def _first_of(node: Node) -> Node:
    """For one test, R's ifelse takes only the first entry of a vector."""
    if not node.kind or node.kind.single or node.calls("<-", "=", "<<-", "{"):
        return node
    first = Kind(tuple(replace(one, length=1, dim=()) for one in node.kind.seen))
    return call_of("[", node.named(""), constant(1), kind=first)


@rule("%in%", "is.element")
def is_in(cx: Translator, node: Node, x: Node, table: Node) -> Code:
    """``x %in% v`` is ``np.isin(x, v)``, or ``x in v`` for one value."""
    if x.kind.missing and table.kind.missing:
        raise Untranslatable("R finds NA among values that hold NA, and NumPy does not")
    x, table = _comparable(cx, x, table), _comparable(cx, table, x)
    if x.kind.single:
        return py("{} in {}", scalar(cx, x), vector(cx, table), ndim=0)
    return py("np.isin({}, {})", cx.value(x), cx.value(table))
