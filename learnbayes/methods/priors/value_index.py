"""Labels that stay as the prior has them, and can still be looked up as numbers."""

import contextlib
import functools
from collections.abc import Callable
from numbers import Real
from typing import Any, Self, TypeVar, cast

import numpy as np
import pandas as pd

from learnbayes._core.arguments import vector
from learnbayes._core.labels import as_labels
from learnbayes._core.types import Array

Labelled = TypeVar("Labelled", "pd.Series[float]", pd.DataFrame)


def read_values(labels: "pd.Index[Any]", name: str) -> Array:
    """The numbers that labels stand for, to the 15 digits of R's names."""
    given = labels.to_numpy()
    if given.dtype == np.float32:
        given = given.astype(str)  # the 0.1 that was meant, not 0.100000001
    return as_labels(vector(given, name))


class ValueIndex(pd.Index):
    """The labels of a discrete posterior, when its prior's are text or carry rounding noise.

    R: the ``names`` of a vector.

    They are the prior's own, so that the two line up in arithmetic. Looking up a number, or
    comparing with one, goes by the value that a label stands for.

    Examples
    --------
    >>> prior = {0.1 + 0.2: 1, 0.7: 1}
    >>> prob = lb.discrete_bayes(lb.dbinom, prior, 1, size=1).prob
    >>> print(prob.index[0], prob[0.3].round(2))
    0.30000000000000004 0.3
    """

    _should_fallback_to_positional = False  # in pandas 2, prob[1] would be the second of "1", "2"

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:  # noqa: D102
        index = pd.Index(*args, **kwargs).copy()
        if type(index) is pd.Index:  # pandas never makes a subclass itself
            index.__class__ = cls
        return cast(Self, index)

    @functools.cached_property
    def numbers(self) -> "pd.Index[Any]":
        """The values that the labels stand for."""
        return _numbers(self)

    def get_loc(self, key: Any) -> Any:
        """The position of a label, or of the label that stands for a number."""
        return super().get_loc(self._label(key))

    def equals(self, other: Any) -> bool:
        """Whether other labels stand for the same values, and so line up with these."""
        alike = isinstance(other, pd.Index) and len(other) == len(self)
        return super().equals(other) or (alike and self.numbers.equals(_numbers(other)))

    def __contains__(self, key: Any) -> bool:
        return super().__contains__(self._label(key))

    def _get_indexer_strict(self, key: Any, axis_name: str) -> Any:
        """How pandas looks up a list of labels."""
        return super()._get_indexer_strict([*map(self._label, key)], axis_name)  # type: ignore[misc]

    def _cmp_method(self, other: Any, op: Callable[[Any, Any], Any]) -> Any:
        """How pandas works out ``index <= 0.3`` and the like."""
        if isinstance(other, Real):
            return op(self.numbers, float(f"{other:.15g}"))
        return super()._cmp_method(other, op)  # type: ignore[misc]

    def _label(self, key: Any) -> Any:
        if isinstance(key, Real) and (same := self == key).any():
            return self[int(same.argmax())]
        return key


def _numbers(labels: "pd.Index[Any]") -> "pd.Index[Any]":
    values = labels.to_numpy()
    with contextlib.suppress(TypeError, ValueError):  # a user may have added other labels
        values = read_values(labels, "the labels")
    numbers: pd.Index[Any] = pd.Index(values)
    return numbers


def by_value(prob: Labelled) -> Labelled:
    """A posterior with plain numbers for labels."""
    plain = prob.copy(deep=False)
    if isinstance(prob.index, ValueIndex):
        plain.index = prob.index.numbers
    if isinstance(prob, pd.DataFrame) and isinstance(prob.columns, ValueIndex):
        plain.columns = prob.columns.numbers
    return plain
