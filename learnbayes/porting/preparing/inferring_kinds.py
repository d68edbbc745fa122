"""Work out the kinds of values in code that R never ran, from the code around it."""

from learnbayes.porting.kinds import Kind, kind_of
from learnbayes.porting.r_tree import ASSIGNMENTS, Node, constant

_CONTROL = (*ASSIGNMENTS, "{", "if", "for", "while", "repeat", "break", "next", "return")
_ARITHMETIC = ("+", "-", "*", "/", "^", "%%", "%/%", "exp", "log", "sqrt", "abs", "round", "floor")
_TESTS = ("<", ">", "<=", ">=", "==", "!=", "&", "|", "!", "&&", "||", "is.na", "%in%")
_ONE_NUMBER = ("sum", "prod", "mean", "sd", "min", "max", "median", "length", "nrow", "ncol")


def infer_kinds(node: Node, known: dict[str, Kind]) -> None:
    """Give a kind to each node that R never came to, where the nodes around it settle one.

    `known` holds what each variable was when last seen.
    """
    if node.calls("function"):
        node.kind = kind_of("closure")
        known = _kinds_at_start(node, known)
    if node.calls("for"):
        values = node.args[1]
        infer_kinds(values, known)
        known[node.args[0].name] = _kind_of_entry(values.kind) if not values.kind.list else Kind()
        infer_kinds(node.args[2], known)
    else:
        for child in reversed(node.children) if node.calls(*ASSIGNMENTS) else node.children:
            infer_kinds(child, known)
    if node.is_name():
        node.ran = bool(node.kind)
        node.kind = known[node.name] = node.kind or known.get(node.name, Kind())
    elif node.syntax == "call" and not node.kind:
        node.ran = node.calls(*_CONTROL) and any(
            n.ran and n.syntax != "constant" for n in node.args
        )
        node.kind = _inferred(node)
    if node.calls(*ASSIGNMENTS) and node.args[0].is_name():
        known[node.args[0].name] = node.kind


def never_ran(node: Node) -> bool:
    """Whether R evaluated none of the names and calls in a body or a branch, if it has any."""
    watched = [n for n in node.walk() if n.syntax in ("name", "call") and not n.calls(*_CONTROL)]
    targets = {n.args[0] for n in node.walk() if n.calls(*ASSIGNMENTS)}
    return not any(n.ran for n in watched) and not targets.issuperset(watched)


def _kinds_at_start(function: Node, outer: dict[str, Kind]) -> dict[str, Kind]:
    """What is known at the start of a function, of the variables that it names."""
    parameters = {arg.keyword for arg in function.args}
    known: dict[str, Kind] = {}
    for node in function.walk():
        if node.is_name() and not known.get(node.name):
            is_free = node.name not in parameters
            known[node.name] = node.kind or (outer.get(node.name, Kind()) if is_free else Kind())
    return known


def _kind_of_entry(kind: Kind) -> Kind:
    if kind.text or kind.logical:
        return kind_of("character" if kind.text else "logical")
    return kind_of(whole=kind.whole) if kind.numeric else Kind()


def _inferred(node: Node) -> Kind:
    """The kind of a call, from its function and the kinds of its arguments. It may be unknown."""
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
        widest = max(kinds, key=lambda kind: kind.ndim).seen[-1]
        return kind_of("double", widest.length, dim=widest.dim)
    if node.calls(":"):
        is_whole = kinds[0].whole or not kinds[0]
        descends = (node.args[0].number or 0) > (node.args[1].number or float("inf"))
        return kind_of("integer", 2, whole=is_whole, descends=descends)
    if node.calls("[", "[[") and all(kind.single and not kind.logical for kind in kinds[1:]):
        is_dropping = any(arg.calls("-") and len(arg.args) == 1 for arg in node.args[1:])
        return Kind() if is_dropping else _kind_of_entry(kinds[0])
    if node.calls("paste", "paste0", "sprintf"):
        return kind_of("character", 1 if are_single else 2)
    return constant(None).kind if node.calls("for", "while", "repeat") else Kind()
