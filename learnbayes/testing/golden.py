"""Read and write golden files: what an R script showed and left, as JSON."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from learnbayes._core.types import Array
from learnbayes.testing.files import PathLike, write_whole
from learnbayes.testing.values import Atoms, Labels, Opaque, Parts, Value

FORMAT = 2
#: Among the numbers of a bar plot, "bar: north" names the bars that have the label "north".
BAR_LABEL = "bar: "
# Among the numbers of any plot, "error: y" is how far rounding may have moved those of y.
_ERROR_OF = "error: "
_in_one_line = json.JSONEncoder(ensure_ascii=False).encode
#: The next two uniforms, which tell where a stream stands.
Position: TypeAlias = tuple[float, ...]

# These functions stop at a tolerance or use finite differences. A value that is computed from
# their results has fewer reliable digits.
_APPROXIMATE = frozenset(
    {"laplace", "optim", "optimHess", "optimize", "optimise", "nlm", "uniroot", "integrate", "glm"}
)


@dataclass(frozen=True)
class Variable:
    """A value, and how the R script used it."""

    value: Value
    counter: bool = False  # of a for loop
    index: bool = False  # a subscript, a result of which or the like, or stepped by a while loop
    approximate: bool = False  # built on laplace or the like
    line: int | None = None  # where it was last assigned
    origins: frozenset[str] = frozenset()  # functions behind it that affect the comparison
    #: Format 1 does not record rounding errors. There, any tiny value but a product may be one.
    may_be_noise: bool = False


@dataclass(frozen=True, eq=False)
class Site:
    """A place in the R script that prints or plots."""

    lines: range
    statement: int  # the line on which its top-level statement starts
    code: str
    in_loop: bool
    wording: list[str]  # the strings that are written in the call
    decimals: list[int]  # the call may round to so many decimals,
    digits: list[int]  # or to so many significant digits
    origins: frozenset[str]

    @property
    def approximate(self) -> bool:
        """Whether the statement is built on laplace or the like."""
        return bool(self.origins & _APPROXIMATE)


@dataclass(frozen=True, slots=True)
class Printed:
    """A value or a piece of text that R printed."""

    site: Site
    content: Value | str
    is_report: bool = False  # text whose words and digits R chose, and not the script
    error: float = 0  # how far a number in the text may be off by cancellation


@dataclass(frozen=True)
class Plot:
    """The numbers that R gave to a plotting function."""

    site: Site
    kind: str
    numbers: dict[str, Array]
    errors: dict[str, float] = field(default_factory=dict)  # by rounding, for some of the numbers


@dataclass(frozen=True)
class Phrases:
    """The strings in the R script, by the part that they play: see record_r/syntax.R."""

    wording: list[str] = field(default_factory=list)
    branches: list[str] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)
    #: For each branch and choice, the first top-level statement that has it.
    lines: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Step:
    """A statement that moved R's stream. In format 1 there is no position before a seed is set."""

    line: int
    variables: list[str]
    position: Position | None


@dataclass(frozen=True)
class Golden:
    """The contents of a golden file. Format 1 has only the first four fields."""

    format: int
    variables: dict[str, Variable]
    steps: list[Step]
    generators: list[str]  # R's RNGkind()
    unseeded: bool = False  # the script drew before any seed of its own, so from set.seed(1)
    printed: list[Printed] = field(default_factory=list)
    plots: list[Plot] = field(default_factory=list)
    phrases: Phrases = field(default_factory=Phrases)
    script: str = ""  # the name of the file that made it
    checksum: str = ""


