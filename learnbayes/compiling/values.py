"""What the translator knows of each value: its Python type, and its source text in the kernel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from learnbayes.compiling.dimnames import Names
from learnbayes.compiling.tags import Number

#: Writes the code for an array's element, given the code of its position on each axis.
Element: TypeAlias = Callable[[Sequence[str]], Number]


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
    is_read_only: bool = False
    #: Whether NumPy may have given either a view or a copy, as `ravel` does. Which one matters only
    #: once the array or its original changes, so it can be used at once but cannot be kept.
    is_view_or_copy: bool = False
    #: Whether it was just made, so that nothing else refers to it.
    is_new: bool = False
    element: Element | None = None

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return len(self.shape)

    @property
    def size(self) -> str:
        """The code of the number of elements."""
        return f"({' * '.join(self.shape)})" if self.ndim > 1 else self.shape[0]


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
    #: What must stay the same for the kernel to apply: the text itself, a function's identity or
    #: code, or else only the type.
    key: object
    #: Its number among the values that are read from outside, unless it is a constant.
    source: int | None = None


def known(value: object) -> Known:
    """A constant that is not a number."""
    return Known(value, value if isinstance(value, str) else id(value))


NONE = known(None)

Value: TypeAlias = Number | Array | NumberList | Items | Steps | Stream | Known
