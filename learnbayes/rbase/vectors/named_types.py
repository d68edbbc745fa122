"""pandas' Series and DataFrame, indexed and printed as R's vectors and matrices with names are."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from learnbayes._core.printing import matrix_text, r_text

if TYPE_CHECKING:
    _Series = pd.Series[Any]
else:
    _Series = pd.Series


class NamedSeries(_Series):
    """A Series in which a whole number is a position, if the names are text.

    R: a named vector, such as `quantile` and `c` with keywords give.

    Examples
    --------
    >>> q = lb.quantile([1, 2, 3, 4, 5], [0.1, 0.9])
    >>> q
    10% 90%
    1.4 4.6
    >>> print(q[0], q["90%"])
    1.4 4.6
    """

    @property
    def _constructor(self) -> Callable[..., Any]:
        return NamedSeries

    def __getitem__(self, key: Any) -> Any:
        return self.iloc[key] if self._is_position(key) else super().__getitem__(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        if self._is_position(key):
            self.iloc[key] = value
        else:
            super().__setitem__(key, value)

    def __repr__(self) -> str:
        return r_text(self) if len(self) else super().__repr__()

    def _is_position(self, key: object) -> bool:
        whole = isinstance(key, int | np.integer | list | np.ndarray)
        return whole and np.asarray(key).dtype.kind in "iu" and self.index.inferred_type == "string"


class NamedMatrix(pd.DataFrame):
    """A DataFrame that takes ``[rows, columns]``, each as positions from 0 or as text.

    R: a matrix with dimnames, such as `apply` and `cbind` with keywords give.

    One index alone is pandas' own, and means a column.

    Examples
    --------
    >>> m = lb.rbind(low=[1, 2], high=[3, 4.5])
    >>> m
         [,1] [,2]
    low     1  2.0
    high    3  4.5
    >>> print(m[0, :], m["high", 1])
    [1. 2.] 4.5
    """

    @property
    def _constructor(self) -> Callable[..., Any]:
        return NamedMatrix

    def __getitem__(self, key: Any) -> Any:
        if not self._is_pair(key):
            return super().__getitem__(key)
        part = self.iloc[self._positions(key)]
        if not isinstance(part, pd.Series):
            return part.copy() if isinstance(part, pd.DataFrame) else part
        values = part.to_numpy(copy=True)
        return values if isinstance(part.index, pd.RangeIndex) else NamedSeries(values, part.index)

    def __setitem__(self, key: Any, value: Any) -> None:
        if self._is_pair(key):  # by position, whatever names the value has
            self.iloc[self._positions(key)] = np.asarray(value)[()]
        else:
            super().__setitem__(key, value)

    def __repr__(self) -> str:
        return matrix_text(self) if self.size else super().__repr__()

    def _is_pair(self, key: object) -> bool:
        return isinstance(key, tuple) and len(key) == 2 and self.columns.nlevels == 1

    def _positions(self, key: tuple[Any, Any]) -> Any:
        def find(part: object, labels: "pd.Index[Any]") -> Any:
            if isinstance(part, slice):
                return part
            if isinstance(part, str):
                return labels.get_loc(part)
            part = np.asarray(part)[()]
            return [*map(labels.get_loc, part)] if part.dtype.kind in "UO" else part

        return tuple(map(find, key, self.axes))
