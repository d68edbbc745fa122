"""Rewrite R's several ways of saying one thing as one, and find kinds where R never came."""

import math
from dataclasses import replace

from learnbayes.porting.kinds import Kind, Sample, kind_of
from learnbayes.porting.r_tree import (
    ASSIGNMENTS,
    Node,
    call_of,
    constant,
    name_of,
    sets_knitr_options,
)
from learnbayes.porting.scopes import Scope

# The functions that evaluate an argument again and again: its place, and the names that it gets.
_DEFERRED = {"replicate": (1, ()), "curve": (0, ("x",))}
_TRANSPARENT = ("suppressWarnings", "suppressMessages", "suppressPackageStartupMessages", "force")
_CONTROL = (*ASSIGNMENTS, "{", "if", "for", "while", "repeat", "break", "next", "return")
_ARITHMETIC = ("+", "-", "*", "/", "^", "%%", "%/%", "exp", "log", "sqrt", "abs", "round", "floor")
_TESTS = ("<", ">", "<=", ">=", "==", "!=", "&", "|", "!", "&&", "||", "is.na", "%in%")
_ONE_NUMBER = ("sum", "prod", "mean", "sd", "min", "max", "median", "length", "nrow", "ncol")


def simplified(node: Node) -> Node:
    """The same R in fewer forms. The node is changed in place, or another takes its place."""
    node.args = [simplified(arg) for arg in node.args]
    if node.callee:
        node.callee = simplified(node.callee)
    first = node.args[0] if node.args else node
    if node.calls(*ASSIGNMENTS) and first.string:
        node.args[0] = replace(first, form="name", name=first.string, value=None)
    elif node.calls("assign") and first.string and len(node.args) == 2:
        node.name, node.args = "<-", [name_of(first.string, Kind()), node.args[1].named("")]
    elif node.calls("::") and len(node.args) == 2:
        node.form, node.name, node.args = "name", node.args[1].word, []
    elif node.calls(*_TRANSPARENT) and len(node.args) == 1:
        return replace(first, keyword=node.keyword, lines=node.lines, error=node.error)
    elif sets_knitr_options(node):
        node.callee, node.name = None, "options"
    elif node.calls("local") and len(node.args) == 1:
        _defer(node, 0, ())
        node.callee, node.name, node.args = node.args[0], "", []
    elif node.calls(*_DEFERRED):
        _defer(node, *_DEFERRED[node.name])
    return node


def _defer(node: Node, place: int, parameters: tuple[str, ...]) -> None:
    """Make a function of the expression in ``replicate(9, f())`` or ``curve(g(x))``."""
    unnamed = [arg for arg in node.args if not arg.keyword]
    place -= bool(place and node.argument("n"))
    body = node.argument("expr") or (unnamed[place] if place < len(unnamed) else None)
    if body and not (parameters and body.is_name() and not body.is_name("x")):
        empty = [Node("empty", keyword=name) for name in parameters]
        function = call_of("function", *empty, body.named(""), like=body, kind=kind_of("closure"))
        function.bracketed, function.is_deferred = False, True
        function.id = -body.id  # each scope needs a number of its own
        node.args[node.args.index(body)] = function


def infer_kinds(node: Node, known: dict[str, Kind]) -> None:
    """Give a kind to each node that R never came to, where the nodes around it settle one.

    `known` holds what each variable was when last seen.
    """
    if node.calls("function"):
        node.kind = kind_of("closure")
        known = _seen_in(node, known)
    if node.calls("for"):
        values = node.args[1]
        infer_kinds(values, known)
        known[node.args[0].name] = _one_of(values.kind) if not values.kind.list else Kind()
        infer_kinds(node.args[2], known)
    else:
        for child in reversed(node.children) if node.calls(*ASSIGNMENTS) else node.children:
            infer_kinds(child, known)
    if node.is_name():
        node.ran = bool(node.kind)
        node.kind = known[node.name] = node.kind or known.get(node.name, Kind())
    elif node.form == "call" and not node.kind:
        node.ran = node.calls(*_CONTROL) and any(n.ran and n.form != "constant" for n in node.args)
        node.kind = _inferred(node)
    if node.calls(*ASSIGNMENTS) and node.args[0].is_name():
        known[node.args[0].name] = node.kind


