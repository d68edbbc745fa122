"""``apply``, ``sapply``, ``do.call`` and the other functions that take a function."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from learnbayes.porting.kinds import Kind, Sample, kind_of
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
from learnbayes.porting.rules.our_functions import definitions_given, matched, our_name, ours
from learnbayes.porting.rules.ranges import run_of
from learnbayes.porting.shapes import flag, vector
from learnbayes.porting.translator import RULES, Translator, ready, rule

_OPERATORS = ("+", "-", "*", "/", "^", "%*%", "%%", "<", ">", "<=", ">=", "==", "!=", "&", "|")
FROM_ZERO = ("order", "which", "which.max", "which.min")  # ours count from 0
_VECTOR = kind_of("double", 2)


def function_named(
    cx: Translator,
    node: Node,
    kinds: Sequence[Kind] = (),
    extras: Sequence[Node] = (),
    gives: Kind | None = None,
) -> Code:
    """One of R's functions as a value, for arguments of these `kinds` and then the `extras`."""
    name = node.word
    if not kinds and our_name(name) and name not in FROM_ZERO:
        return py(our_name(name))
    if not our_name(name) and name not in RULES:
        raise Untranslatable(f"{name} is not assigned in the script, and has no counterpart here")
    kinds = kinds or [_VECTOR] * (2 if name in (*_OPERATORS, "pmax", "pmin") else 1)
    names = [cx.unused_name(*choices) for choices in ("xvu", "ywz", "zst")[: len(kinds)]]
    args = [ready(variable(one), kind) for one, kind in zip(names, kinds, strict=True)]
    applied = call_of(name, *args, *extras, kind=gives or Kind())
    applied.ran = False
    with cx.captured() as needed:
        body = cx.value(applied)
    if needed:
        raise Untranslatable(f"{name} cannot be passed as a function here")
    return lambda_of(names, body)


def _is_rs(cx: Translator, function: Node) -> bool:
    """Whether a function is given by the name of one of R's."""
    return bool(function.word) and cx.scope.function_home(function.word) is None


def function_of(cx: Translator, function: Node, *kinds: Kind) -> Code:
    """A function as a value, however it is given."""
    if _is_rs(cx, function):
        return function_named(cx, function, kinds)
    return cx.value(name_of(function.word, kind_of("closure")) if function.string else function)


def _item(kind: Kind, is_single: bool) -> Kind:
    """The kind of the entries, rows or parts of a value."""
    if kind.list:  # the first part shows what the others are, but not that they are single
        parts = [sample.part for sample in kind.samples if sample.part]
        return Kind((*parts, *(replace(part, length=part.length + 1) for part in parts)))
    type = "character" if kind.text else "logical" if kind.logical else "double"
    return Kind((Sample(type, 1 if is_single and not kind.frame else 2, missing=kind.missing),))


@rule("apply", "sapply", "lapply", "tapply", "vapply", "outer")
def apply(cx: Translator, node: Node) -> Code:
    """These stay as they are. Positions come from a ``range``, and ``mean`` is ``np.mean``."""
    if node.name == "vapply":
        unnamed = [arg for arg in node.args if not arg.keyword]
        template = node.argument("FUN.VALUE") or unnamed[2 - bool(node.argument("FUN"))]
        node = call_of("sapply", *(arg for arg in node.args if arg is not template), like=node)
    found = matched(node)
    values, function = found.named.get("X"), found.named.get("FUN")
    if (
        values is None
        or function is None
        or (node.name == "outer" and function.string in _OPERATORS)
    ):
        return ours(cx, node)
    given: dict[Node, Code] = {}
    is_entrywise = node.calls("sapply", "lapply")
    if is_entrywise and (run := run_of(cx, values)):
        given[values] = run.range()
        _note_integer_parameter(cx, function)
    if not _is_rs(cx, function):
        given[function] = function_of(cx, function)
        return ours(cx, node, given)
    kinds = [_item(values.kind, is_entrywise)] * (2 if node.name == "outer" else 1)
    if found.rest and our_name(function.word) and function.word not in RULES:
        matched_extras = matched(call_of(function.word, name_of("x", Kind()), *found.rest))
        names = {arg: name for name, arg in matched_extras.named.items() if arg.keyword}
        args = [arg.named(names[arg]) if arg in names else arg for arg in node.args]
        given[function] = py(our_name(function.word))
        return ours(cx, replace(node, args=args), given)
    given[function] = function_named(cx, function, kinds, found.rest)
    return ours(cx, replace(node, args=[arg for arg in node.args if arg not in found.rest]), given)


