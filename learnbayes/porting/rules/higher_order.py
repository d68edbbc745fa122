"""``apply``, ``sapply``, ``do.call`` and the other functions that take a function."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from learnbayes.porting.kinds import Kind, SeenValue, kind_of
from learnbayes.porting.python_code import (
    Code,
    Form,
    Untranslatable,
    call,
    lambda_of,
    py,
    starred,
    variable,
)
from learnbayes.porting.r_tree import Node, call_of, name_of
from learnbayes.porting.rules.learnbayes_calls import (
    our_arguments,
    our_call,
    our_name,
    possible_definitions,
)
from learnbayes.porting.rules.ranges import as_range
from learnbayes.porting.shapes import constant_flag, parts_of, vector
from learnbayes.porting.translator import RULES, Translator, as_node, rule
from learnbayes.rbase.vectors.applying import OUTER_OPERATORS

_OPERATORS = ("+", "-", "*", "/", "^", "%*%", "%%", "<", ">", "<=", ">=", "==", "!=", "&", "|")
_COUNT_FROM_ZERO = ("order", "which", "which.max", "which.min")  # ours count from 0
_VECTOR = kind_of("double", 2)


def r_function_value(
    cx: Translator,
    node: Node,
    kinds: Sequence[Kind] = (),
    extras: Sequence[Node] = (),
    gives: Kind | None = None,
) -> Code:
    """One of R's functions as a value, for arguments of these `kinds` and then the `extras`."""
    name = node.word
    if not kinds and our_name(name) and name not in _COUNT_FROM_ZERO:
        return py(our_name(name))
    if not our_name(name) and name not in RULES:
        raise Untranslatable(f"{name} is not assigned in the script, and has no counterpart here")
    kinds = kinds or [_VECTOR] * (2 if name in (*_OPERATORS, "pmax", "pmin") else 1)
    names = [cx.parameter_name(*choices) for choices in ("xvu", "ywz", "zst")[: len(kinds)]]
    args = [as_node(variable(one), kind) for one, kind in zip(names, kinds, strict=True)]
    applied = call_of(name, *args, *extras, kind=gives or Kind())
    applied.ran = False
    with cx.collecting() as needed:
        body = cx.value(applied)
    if needed:
        raise Untranslatable(f"{name} cannot be passed as a function here")
    return lambda_of(names, body)


def _names_r_function(cx: Translator, function: Node) -> bool:
    """Whether a function is given by the name of one of R's."""
    return bool(function.word) and cx.scope.function_home(function.word) is None


def function_value(cx: Translator, function: Node, *kinds: Kind) -> Code:
    """A function as a value, however it is given."""
    if _names_r_function(cx, function):
        return r_function_value(cx, function, kinds)
    return cx.value(name_of(function.word, kind_of("closure")) if function.string else function)


def _kind_of_items(kind: Kind, is_single: bool) -> Kind:
    """The kind of the entries, rows or parts of a value."""
    if kind.list:  # the first part shows what the others are, but not that they are single
        parts = [one.part for one in kind.seen if one.part]
        return Kind((*parts, *(replace(part, length=part.length + 1) for part in parts)))
    type = "character" if kind.text else "logical" if kind.logical else "double"
    return Kind((SeenValue(type, 1 if is_single and not kind.frame else 2, missing=kind.missing),))


@rule("apply", "sapply", "lapply", "tapply", "vapply", "outer")
def apply(cx: Translator, node: Node) -> Code:
    """These stay as they are. Positions come from a ``range``, and ``mean`` is ``np.mean``."""
    if node.name == "vapply":
        unnamed = [arg for arg in node.args if not arg.keyword]
        template = node.argument("FUN.VALUE") or unnamed[2 - bool(node.argument("FUN"))]
        node = call_of("sapply", *(arg for arg in node.args if arg is not template), like=node)
    found = our_arguments(node)
    values, function = found.named.get("X"), found.named.get("FUN")
    if (
        values is None
        or function is None
        or (node.name == "outer" and function.string in OUTER_OPERATORS)
    ):
        return our_call(cx, node)
    given: dict[Node, Code] = {}
    is_entrywise = node.calls("sapply", "lapply")
    if is_entrywise and (run := as_range(cx, values)):
        given[values] = run.range()
        _note_integer_parameter(cx, function)
    if not _names_r_function(cx, function):
        given[function] = function_value(cx, function)
        return our_call(cx, node, given)
    kinds = [_kind_of_items(values.kind, is_entrywise)] * (2 if node.name == "outer" else 1)
    if found.rest and our_name(function.word) and function.word not in RULES:
        matched_extras = our_arguments(call_of(function.word, name_of("x", Kind()), *found.rest))
        names = {arg: name for name, arg in matched_extras.named.items() if arg.keyword}
        args = [arg.named(names[arg]) if arg in names else arg for arg in node.args]
        given[function] = py(our_name(function.word))
        return our_call(cx, replace(node, args=args), given)
    given[function] = r_function_value(cx, function, kinds, found.rest)
    return our_call(
        cx, replace(node, args=[arg for arg in node.args if arg not in found.rest]), given
    )