def never_ran(node: Node) -> bool:
    """Whether R evaluated none of the names and calls in a body or a branch, if it has any."""
    watched = [n for n in node.walk() if n.form in ("name", "call") and not n.calls(*_CONTROL)]
    targets = {n.args[0] for n in node.walk() if n.calls(*ASSIGNMENTS)}
    return not any(n.ran for n in watched) and not targets.issuperset(watched)


def _seen_in(function: Node, outer: dict[str, Kind]) -> dict[str, Kind]:
    """What is known at the start of a function, of the variables that it names."""
    parameters = {arg.keyword for arg in function.args}
    known: dict[str, Kind] = {}
    for node in function.walk():
        if node.is_name() and not known.get(node.name):
            is_free = node.name not in parameters
            known[node.name] = node.kind or (outer.get(node.name, Kind()) if is_free else Kind())
    return known


def _one_of(kind: Kind) -> Kind:
    if kind.text or kind.logical:
        return kind_of("character" if kind.text else "logical")
    return kind_of(whole=kind.whole) if kind.numeric else Kind()


def _inferred(node: Node) -> Kind:
    kinds = [arg.kind for arg in node.args]
    are_single = all(kind.single for kind in kinds)
    if node.calls(*ASSIGNMENTS, "{", "return") and kinds:
        return kinds[-1]
    if node.calls("if"):
        return kinds[1] | kinds[-1]
    if node.calls(*_ONE_NUMBER):
        return kind_of()
    if node.calls(*_TESTS):
        return kind_of("logical", 1 if are_single or node.calls("&&", "||") else 2)
    if node.calls(*_ARITHMETIC) and kinds and all(kinds):
        widest = max(kinds, key=lambda kind: kind.ndim).samples[-1]
        return kind_of("double", widest.length, dim=widest.dim)
    if node.calls(":"):
        is_whole = kinds[0].whole or not kinds[0]
        falls = (node.args[0].number or 0) > (node.args[1].number or float("inf"))
        return kind_of("integer", 2, whole=is_whole, falls=falls)
    if node.calls("[", "[[") and all(kind.single and not kind.logical for kind in kinds[1:]):
        is_dropping = any(arg.calls("-") and len(arg.args) == 1 for arg in node.args[1:])
        return Kind() if is_dropping else _one_of(kinds[0])
    if node.calls("paste", "paste0", "sprintf"):
        return kind_of("character", 1 if are_single else 2)
    return constant(None).kind if node.calls("for", "while", "repeat") else Kind()


def read_frames_as_matrices(scope: Scope) -> None:
    """Treat a parameter as a matrix if it gets tables of numbers, and reads them as ``d[i, j]``.

    Then it takes a matrix too, as in R, and a log posterior does not wait for pandas at each call.
    """
    body = scope.function.walk() if scope.function else ()
    cells = {n.args[0] for n in body if n.calls("[") and len(n.args) == 3 and n.kind.numeric}
    for name in scope.parameters:
        reads = scope.reads.get(name, [])
        types = {type for read in reads for s in read.kind.samples for type in s.column_types}
        if (
            types
            and types <= {"double", "integer"}
            and cells.issuperset(reads)
            and not scope.bindings.get(name)
        ):
            scope.matrices.add(name)
            for read in reads:
                read.kind = Kind(tuple(_as_matrix(sample) for sample in read.kind.samples))


def _as_matrix(frame: Sample) -> Sample:
    return replace(frame, type="double", length=math.prod(frame.dim), classes=(), column_types=())