def _note_integer_parameter(cx: Translator, function: Node) -> None:
    home = cx.scope.function_home(function.name) if function.is_name() else None
    is_only_use = home is None or len(home.reads[function.name]) == 1
    for definition in definitions_given(cx, function) if is_only_use else []:
        if len(definition.args) == 2:
            key = ("parameter", definition.id, definition.args[0].keyword)
            cx.learn(key, Form(whole=True, ndim=0))
            cx.learn(("all calls", definition.id), Form())


def _each(cx: Translator, values: Node) -> Code:
    if values.kind.list:
        return py("{}.values()" if values.kind.named else "{}", cx.value(values))
    if values.kind.frame:
        return py("lapply({}, c).values()", cx.value(values))
    return py("repeat({})", cx.value(values)) if values.kind.single else vector(cx, values)


@rule("mapply", "Map")
def mapply(
    cx: Translator, node: Node, FUN: Node, *values: Node, SIMPLIFY: Node | None = None
) -> Code:
    """``mapply(f, x, y)`` is ``c(*map(f, x, y))``."""
    if all(value.kind.single for value in values) or any(v.keyword == "MoreArgs" for v in values):
        raise Untranslatable(f"{node.name} with these arguments has no counterpart here")
    if any(value.keyword for value in values):
        names = [value.keyword or cx.fresh("item") for value in values]
        args = [
            ready(variable(n), _item(v.kind, True), v.keyword)
            for n, v in zip(names, values, strict=True)
        ]
        applied = Node("call", FUN.word, args=args, callee=None if FUN.word else FUN, ran=False)
        function = Code(lambda_of(names, cx.value(applied)).tree)
    else:
        function = function_of(cx, FUN, *(_item(value.kind, True) for value in values))
    results = call("map", [function, *(_each(cx, value) for value in values)])
    if node.kind.list or node.name == "Map" or not flag(SIMPLIFY, True):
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
    if _is_rs(cx, what) and what.word in ("sum", "max", "min", "prod"):
        return py(f"np.{what.word}(unlist({{}}))", cx.value(args))
    is_ours = our_name(what.word) and what.word not in FROM_ZERO
    if _is_rs(cx, what) and not is_ours:
        raise Untranslatable(f"do.call of {what.word} has no counterpart here")
    function = function_of(cx, what)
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
    item = _item(x.kind, True)
    function, values = function_of(cx, f, item, item), _each(cx, x)
    if not flag(accumulate):
        return call("reduce", [function, values, *([cx.value(init)] if init else [])])
    steps = call("accumulate", [values, function], [("initial", cx.value(init))] if init else [])
    return py("list({})" if node.kind.list else "c(*{})", steps)


@rule("Filter")
def filter_(cx: Translator, node: Node, f: Node, x: Node) -> Code:
    """``Filter(f, x)`` is ``filter``."""
    if x.kind.named:
        raise Untranslatable("Filter of values with names has no counterpart here")
    kept = py("filter({}, {})", function_of(cx, f, _item(x.kind, True)), _each(cx, x))
    return py("list({})" if x.kind.list else "c(*{})", kept)


@rule("Vectorize")
def vectorize(cx: Translator, node: Node, FUN: Node, vectorize_args: Node | None = None) -> Code:
    """``Vectorize(f)`` is ``np.vectorize``, told the type so that it makes no trial call."""
    function = function_of(cx, FUN)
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
