"""Mathematics in a plot's labels: ``expression`` and ``bquote``."""

from dataclasses import replace

from learnbayes.porting.deparsing import deparse
from learnbayes.porting.python_code import Code, Part, Untranslatable, call, is_identifier
from learnbayes.porting.r_tree import Node
from learnbayes.porting.translator import Translator, rule


@rule("expression")
def expression(cx: Translator, node: Node) -> Code:
    """``expression(beta[1])`` is ``expression("beta[1]")``, which is spelt out and never run."""
    return call("expression", map(deparse, node.args))


@rule("bquote", "substitute", "quote")
def filled_expression(cx: Translator, node: Node, expr: Node, env: Node | None = None) -> Code:
    """``bquote(mu == .(m))`` is ``expression("mu == value1", value1=m)``."""
    values: list[tuple[str | None, Part]] = []

    def without_values(part: Node) -> Node:
        if not part.calls("."):
            return replace(part, args=[without_values(arg) for arg in part.args])
        values.append((name := f"value{len(values) + 1}", cx.value(part.args[0])))
        return Node("name", name, keyword=part.keyword)

    if node.name != "bquote" and not env:  # a label, unless the code is kept or filled in
        is_filled = cx.scope.function and any(cx.scope.binds(part.name) for part in expr.walk())
        if not node.keyword.endswith(("lab", "main", "sub", "labels")) or (
            is_filled and node.name == "substitute"
        ):
            raise Untranslatable("code as a value has no counterpart here, but for a plot's label")
    elif node.name == "substitute" and env:
        if not env.calls("list") or not all(is_identifier(a.keyword) for a in env.args):
            raise Untranslatable("only a substitute with a list of values has a counterpart")
        values += [(arg.keyword, cx.value(arg)) for arg in env.args]
    return call("expression", [deparse(without_values(expr))], values)


@rule("as.expression")
def as_expression(cx: Translator, node: Node, x: Node) -> Code:
    """A label is text already."""
    return cx.value(x)
