"""One form for the values of both languages, so that they can be set side by side."""

import keyword
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Labels: TypeAlias = list[str] | None


@dataclass(frozen=True)
class Atoms:
    """A vector, matrix or array: of floats, or else of objects that are text or None."""

    values: NDArray[Any]
    labels: tuple[Labels, ...] = ()  # for each axis
    kind: str = ""  # R's class or type; in Python, "logical" or blank
    na: NDArray[np.bool_] | None = None  # which of R's NaNs are NA
    error: NDArray[np.float64] | None = None  # how far each of R's numbers may be off by rounding


@dataclass(frozen=True)
class Parts:
    """A list, or the columns of a table."""

    values: list["Value"]
    names: Labels = None
    kind: str = ""


@dataclass(frozen=True)
class Opaque:
    """Something that cannot be read as data, such as a function or a plot."""

    kind: str


#: None is R's NULL and Python's None.
Value: TypeAlias = Atoms | Parts | Opaque | None


def python_name(r_name: str) -> str:
    """Python's spelling: ``post.mean`` is ``post_mean`` and ``lambda`` is ``lambda_``."""
    name = unicodedata.normalize("NFKC", r_name).replace(".", "_")
    return f"{name}_" if keyword.iskeyword(name) else name


def arrays_in(value: Value, name: str) -> Iterator[tuple[str, NDArray[Any]]]:
    """Each array of numbers inside a value, under R's name for it."""
    if isinstance(value, Atoms) and value.values.dtype == float:
        yield name, value.values
    elif isinstance(value, Parts):
        for i, part in enumerate(value.values):
            yield from arrays_in(part, name + subscript_for(value, i))


def entries_in(value: Value) -> int:
    """How many numbers and texts a value holds."""
    if isinstance(value, Parts):
        return sum(map(entries_in, value.values))
    return value.values.size if isinstance(value, Atoms) else 1


def described(value: Value) -> str:
    """What kind of value this is, in a few words."""
    if is_empty(value):
        return "nothing"
    if isinstance(value, Parts):
        names = f" ({short_list(value.names)})" if value.names else ""
        return f"{'a table' if is_table(value) else 'a list'} of {len(value.values)}{names}"
    if isinstance(value, Opaque):
        return f"an object of type {value.kind}"
    return "numbers" if isinstance(value, Atoms) and value.values.dtype == float else "text"


def short_list(names: list[str], most: int = 5) -> str:
    """The first few names, and how many more there are."""
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def is_table(value: Value) -> bool:
    """Whether a value is a data frame."""
    return isinstance(value, Parts) and value.kind == "data.frame"


def is_empty(value: Value) -> bool:
    """Whether a value is NULL, None or of length 0."""
    if isinstance(value, Atoms):
        return not value.values.size
    return value is None or (isinstance(value, Parts) and not value.values)


def subscript_for(parts: Parts, i: int) -> str:
    """R's subscript for a part of a list, such as ``$mode`` or ``[[2]]``."""
    return f"${parts.names[i]}" if parts.names and parts.names[i] else f"[[{i + 1}]]"


def common_spelling(name: str) -> str:
    """One spelling for ``fit$log.marg`` and ``fit.log_marg``."""
    return python_name(name.replace("$", ".")).removesuffix("_")
