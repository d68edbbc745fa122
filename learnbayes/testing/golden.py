"""Read and write golden files: what an R script left, as JSON."""

import json
import os
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from learnbayes.testing.values import Atoms, Labels, Opaque, Parts, Value

FORMAT = 1
PathLike: TypeAlias = str | os.PathLike[str]
#: The next two uniforms, which tell where a stream stands.
Position: TypeAlias = tuple[float, ...]


@dataclass(frozen=True)
class Variable:
    """A value, and how the R script used it."""

    value: Value
    counter: bool = False  # of a for loop
    index: bool = False  # a subscript, a result of which or the like, or stepped by a while loop
    approximate: bool = False  # built on laplace or the like
    product: bool = False  # of densities or powers, and so tiny without being rounding noise


@dataclass(frozen=True)
class Step:
    """A statement that moved R's stream. Before a seed is set there is no position."""

    line: int
    variables: list[str]
    position: Position | None


@dataclass(frozen=True)
class Golden:
    """The contents of a golden file."""

    variables: dict[str, Variable]
    steps: list[Step]
    generators: list[str]


def read_golden(path: PathLike) -> Golden:
    """Read a golden file, or say what is wrong with it."""
    again = "make one with: learnbayes capture SCRIPT.R"
    try:
        document = json.loads(Path(path).read_text(encoding="utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} is cut off or is not JSON ({error}); {again}") from None
    version = document.get("format") if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise ValueError(f'{path} is JSON, but not a golden file: it has no "format": 1; {again}')
    if version > FORMAT:
        raise ValueError(
            f"{path} has format {version}, which is newer than this release reads ({FORMAT}); "
            "upgrade learnbayes from its repository, or capture the script again"
        )
    try:
        return from_document(document)
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        RecursionError,
        TypeError,
        ValueError,
    ) as error:
        raise ValueError(f"{path} is damaged or not a golden file ({error!r}); {again}") from None


def from_document(document: dict[str, Any]) -> Golden:
    """Decode the JSON of a golden file."""
    uses = ("counter", "index", "approximate", "product")
    variables = {
        name: Variable(_decode(entry["value"]), *(entry.get(use) is True for use in uses))
        for name, entry in document["variables"].items()
    }
    steps = [
        Step(
            int(step["line"]),
            [str(name) for name in step["variables"]],
            tuple(map(float, step["next"] or ())) or None,
        )
        for step in document["stream"]["steps"]
    ]
    return Golden(variables, steps, [str(kind) for kind in document["stream"]["kind"]])


def _decode(node: dict[str, Any]) -> Value:
    kind = str(node.get("class", [node["type"]])[0])
    if node["type"] == "NULL":
        return None
    if node["type"] == "skipped":
        return Opaque(kind)
    items = node["values"]
    if not isinstance(items, list) or list in map(type, items):
        raise TypeError("values is not a flat list")
    if node["type"] in ("list", "data.frame"):
        return Parts([_decode(item) for item in items], _names(node.get("names"), len(items)), kind)

    shape = node.get("dim", [len(items)])
    names = node.get("dimnames", [node.get("names")] + [None] * (len(shape) - 1))
    labels = tuple(_names(*axis) for axis in zip(names, shape, strict=True))
    values = np.array(items, object).reshape(shape, order="F")
    if node["type"] in ("character", "factor"):
        if not all(item is None or isinstance(item, str) for item in items):
            raise TypeError("text holds something else")
        return Atoms(values, labels, kind)
    if node["type"] not in ("double", "integer", "logical"):
        raise ValueError(f"unknown type {node['type']}")
    return Atoms(values.astype(float), labels, kind, values == np.array(None))


def _names(names: list[object] | None, count: int) -> Labels:
    if names is not None and len(names) != count:
        raise ValueError(f"{len(names)} names for {count} values")
    return None if names is None else ["NA" if name is None else str(name) for name in names]


def write_golden(document: dict[str, Any], path: Path) -> None:
    """Replace the file in one step, so that a failure leaves an earlier one whole."""
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.writelines(_layout(document, "\n"))
            file.write("\n")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _layout(node: object, newline: str) -> Iterator[str]:
    """JSON that diffs well: a field a line, and a value a line in all but the shortest lists."""
    inner = newline + " "
    if node and isinstance(node, dict):
        for i, (key, item) in enumerate(node.items()):
            yield f"{',' if i else '{'}{inner}{json.dumps(key, ensure_ascii=False)}: "
            yield from _layout(item, inner)
        yield newline + "}"
    elif node and isinstance(node, list) and isinstance(node[0], dict):
        for i, item in enumerate(node):
            yield ("," if i else "[") + inner
            yield from _layout(item, inner)
        yield newline + "]"
    elif isinstance(node, list) and len(node) > 4:
        lines = json.dumps(node, ensure_ascii=False, separators=("," + inner, ": "))
        yield from ("[", inner, lines[1:-1], newline, "]")
    else:
        yield json.dumps(node, ensure_ascii=False)