def _note_integer_parameter(cx: Translator, function: Node) -> None:
    home = cx.scope.function_home(function.name) if function.is_name() else None
    is_only_use = home is None or len(home.reads[function.name]) == 1
    for definition in possible_definitions(cx, function) if is_only_use else []:
        if len(definition.args) == 2:
            key = ("parameter", definition.id, definition.args[0].keyword)
            cx.learn(key, Form(whole=True, ndim=0))
            cx.note("all calls", definition.id)


def _iterable(cx: Translator, values: Node) -> Code:
    """What ``map`` and its kin iterate over. A single value is repeated, as R recycles it."""
    if values.kind.list or values.kind.frame:
        return parts_of(cx, values)
    return py("repeat({})", cx.value(values)) if values.kind.single else vector(cx, values)


@rule("mapply", "Map")
def mapply(
    cx: Translator, node: Node, FUN: Node, *values: Node, SIMPLIFY: Node | None = None
) -> Code:
    """``mapply(f, x, y)`` is ``c(*map(f, x, y))``."""
    if all(value.kind.single for value in values) or any(v.keyword == "MoreArgs" for v in values):
        raise Untranslatable(f"{node.name} with these arguments has no counterpart here")
    if any(value.keyword for value in values):
        names = [value.keyword or cx.fresh_name("item") for value in values]
        args = [
            as_node(variable(n), _kind_of_items(v.kind, True), v.keyword)
            for n, v in zip(names, values, strict=True)
        ]
        applied = Node("call", FUN.word, args=args, callee=None if FUN.word else FUN, ran=False)
        function = Code(lambda_of(names, cx.value(applied)).tree)
    else:
        function = function_value(cx, FUN, *(_kind_of_items(value.kind, True) for value in values))
    results = call("map", [function, *(_iterable(cx, value) for value in values)])
    if node.kind.list or node.name == "Map" or not constant_flag(SIMPLIFY, True):
        if node.kind.named:
            first = cx.value(values[0])
            keys = first if values[0].kind.text or values[0].kind.list else py("names({})", first)
            return py("dict(zip({}, {}, strict=True))", keys, results)
        return py("list({})", results)
    return call(
        "cbind" if node.kind.ndim == 2 else "c", [starred(results)], ndim=node.kind.ndim or 1
    )


@rule("do.call")
def do_call(cx: Translator, node: Node, what: Node, args: Node) -> Code:
    """``do.call(rbind, parts)`` is ``rbind(*parts)``."""
    if args.calls("list") and what.word:
        return cx.value(call_of(what.word, *args.args, like=node))
    if _names_r_function(cx, what) and what.word in ("sum", "max", "min", "prod"):
        return py(f"np.{what.word}(unlist({{}}))", cx.value(args))
    is_ours = our_name(what.word) and what.word not in _COUNT_FROM_ZERO
    if _names_r_function(cx, what) and not is_ours:
        raise Untranslatable(f"do.call of {what.word} has no counterpart here")
    function = function_value(cx, what)
    if args.kind.named or args.kind.frame:
        return call(function, (), [(None, cx.value(args))])
    return call(function, [starred(cx.value(args))])


@rule("Reduce")
def reduce(
    cx: Translator,
    node: Node,
    f: Node,
    x: Node,
    init: Node | None = None,
    *,
    accumulate: Node | None = None,
) -> Code:
    """``Reduce`` is ``reduce`` or ``accumulate``, from Python's own library."""
    item = _kind_of_items(x.kind, True)
    function, values = function_value(cx, f, item, item), _iterable(cx, x)
    if not constant_flag(accumulate):
        return call("reduce", [function, values, *([cx.value(init)] if init else [])])
    steps = call("accumulate", [values, function], [("initial", cx.value(init))] if init else [])
    return py("list({})" if node.kind.list else "c(*{})", steps)


@rule("Filter")
def filter_(cx: Translator, node: Node, f: Node, x: Node) -> Code:
    """``Filter(f, x)`` is ``filter``."""
    if x.kind.named:
        raise Untranslatable("Filter of values with names has no counterpart here")
    kept = py(
        "filter({}, {})", function_value(cx, f, _kind_of_items(x.kind, True)), _iterable(cx, x)
    )
    return py("list({})" if x.kind.list else "c(*{})", kept)


@rule("Vectorize")
def vectorize(cx: Translator, node: Node, FUN: Node, vectorize_args: Node | None = None) -> Code:
    """``Vectorize(f)`` is ``np.vectorize``, told the type so that it makes no trial call."""
    function = function_value(cx, FUN)
    if vectorize_args is None:
        return py("np.vectorize({}, otypes=[float])", function)
    home = cx.scope.function_home(FUN.word)
    definition = home.values_of(FUN.word)[-1] if home and FUN.word else FUN
    wanted = {inner.string for inner in vectorize_args.walk()}
    if not definition.calls("function") or not wanted - {None}:
        raise Untranslatable("Vectorize with these arguments has no counterpart here")
    fixed = [
        (i, arg.keyword) for i, arg in enumerate(definition.args[:-1]) if arg.keyword not in wanted
    ]
    excluded = ast.List([py("{}", part).tree for pair in fixed for part in pair])
    return py("np.vectorize({}, otypes=[float], excluded={})", function, excluded)