def read_golden(path: PathLike) -> Golden:
    """Read a golden file, or say what is wrong with it."""
    again = "make one with: learnbayes capture SCRIPT.R"
    try:
        document = json.loads(Path(path).read_text(encoding="utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} is cut off or is not JSON ({error}); {again}") from None
    version = document.get("format") if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise ValueError(f'{path} is JSON, but not a golden file: it has no "format"; {again}')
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
    version, stream = document["format"], document["stream"]
    variables = {name: _variable(entry, version) for name, entry in document["variables"].items()}
    steps = [
        Step(
            int(step["line"]),
            _texts(step["variables"]),
            tuple(map(float, step["next"] or ())) or None,
        )
        for step in stream["steps"]
    ]
    if version == 1:
        return Golden(version, variables, steps, _texts(stream["kind"]))

    sites = [_site(entry) for entry in document["sites"]]
    printed = [
        Printed(
            sites[entry["site"]],
            str(entry["text"]) if "text" in entry else _decode(entry["value"]),
            entry.get("report") is True,
            float(entry.get("error", 0)),
        )
        for entry in document["printed"]
    ]
    plots = [_plot(entry, sites[entry["site"]]) for entry in document["plots"]]
    wording, branches, choices = (
        document["phrases"][role] for role in ("wording", "branches", "choices")
    )
    lines = {str(text): int(line) for text, line in (choices | branches).items()}
    phrases = Phrases(_texts(wording), _texts(list(branches)), _texts(list(choices)), lines)
    return Golden(
        version,
        variables,
        steps,
        _texts(stream["kind"]),
        stream["unseeded"] is True,
        printed,
        plots,
        phrases,
        str(document["script"]["name"]),
        str(document["script"]["sha256"]),
    )


def _variable(entry: dict[str, Any], version: int) -> Variable:
    origins = frozenset(_texts(entry.get("origins", [])))
    return Variable(
        _decode(entry["value"]),
        counter=entry.get("counter") is True,
        index=entry.get("index") is True,
        approximate=entry.get("approximate") is True or bool(origins & _APPROXIMATE),
        line=int(entry["line"]) if "line" in entry else None,
        origins=origins,
        may_be_noise=version == 1 and entry.get("product") is not True,
    )


def _plot(entry: dict[str, Any], site: Site) -> Plot:
    numbers, errors = {}, {}
    for name, values in entry["numbers"].items():
        if name.startswith(_ERROR_OF):
            errors[name.removeprefix(_ERROR_OF)] = float(values[0])
        else:
            numbers[name] = np.array(values, object).astype(float)
    return Plot(site, str(entry["kind"]), numbers, errors)


def _site(entry: dict[str, Any]) -> Site:
    first, last = entry["lines"]
    return Site(
        range(first, last + 1),
        int(entry["statement"]),
        str(entry["code"]),
        entry.get("in_loop") is True,
        _texts(entry.get("wording", [])),
        [int(k) for k in entry.get("decimals", [])],
        [int(k) for k in entry.get("digits", [])],
        frozenset(_texts(entry.get("origins", []))),
    )


def _texts(items: list[object]) -> list[str]:
    return [str(item) for item in items]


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
    error = np.array(node["error"], float).reshape(shape, order="F") if "error" in node else None
    if node["type"] in ("character", "factor"):
        if not all(item is None or isinstance(item, str) for item in items):
            raise TypeError("text holds something else")
        return Atoms(values, labels, kind, error=error)
    if node["type"] not in ("double", "integer", "logical"):
        raise ValueError(f"unknown type {node['type']}")
    na = np.equal(values, np.array(None)) if None in items else None
    kind = "logical" if node["type"] == "logical" else kind
    return Atoms(values.astype(float), labels, kind, na, error)


def _names(names: list[object] | None, count: int) -> Labels:
    if names is not None and len(names) != count:
        raise ValueError(f"{len(names)} names for {count} values")
    return None if names is None else ["NA" if name is None else str(name) for name in names]


def write_golden(document: dict[str, Any], path: Path) -> None:
    """Write the JSON of a golden file."""
    write_whole(path, chain(_layout(document, "\n"), ["\n"]))


def _layout(node: object, newline: str) -> Iterator[str]:
    """JSON that is easy to diff: a line for each field, and for each value of a longer list."""
    inner = newline + " "
    if (
        isinstance(node, dict)
        and type(node.get("site")) is int
        and len(line := _in_one_line(node)) < 200
    ):
        yield line  # a loop may print very many of these
    elif node and isinstance(node, dict):
        for i, (key, item) in enumerate(node.items()):
            yield f"{',' if i else '{'}{inner}{_in_one_line(key)}: "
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
        yield _in_one_line(node)
