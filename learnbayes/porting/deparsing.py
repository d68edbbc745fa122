"""R's text of a tree, as ``deparse`` gives it, for labels, column names and formulas."""

import json
import math
import re

from learnbayes.porting.r_tree import Node

_TIGHT = ("^", ":", "/", "$", "@", "%%", "%/%")
_SPACED = ("+", "-", "*", "<", ">", "<=", ">=", "==", "!=", "&", "&&", "|", "||", "~", "<-", "=")


def deparse(node: Node) -> str:
    """One line of R."""
    text = _bare(node)
    return f"({text})" if node.bracketed else text


def is_syntactic(name: str) -> bool:
    """Whether R takes a name without backticks."""
    return bool(re.fullmatch(r"(?:[^\W\d_]|\.(?!\d))[\w.]*", name))


def _bare(node: Node) -> str:
    if node.syntax == "constant":
        return _constant(node)
    if node.syntax != "call":
        return node.name if is_syntactic(node.name) or not node.name else f"`{node.name}`"
    name = node.name
    parts = [
        f"{arg.keyword} = {deparse(arg)}" if arg.keyword else deparse(arg) for arg in node.args
    ]
    if name in ("[", "[[") and parts:
        return f"{parts[0]}{name}{', '.join(parts[1:])}{']' * len(name)}"
    if name in ("-", "+", "!", "~") and len(parts) == 1:
        return name + parts[0]
    if name in _TIGHT and len(parts) == 2:
        return name.join(parts)
    if (name in _SPACED or name.startswith("%")) and len(parts) == 2:
        return f" {name} ".join(parts)
    if name == "{":
        return "{" + "; ".join(parts) + "}"
    if name == "if" and parts:
        return f"if ({parts[0]}) {' else '.join(parts[1:])}"
    if name == "function":
        return f"function({', '.join(arg.keyword for arg in node.args[:-1])}) {parts[-1]}"
    return f"{deparse(node.callee) if node.callee else name}({', '.join(parts)})"


def _constant(node: Node) -> str:
    value = node.value
    if value is None:
        return "NULL" if node.kind.null else "NA"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return f"{value:.15g}" if math.isfinite(value) else "NaN" if math.isnan(value) else "Inf"
