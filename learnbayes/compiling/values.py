"""What the translator knows of each value: its Python type, and its source text in the kernel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from learnbayes.compiling.overloading import Unsupported as Unsupported

# A tag stands for the type of a number. Or-ing two tags gives the type of their sum.
BOOL, INT, FLOAT, NUMPY = 0, 1, 3, 4
TAGS: dict[type, int] = {bool: 0, int: 1, float: 3, np.bool_: 4, np.int64: 5, np.float64: 7}
TYPES = {tag: kind for kind, tag in TAGS.items()}
DTYPES = {BOOL: "np.bool_", INT: "np.int64", FLOAT: "np.float64"}

#: Up to here, a whole number is exact both as an int64 and as a float. Beyond, Python takes over.
LARGEST_INTEGER = 2**53 - 1

#: Among an array's owners: it cannot be written to; NumPy may give a view or may give a copy.
READ_ONLY, VIEW_OR_COPY = "read-only", "view or copy"
#: As the names of an axis or the index of a Series: there are some, but we do not know which.
UNKNOWN = "unknown"


class Restart(Exception):
    """The translation assumed something that turned out wrong, and starts again knowing better."""


@dataclass
class Lessons:
    """What earlier attempts at a translation have shown."""

    #: Whether arrays may be lazy.
    fuses: bool = True
    #: The types that the loop stores in each list.
    list_tags: dict[str, frozenset[int]] = field(default_factory=dict)
    #: The variables that each assignment must keep of the kind that they start with.
    strict: dict[str, "Value"] = field(default_factory=dict)


@dataclass(frozen=True)
class Number:
    """A number. If its type varies, as after ``x = 0 if a else 0.5``, the kernel tracks its tag."""

    code: str
    tags: frozenset[int]
    tag: str
    constant: Any = None

    @property
    def dtype(self) -> int:
        """How the kernel holds it: as the widest of the types that it may have."""
        return max(tag & FLOAT for tag in self.tags)

    def may_be(self, dtype: int) -> bool:
        """Whether it may be a truth value, an integer or a float, of Python's or of NumPy's."""
        return any(tag & FLOAT == dtype for tag in self.tags)


def number(code: str, tag: int) -> Number:
    """A number whose type is fixed."""
    return Number(code, frozenset({tag}), str(tag))


def constant(value: object) -> Number:
    """A number that is written out."""
    if type(value) not in TAGS or (isinstance(value, int) and abs(value) > LARGEST_INTEGER):
        raise Unsupported("only real numbers, and integers below 2**53, are supported")
    tag = TAGS[type(value)]
    return Number(f"({TYPES[tag & FLOAT](value)!r})", frozenset({tag}), str(tag), value)


def widened(tags: frozenset[int]) -> frozenset[int]:
    """With the types that such a variable often starts with, so that one kernel serves them all."""
    tags |= {INT} if FLOAT in tags or FLOAT | NUMPY in tags else set()
    return tags | {tag ^ NUMPY for tag in tags}


#: For each axis of a `NamedArray`, the names that it may have: tuples, () for none, or `UNKNOWN`.
Names: TypeAlias = tuple[frozenset[Any], ...]


@dataclass(frozen=True)
class Array:
    """An array, or a Series if it has an `index`.

    A lazy one has no `code` yet, but a function that writes the code for one `element`. That is how
    ``(y - mu) ** 2`` becomes a single loop.
    """

    code: str
    dtype: int
    shape: tuple[str, ...]
    #: None for a plain array.
    names: Names | None = None
    #: "range" for 0, 1, 2, ..., or else `UNKNOWN` or the name of an input that has the same index.
    index: str | None = None
    #: The kernel's inputs whose memory it may share.
    owners: frozenset[str] = frozenset()
    #: Whether it was just made, so that nothing else refers to it.
    is_new: bool = False
    element: Callable[[Sequence[str]], Number] | None = None

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return len(self.shape)


def array(code: str, dtype: int, ndim: int, **fields: Any) -> Array:
    """The array that a variable of the kernel holds."""
    return Array(code, dtype, tuple(f"{code}.shape[{axis}]" for axis in range(ndim)), **fields)


@dataclass(frozen=True)
class NumberList:
    """A list or tuple of numbers from outside the loop.

    The kernel has it as an array of floats: the length, and then each item's value and tag.
    """

    code: str
    tags: frozenset[int]
    is_list: bool


@dataclass(frozen=True)
class Items:
    """A tuple, or a list that never changes, whose length is fixed."""

    items: tuple["Value", ...]
    is_list: bool = False


@dataclass(frozen=True)
class Steps:
    """What a loop steps through: a range, or what `zip` or `enumerate` gives."""

    length: str
    item: Callable[[str], "Value"]
    is_range: bool = False


@dataclass(frozen=True)
class Stream:
    """A stream of random numbers."""

    code: str


@dataclass(frozen=True)
class Known:
    """Something that stays in Python, such as a module, a function, a dict or a piece of text."""

    value: Any = field(compare=False)
    #: What must stay the same for the kernel to apply.
    key: object
    #: Its number among the values that are read from outside, unless it is a constant.
    source: int | None = None


def known(value: object) -> Known:
    """A constant that is not a number."""
    return Known(value, value if isinstance(value, str) else id(value))


NONE = known(None)

Value: TypeAlias = Number | Array | NumberList | Items | Steps | Stream | Known
