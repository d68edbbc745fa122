"""What an expression gave when R ran the script: a number, a vector, a matrix, a list and so on."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

# The classes whose values have a counterpart in Python.
_CLASSES = {
    "data.frame", "factor", "ordered", "table", "mcmc", "mcmc.list", "lm", "glm", "formula",
    "summary.lm", "summary.glm", "summaryDefault", "summary.mcmc", "density", "histogram", "htest",
    "integrate", "bayes", "bayes2", "family", "logLik", "acf", "gelman.diag", "AsIs",
    "geweke.diag", "ecdf", "stepfun", "function", "eigen", "noquote", "matrix", "xtabs", "POSIXct",
    "POSIXt", "difftime", "proc_time", "simpleError", "error", "condition", "rle", "ks.test",
    "array", "ts", "det",
}  # fmt: skip


@dataclass(frozen=True)
class SeenValue:
    """A description of one value that R saw, or of several that differed only in their numbers.

    `type` is its ``typeof``. `names` are those of a list or a vector, or a matrix's column names.
    """

    type: str = "double"
    length: int = 1
    dim: tuple[int, ...] = ()
    classes: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    column_types: tuple[str, ...] = ()
    named: bool = False
    named_axes: tuple[bool, ...] = ()
    missing: bool = False
    infinite: bool = False
    whole: bool = False
    low: float = math.nan
    high: float = math.nan
    descends: bool = False  # its second number is below its first
    part: "SeenValue | None" = None  # the first part of a list

    @classmethod
    def read(cls, fields: dict[str, list[Any]]) -> "SeenValue":
        """Read what ``describe`` in watchers.R wrote."""
        low, high = fields.get("range", (math.nan, math.nan))
        many: dict[str, Any] = {
            key: tuple(fields.get(key, ()))
            for key in ("dim", "classes", "names", "column_types", "named_axes")
        }
        single = {key: value[0] for key, value in fields.items() if key not in {*many, "range"}}
        if "part" in single:
            single["part"] = cls.read(single["part"])
        return cls(low=low, high=high, **many, **single)


@dataclass(frozen=True)
class Kind:
    """All the values that R saw at one place in the script.

    If R never came there, it has none and is false. A property such as `text` or `single` is true
    if it held for every value but NULL, unless it says "ever".
    """

    seen: tuple[SeenValue, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.seen)

    def __or__(self, other: "Kind") -> "Kind":
        return Kind(tuple(dict.fromkeys(self.seen + other.seen)))

    @cached_property
    def _values(self) -> tuple[SeenValue, ...]:
        """NULL is how a vector, a table or a list starts, and says nothing of what it becomes."""
        return tuple(one for one in self.seen if one.type != "NULL")

    def _always(self, tests: Iterable[bool]) -> bool:
        return bool(self._values) and all(tests)

    def has_type(self, *types: str) -> bool:
        """Whether ``typeof`` was always one of these."""
        return self._always(one.type in types for one in self._values)

    def has_class(self, *classes: str) -> bool:
        """Whether it was ever of one of these classes."""
        return any(name in one.classes for one in self._values for name in classes)

    @cached_property
    def foreign_class(self) -> str:
        """A class that Python has no counterpart for, if it had one."""
        classes = (name for one in self._values for name in one.classes)
        return next((name for name in classes if name not in _CLASSES), "")

    @property
    def null(self) -> bool:
        """Always NULL."""
        return bool(self.seen) and not self._values

    @property
    def ever_null(self) -> bool:
        """NULL at least once."""
        return len(self._values) < len(self.seen)

    @property
    def function(self) -> bool:
        """A function."""
        return self.has_type("closure", "builtin", "special")

    @property
    def text(self) -> bool:
        """A character vector."""
        return self.has_type("character")

    @property
    def logical(self) -> bool:
        """Truth values, or NA."""
        return self.has_type("logical")

    @property
    def numeric(self) -> bool:
        """Numbers."""
        return self.has_type("double", "integer") and not self.factor

    @property
    def factor(self) -> bool:
        """Ever a factor."""
        return self.has_class("factor")

    @property
    def frame(self) -> bool:
        """Ever a data frame."""
        return self.has_class("data.frame")

    @property
    def list(self) -> bool:
        """A list that is not a data frame."""
        return self.has_type("list") and not self.frame

    @cached_property
    def single(self) -> bool:
        """Always one number, truth value or string, though perhaps as a 1 × 1 matrix."""
        return self._always(s.length == 1 and s.type != "list" for s in self._values)

    @cached_property
    def ndim(self) -> int:
        """The number of axes, where a vector has 1 and a single value 0."""
        natural = 0 if self.single else 1
        return max((len(one.dim) or natural for one in self._values), default=natural)

    @property
    def column(self) -> bool:
        """A matrix of one column."""
        return self._has_one_along(axis=1)

    @property
    def row(self) -> bool:
        """A matrix of one row."""
        return self._has_one_along(axis=0)

    def _has_one_along(self, axis: int) -> bool:
        is_matrix = self.ndim == 2 and not self.frame
        return is_matrix and all(s.dim[axis] == 1 for s in self._values if len(s.dim) == 2)

    @property
    def row_or_column(self) -> bool:
        """A matrix of one row or column, which R's arithmetic treats as a vector."""
        return self.column or self.row

    @property
    def full_matrix(self) -> bool:
        """A matrix, array or data frame that cannot pass for a vector."""
        return self.ndim >= 2 and not self.row_or_column

    @property
    def lengths(self) -> set[int]:
        """The lengths that it had."""
        return {one.length for one in self.seen}

    def extents(self, axis: int) -> set[int]:
        """The numbers of rows (axis 0) or of columns (axis 1) that it had."""
        return {one.dim[axis] for one in self._values if len(one.dim) > axis}

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The names of its parts or columns, in order."""
        return tuple(dict.fromkeys(name for one in self._values for name in one.names))

    @property
    def named(self) -> bool:
        """Whether it ever had names."""
        return any(one.named for one in self._values)

    def has_names_on(self, axis: int) -> bool:
        """Whether its rows (axis 0) or its columns (axis 1) always had names."""
        return self._always(any(one.named_axes[axis : axis + 1]) for one in self._values)

    @property
    def missing(self) -> bool:
        """Whether it ever held NA or NaN."""
        return any(one.missing for one in self._values)

    @property
    def finite(self) -> bool:
        """Whether it never held NA, NaN or an infinity."""
        return not any(one.missing or one.infinite for one in self._values)

    @property
    def whole(self) -> bool:
        """Whether its numbers were all whole."""
        return self._always(one.whole for one in self._values)

    @property
    def descends(self) -> bool:
        """Whether its second number was ever below its first, as in ``5:1``."""
        return any(one.descends for one in self._values)

    @property
    def low(self) -> float:
        """Its least number; NaN, which fails every comparison, if it held none."""
        return min((s.low for s in self._values if not math.isnan(s.low)), default=math.nan)

    @property
    def high(self) -> float:
        """Its greatest number, or NaN."""
        return max((s.high for s in self._values if not math.isnan(s.high)), default=math.nan)


def kind_of(type: str = "double", length: int = 1, **fields: Any) -> Kind:
    """The kind of a value that is known without running R."""
    return Kind((SeenValue(type, length, **fields),))
