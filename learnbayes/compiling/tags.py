"""A number in a kernel, and the tag that says which type Python would give it.

Numba gives a variable one type for good, but in Python ``x = 0`` may later become a float. So the
kernel holds such a number as its widest type, and keeps its tag beside it.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from learnbayes.compiling.overloading import Unsupported

# Or-ing the tags of two numbers gives the tag of their sum. `tag & FLOAT` drops the bit NUMPY.
BOOL, INT, FLOAT, NUMPY = 0, 1, 3, 4
TAGS: dict[type, int] = {bool: 0, int: 1, float: 3, np.bool_: 4, np.int64: 5, np.float64: 7}
TYPES = {tag: kind for kind, tag in TAGS.items()}
DTYPES = {BOOL: "np.bool_", INT: "np.int64", FLOAT: "np.float64"}

#: Up to here, a whole number is exact both as an int64 and as a float. Beyond, Python takes over.
LARGEST_INTEGER = 2**53 - 1


@dataclass(frozen=True)
class Number:
    """A number, as the translator knows it."""

    #: Its source text in the kernel.
    code: str
    #: The types that it may have, and the source text for the one that it has at run time.
    tags: frozenset[int]
    tag: str
    #: Its value, if that is known already.
    constant: Any = None

    @property
    def dtype(self) -> int:
        """How the kernel holds it: as the widest of the types that it may have."""
        return max(tag & FLOAT for tag in self.tags)

    def may_be(self, dtype: int) -> bool:
        """Whether it may be a truth value, an integer or a float, of Python's or of NumPy's."""
        return any(tag & FLOAT == dtype for tag in self.tags)

    def cast(self, dtype: int) -> str:
        """Its code as another type, which must be a wider one or a truth value."""
        if self.dtype == dtype:
            return self.code
        if self.constant is not None:
            return constant(TYPES[dtype](self.constant)).code
        return f"({self.code} != 0)" if dtype == BOOL else f"{DTYPES[dtype]}({self.code})"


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
    """Add the types that such a variable often starts with, so that one kernel serves them all."""
    tags |= {INT} if FLOAT in tags or FLOAT | NUMPY in tags else set()
    return tags | {tag ^ NUMPY for tag in tags}
