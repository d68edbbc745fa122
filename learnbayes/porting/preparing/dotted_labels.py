"""Find the tables whose labels may be spelt with underscores for their dots.

R's ``cbind(p.hat)`` labels its column "p.hat", which Python cannot write as a keyword. If the label
is only ever shown, the port has ``cbind(p_hat=p_hat)``. If any code may depend on it, the port must
keep it, as ``cbind(**{"p.hat": p_hat})``.
"""

from collections import defaultdict
from collections.abc import Sequence

from learnbayes.porting.python_code import is_identifier
from learnbayes.porting.r_tree import ASSIGNMENTS, SUBSCRIPTS, Node

_JOINS = ("cbind", "rbind", "data.frame", "cbind.data.frame")
_OPTIONS = {"row_names", "check_names", "check_rows", "deparse_level"}
# What these functions do never depends on a label. The first group may keep the labels in their
# value, and the second drop them.
_KEEP_LABELS = (
    *_JOINS, "{", "if", "+", "-", "*", "/", "^", "%*%", "print", "invisible", "round", "signif",
    "exp", "log", "sqrt", "abs", "t", "head", "tail", "summary", "as.matrix", "as.data.frame",
    "colMeans", "colSums", "rowMeans", "rowSums", "cor", "var", "cov", "apply", "sapply",
)  # fmt: skip
_DROP_LABELS = (
    "for", "while", "repeat", "nrow", "ncol", "dim", "length", "sum", "mean", "sd", "min", "max",
    "discint", "plot", "points", "lines", "matplot", "pairs", "rm",
)  # fmt: skip


def respelt(label: str) -> str:
    """A label with underscores for its dots, if that makes it a keyword that is free for use."""
    spelling = label.replace(".", "_")
    return spelling if is_identifier(spelling) and spelling not in _OPTIONS else label


def mark_respellable_labels(statements: Sequence[Node]) -> None:
    """Set ``may_respell_labels`` on each ``cbind`` or the like whose labels no code depends on."""
    nodes = [node for top in statements for node in top.walk()]
    parents = {child: node for node in nodes for child in node.children}
    mentions = defaultdict(list)
    for node in nodes:
        if node.is_name():
            mentions[node.name].append(node)
    own = {n.args[0].name for n in nodes if n.calls(*ASSIGNMENTS) and n.args[1].kind.function}
    own |= {arg.keyword for node in nodes if node.calls("function") for arg in node.args}

    def is_free(table: Node, labels: set[str]) -> bool:
        """Follow the table through each call and variable that may carry its labels."""
        spellings = set(map(respelt, labels))
        carriers, seen = [table], {table}
        while carriers:
            node = carriers.pop()
            parent = parents.get(node)
            if not spellings.isdisjoint(node.kind.names):  # two labels would become one
                return False
            if node.kind.list:  # the Python finds even x[[1]] by its label
                return False
            if parent is None:
                continue
            if parent.name in own or not _ignores_labels(parent, node, labels | spellings):
                return False
            is_discarded = parent.calls("{") and node is not parent.args[-1]
            following = [] if parent.calls(*_DROP_LABELS) or is_discarded else [parent]
            if parent.calls(*ASSIGNMENTS):
                following += mentions[parent.args[0].root.name]
            carriers += set(following) - seen
            seen.update(following)
        return len(spellings) == len(labels)

    for node in nodes:
        if node.calls(*_JOINS) and not _matches_columns(node):
            given = {arg.keyword or (arg.name if arg.is_name() else "") for arg in node.args}
            dotted = {label for label in given if respelt(label) != label}
            node.may_respell_labels = bool(dotted) and is_free(node, dotted)


def _matches_columns(node: Node) -> bool:
    """``rbind`` pairs the columns of data frames by their names."""
    return node.calls("rbind") and (node.kind.frame or not node.kind)


def _ignores_labels(call: Node, carrier: Node, labels: set[str]) -> bool:
    """Whether a call is known to do the same however these labels of an argument are spelt."""
    if call.calls(*ASSIGNMENTS):
        target = call.args[0]  # in d[2, 1] <- 0, the Python finds the column by its label
        is_column = carrier is target and target.calls("$") and target.args[0].is_name()
        return target.is_name() or is_column
    if call.calls("$"):  # which also takes the start of a name
        return not any(label.startswith(call.args[1].word) for label in labels)
    if call.calls(*SUBSCRIPTS):
        return all(
            which.syntax == "empty"
            or which.kind.numeric
            or which.kind.logical
            or (which.string is not None and which.string not in labels)
            for which in call.args[1:]
        )
    if call.calls("apply", "sapply"):
        function = call.argument("FUN") or call.args[-1]
        is_plain = len(call.args) == (3 if call.calls("apply") else 2)
        return is_plain and function.word in ("mean", "sd", "var", "sum", "median", "quantile")
    has_formula = any(arg.is_formula for arg in call.args)
    return (
        call.calls(*_KEEP_LABELS, *_DROP_LABELS) and not has_formula and not _matches_columns(call)
    )
