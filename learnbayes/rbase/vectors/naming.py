"""The size of a value, and the names on it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.axis_names import AxisNames
from learnbayes._core.labels import dimnames_of, without_row_numbers
from learnbayes._core.named_array import with_names
from learnbayes._core.types import Integers
from learnbayes.rbase.vectors.reading import (
    checked_names,
    entries,
    names_by_axis,
    titles_of,
)


def length(x: object) -> int:
    """The number of entries of a vector or matrix, or of parts of a dict or columns of a table.

    R: ``length``. A single number has length 1, and None has length 0.

    Examples
    --------
    >>> import numpy as np
    >>> length([4, 6, 5]), length(7), length(np.eye(3))
    (3, 1, 9)
    """
    if isinstance(x, pd.DataFrame):
        return ncol(x)
    if isinstance(x, Mapping | list | tuple | range):
        return len(x)
    return 0 if x is None else entries(x, "x", mixed=True).size


def dim(x: object) -> Integers | None:
    """The numbers of rows and columns of a matrix or table; None for a vector.

    R: ``dim``.

    Examples
    --------
    >>> dim(data("cancermortality")).tolist()
    [20, 2]
    """
    if isinstance(x, pd.DataFrame):
        return np.array(without_row_numbers(x, "x").shape)
    if x is not None and not isinstance(x, np.ndarray):
        x = entries(x, "x", mixed=True)
    return None if x is None or x.ndim < 2 else np.array(x.shape)


def nrow(x: object) -> int:
    """The number of rows of a matrix or table.

    R: ``nrow``.

    Examples
    --------
    >>> nrow(data("cancermortality"))
    20
    """
    return _shape(x)[0]


def ncol(x: object) -> int:
    """The number of columns of a matrix or table.

    R: ``ncol``.

    Examples
    --------
    >>> ncol(data("cancermortality"))
    2
    """
    return _shape(x)[1]


def NROW(x: object) -> int:
    """The number of rows, with a vector taken as one column.

    R: ``NROW``.

    Examples
    --------
    >>> import numpy as np
    >>> NROW([4, 6, 5]), NROW(np.eye(2))
    (3, 2)
    """
    return length(x) if _is_vector(x) else nrow(x)


def NCOL(x: object) -> int:
    """The number of columns, with a vector taken as one.

    R: ``NCOL``.

    Examples
    --------
    >>> import numpy as np
    >>> NCOL([4, 6, 5]), NCOL(np.eye(2))
    (1, 2)
    """
    return int(x is not None) if _is_vector(x) else ncol(x)


def _is_vector(x: object) -> bool:
    return isinstance(x, Mapping) or dim(x) is None


def _shape(x: object) -> list[int]:
    if (shape := dim(x)) is None:
        raise ValueError("x must be a matrix or a table, but is a vector; for its size use length")
    return [int(size) for size in shape]


def names(x: object) -> Any:
    """The names of a vector's entries, a table's columns or a result's parts, as text.

    R: ``names``. It is None if there are none. For R's ``names(x) <- ...``, use `setNames`.

    Examples
    --------
    >>> names(table([3, 1, 3]))
    array(['1', '3'], dtype=object)
    """
    if type(x) is int:
        raise TypeError(
            "a position has no name; for R's names(which.max(v)), write names(v)[which_max(v)]"
        )
    return _spelled(labels[-1]) if (labels := dimnames_of(x)) else None


def _spelled(labels: AxisNames | None) -> NDArray[Any] | None:
    return None if labels is None else np.array(labels.text, object)


def setNames(object: object, nm: object) -> Any:
    """A copy of a vector with names on its entries, or of a table with names on its columns.

    R: ``setNames``, and ``names(x) <- nm``.

    Parameters
    ----------
    object : array-like or DataFrame
        What to name.
    nm : array-like or None
        A name for each entry or column. Numbers will do, as for the values of a discrete prior.
        None takes the names off.

    Returns
    -------
    NamedArray or DataFrame

    Examples
    --------
    >>> setNames([0.25, 0.75], [0.1, 0.2]).to_dict()
    {0.1: 0.25, 0.2: 0.75}
    """
    if isinstance(object, pd.DataFrame):
        return _renamed(object, {1: nm}, "nm")
    values = entries(object, "object")
    titles = titles_of(object) if values.ndim == 1 and nm is not None else None
    if values.size not in (1, *values.shape):
        raise ValueError(f"object has shape {values.shape}; to name a matrix, use colnames")
    return with_names(values.flatten(), checked_names(nm, values.size, "nm"), titles=titles)


def rownames(x: object, *, value: object = None) -> Any:
    """The names of the rows of a table, as text; or, given `value`, a copy with those names.

    R: ``rownames``. R's ``rownames(x) <- v`` is ``x = rownames(x, value=v)``.

    Examples
    --------
    >>> import numpy as np
    >>> rownames(rownames(np.eye(2), value=["a", "b"]))
    array(['a', 'b'], dtype=object)
    """
    return (dimnames(x) or [None])[0] if value is None else _renamed(x, {0: value}, "value")


def colnames(x: object, *, value: object = None) -> Any:
    """The names of the columns of a table, as text; or, given `value`, a copy with those names.

    R: ``colnames``. R's ``colnames(x) <- v`` is ``x = colnames(x, value=v)``.

    Examples
    --------
    >>> colnames([[70, 3]], value=["mu", "sigma"])
         mu sigma
    [1,] 70     3
    """
    return (dimnames(x) or [None, None])[1] if value is None else _renamed(x, {1: value}, "value")


def dimnames(x: object, *, value: Sequence[object] | Mapping[str, object] | None = None) -> Any:
    """The row names and the column names of a table; or, given `value`, a copy with those names.

    R: ``dimnames``. R's ``dimnames(x) <- v`` is ``x = dimnames(x, value=v)``.

    Parameters
    ----------
    x : matrix or DataFrame
        The table.
    value : list or dict, optional
        The row names and the column names; either may be None. A dict's keys title the two.

    Examples
    --------
    >>> dimnames(data("cancermortality"))
    [None, array(['y', 'n'], dtype=object)]
    """
    if value is None:
        labels = dimnames_of(x)
        has_axes = len(labels) > 1 or titles_of(x) is not None
        return [*map(_spelled, labels)] if has_axes and any(labels) else None
    if isinstance(value, str) or len(value) != len(_shape(x)):
        raise ValueError(f"dimnames must be [row names, column names], but got {value!r}")
    if isinstance(value, Mapping):
        return _renamed(x, dict(enumerate(value.values())), "dimnames", list(value))
    return _renamed(x, dict(enumerate(value)), "dimnames", titles_of(x) and [""] * len(value))


def _renamed(
    x: object, given: dict[int, object], name: str, titles: Sequence[str] | None = None
) -> Any:
    """A copy of an array or a data frame with the names that are `given` for some axes."""
    shape = _shape(x)
    new = {axis: checked_names(own, shape[axis], name) for axis, own in given.items()}
    if not isinstance(x, pd.DataFrame):
        axes = [new.get(axis, own) for axis, own in enumerate(names_by_axis(x, len(shape)))]
        return with_names(entries(x, "x").copy("K"), *axes, titles=titles or titles_of(x))
    table = without_row_numbers(x, "x").copy()
    for axis, own in new.items():
        index = range(shape[axis]) if own is None else pd.Index(own.labels, copy=True)
        setattr(table, ("index", "columns")[axis], index)
    return table
