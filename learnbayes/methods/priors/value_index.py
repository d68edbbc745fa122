"""A pandas index in which ``prob[0.3]`` finds the label "0.3", or the label 0.1 + 0.2."""

import contextlib
import functools
import operator
from collections.abc import Callable
from numbers import Real
from typing import Any, Self, cast

import pandas as pd

from learnbayes._core.arguments import label_values


def _by_value(compare: Callable[[Any, Any], Any]) -> Any:
    """A comparison, as in ``index <= 0.3``, that goes by value when it is with a number."""

    def method(self: "ValueIndex", other: Any) -> Any:
        if isinstance(other, Real):
            return compare(self.numbers, float(f"{other:.15g}"))
        return compare(pd.Index(self.to_numpy()), other)

    return method


class ValueIndex(pd.Index):
    """The index of a posterior in pandas, when its prior's labels are text or inexact numbers.

    R: the ``names`` of a vector.

    They are the prior's own, so that the two line up in arithmetic. Looking up a number, or
    comparing with one, goes by the value that a label stands for.

    Examples
    --------
    >>> prior = {0.1 + 0.2: 1, 0.7: 1}
    >>> prob = discrete_bayes(dbinom, prior, 1, size=1).prob
    >>> print(prob.index[0], prob[0.3].round(2))
    0.30000000000000004 0.3
    """

    __module__ = "learnbayes"  # as pickles name it

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:  # noqa: D102
        index = pd.Index(*args, **kwargs)
        # Labels that are not NumPy's floats are held as objects, whatever stores pandas' text.
        index = index.astype(index.dtype if index.dtype in ("float32", "float64") else object)
        index.__class__ = cls  # pandas has no constructor that makes a subclass
        return cast(Self, index)

    @property
    def inferred_type(self) -> str:
        """A numeric type, or else pandas 2 would take the 1 in ``prob[1]`` for a position."""
        return "mixed-integer" if self.dtype == object else "floating"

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

    def get_indexer_for(self, target: Any) -> Any:  # type: ignore[misc]
        """The positions of several labels or numbers."""
        return super().get_indexer_for(pd.Index([*map(self._label, target)]))

    __eq__, __ne__ = _by_value(operator.eq), _by_value(operator.ne)
    __lt__, __le__ = _by_value(operator.lt), _by_value(operator.le)
    __gt__, __ge__ = _by_value(operator.gt), _by_value(operator.ge)

    def _label(self, key: Any) -> Any:
        if isinstance(key, Real) and (same := self == key).any():
            return self[int(same.argmax())]
        return key


def _numbers(labels: "pd.Index[Any]") -> "pd.Index[Any]":
    values = labels.to_numpy()
    with contextlib.suppress(TypeError, ValueError):  # a user may have added other labels
        values = label_values(labels, "the labels")
    numbers: pd.Index[Any] = pd.Index(values)
    return numbers
