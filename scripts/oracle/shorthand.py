"""Shorten the values that R's encoder writes, so that a record reads as one line."""

import json

import numpy as np


def shorten(node):
    """Called on each JSON object from the inside out, so a list's items are short already."""
    if "type" not in node:
        return node
    if node["type"] == "skipped":
        raise TypeError(f"a record cannot hold a value of class {node['class']}")
    if node["type"] == "NULL":
        return None
    values, shape = node["values"], node.get("dim", [])
    labels = node.get("dimnames", [None] * len(shape))
    names = labels[0] if len(shape) == 1 else node.get("names")

    if node["type"] == "list":
        return {"$list": values} if names is None else dict(zip(names, values, strict=True))
    if node["type"] == "data.frame":
        columns = (c.get("$series", c) if isinstance(c, dict) else c for c in values)
        rows = zip(*(c if isinstance(c, list) else [c] for c in columns), strict=True)
        return {"$frame": [list(row) for row in rows], "$columns": _numbers_if_all(names)}
    if node["type"] not in ("character", "factor"):
        values = ["NaN" if value is None else value for value in values]
    if len(shape) == 2:
        rows = np.array(values, object).reshape(shape, order="F").tolist() if values else []
        if labels[1] is None:
            return rows
        index = {"$index": _numbers_if_all(labels[0])} if labels[0] else {}
        return {"$frame": rows, "$columns": _numbers_if_all(labels[1]), **index}
    if names is not None:
        return {"$series": values, "$index": _numbers_if_all(names)}
    return values[0] if len(values) == 1 else values


def _numbers_if_all(labels):
    try:
        return [json.loads(f"{float(label):.15g}") for label in labels]
    except (TypeError, ValueError):
        return labels
