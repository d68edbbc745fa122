"""Call a function on each row, entry or group, and put the results together as R does."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence, ValuesView
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, flag, vector
from learnbayes._core.axis_names import AxisNames, as_axis_names
from learnbayes._core.binding import bind, check_function, copier
from learnbayes._core.domains import check_same_length, check_size
from learnbayes._core.labels import entry_names_of, without_row_numbers
from learnbayes._core.named_array import NamedArray, with_names
from learnbayes._core.recycling import recycled
from learnbayes._core.types import NUMBER_TYPES, Function, Integers, Vector
from learnbayes.rbase.vectors.combining import names_under
from learnbayes.rbase.vectors.factors import crossed, factors_in
from learnbayes.rbase.vectors.reading import (
    entries,
    is_categorical,
    joined,
    names_by_axis,
    variable,
)
from learnbayes.rbase.vectors.selecting import taken

#: For a function of one vector, a quicker one that does the same to every row of a matrix of finite
#: numbers. `apply` looks here first, and `sd`, `var` and `quantile` add themselves.
ROW_BY_ROW: dict[Function, Function] = {
    f: partial(f, axis=1)
    for f in (np.sum, np.mean, np.prod, np.min, np.max, np.median, np.quantile, np.any, np.all)
}
# Python's own max and min would pass over a missing value, or not, according to where it stands.
_BUILT_IN: dict[int, Function] = {id(sum): np.sum, id(min): np.min, id(max): np.max}
OUTER_OPERATORS: dict[str, np.ufunc] = {
    "*": np.multiply, "+": np.add, "-": np.subtract, "/": np.divide, "^": np.power, "**": np.power,
    "<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal,
    "==": np.equal, "!=": np.not_equal,
}  # fmt: skip


def apply(X: object, MARGIN: Vector, FUN: Function, *args: object, **kwargs: object) -> Any:
    """Call a function on each row or each column of a matrix.

    R: ``apply``.

    Parameters
    ----------
    X : matrix, array or DataFrame
        The values.
    MARGIN : int or array-like
        1 for rows, 2 for columns, and ``[1, 2]`` for cells. As in R, margins count from 1.
    FUN : callable
        It gets a copy of each row or column in turn, which it can also read by name if there are
        names, and then `args` and `kwargs`.

    Returns
    -------
    ndarray, NamedArray or list
        As from `sapply`: vectors go into columns, even when `FUN` is called on rows.

    Examples
    --------
    >>> import numpy as np
    >>> apply([[1, 10], [2, 20], [3, 60]], 2, np.mean)
    array([ 2., 30.])
    >>> apply([[1, 10], [2, 20], [3, 60]], 2, quantile, [0.25, 0.5])
        [,1] [,2]
    25%  1.5   15
    50%  2.0   20
    """
    values = entries(X, "X")
    kept = _margins(MARGIN, values.ndim)
    shape = [values.shape[axis] for axis in kept]
    # With the kept axes first and reversed, the slices come in R's order.
    moved = np.moveaxis(values, kept[::-1], range(len(kept)))
    slices = moved.reshape(math.prod(shape), *moved.shape[len(kept) :] or [1])
    labels = names_by_axis(X, values.ndim)
    outer_names = [labels[axis] for axis in kept]
    inner_names = [own for axis, own in enumerate(labels) if axis not in kept]

    FUN = _function(FUN, args)
    call = bind(FUN, 1, args, kwargs)
    at_once = next((form for f, form in ROW_BY_ROW.items() if f is FUN), None)
    are_numbers = slices.ndim == 2 and slices.size and slices.dtype != object
    if at_once and are_numbers and np.isfinite(slices).all():
        names = entry_names_of(call(slices[0]))  # this call also checks the arguments
        together = bind(at_once, 1, args, kwargs)(np.ascontiguousarray(slices))
        return _arranged(entries(together, "the results"), names, shape, outer_names)
    results = _collected(call(with_names(one.copy(), *inner_names)) for one in slices)
    # As in R, the results' own names are kept only if all have the same ones.
    spellings = {names and names.text for names in map(entry_names_of, results)}
    return _simplified(results, shape, outer_names, named=len(spellings) == 1)


def _margins(given: Vector, dimensions: int) -> list[int]:
    """The axes, from 0, that `MARGIN` stands for."""
    if dimensions < 2:
        raise ValueError("X must be a matrix, but is a vector; for its entries use sapply")
    margins = vector(given, "MARGIN").tolist()
    if len(set(margins) & set(range(1, dimensions + 1))) < len(margins):
        raise ValueError(
            f"MARGIN must be from 1 to {dimensions}, with 1 for rows and 2 for columns as in R, "
            f"but got {given!r}"
        )
    return [int(margin) - 1 for margin in margins]


def sapply(
    X: object,
    FUN: Function,
    *args: object,
    simplify: bool = True,
    USE_NAMES: bool = True,
    **kwargs: object,
) -> Any:
    """Call a function on each entry of a vector, and put the results together.

    R: ``sapply``.

    Parameters
    ----------
    X : array-like, dict or DataFrame
        The entries, parts or columns. For positions to index with, give a ``range``.
    FUN : callable
        It gets a copy of each in turn, and then `args` and `kwargs`.
    simplify : bool
        False leaves the results apart, as `lapply` does.
    USE_NAMES : bool
        Whether text in `X` names the results, when `X` has no names of its own.

    Returns
    -------
    ndarray, NamedArray, list or dict
        Single values make a vector, and vectors of one length are the columns of a matrix, with the
        names of `X` and of the first result. Numbers are floats. Other results stay apart.

    Examples
    --------
    >>> sapply([1, 2, 3], lambda k: c(k, k**2))
    array([[1., 2., 3.],
           [1., 4., 9.]])
    """
    if isinstance(X, pd.DataFrame):
        X = {key: entries(column, "X") for key, column in without_row_numbers(X, "X").items()}
    items, names = _items(X), entry_names_of(X)
    if names is None and flag(USE_NAMES, "USE_NAMES") and {*map(type, items)} == {str}:
        names = as_axis_names(items)
    call = bind(_function(FUN, args), 1, args, kwargs)
    results = _collected(map(call, items), len(items))
    if not flag(simplify, "simplify"):
        return _apart(results, X if isinstance(X, Mapping) else names)
    if all(isinstance(one, NamedArray) and one.shape == (1,) and one.names for one in results):
        # Single results with names of their own are named as `c` does it: "a.50%", or "50%".
        pairs = zip(names.text if names else [""] * len(results), results, strict=True)
        names = as_axis_names([names_under(key, one, 1)[0] for key, one in pairs])
    return _simplified(results, [len(results)], [names])


def lapply(X: object, FUN: Function, *args: object, **kwargs: object) -> Any:
    """Call a function as `sapply` does, and give a list, or a dict if `X` has names.

    R: ``lapply``.

    Examples
    --------
    >>> lapply({"a": [1, 2], "b": [3, 4, 5]}, length)
    {'a': 2, 'b': 3}
    """
    return sapply(X, FUN, *args, simplify=False, USE_NAMES=False, **kwargs)


def _items(X: Any) -> Sequence[Any]:
    """Copies of what R's sapply goes through: the entries of a vector, or the parts of a list."""
    if isinstance(X, range):
        check_size(len(X), "X")
        return X
    if isinstance(X, Iterable) and not isinstance(X, str) and not hasattr(X, "dtype"):
        return [*map(_as_argument, X.values() if isinstance(X, Mapping) else X)]
    if np.asarray(X).dtype.kind in "iu" and not np.ma.is_masked(X):
        return list(np.asarray(X).ravel("F").tolist())  # Python's ints index, and cannot overflow
    return [] if X is None else list(variable(X, "X"))


def _as_argument(part: Any) -> Any:
    """A copy of a part of R's list, in which a list of numbers is a vector."""
    is_vector = type(part) in (list, tuple) and part and set(map(type, part)) <= NUMBER_TYPES
    return np.array(part, float) if is_vector else _copy(part)


def _copy(value: object) -> Any:
    return value if type(value) in NUMBER_TYPES else copier(value)()


def replicate(n: int, expr: Function, simplify: bool | str = "array") -> Any:
    """Repeat a simulation, and put the results together as `sapply` does.

    R: ``replicate``.

    Parameters
    ----------
    n : int
        How many times.
    expr : callable
        A function of no arguments: R's ``replicate(5, f(x))`` is ``replicate(5, lambda: f(x))``.
    simplify : "array" or bool
        "array" stacks matrices along a last axis, True makes each a column, and False gives a list.

    Returns
    -------
    ndarray, NamedArray or list

    Examples
    --------
    >>> set_seed(1)
    >>> replicate(3, lambda: rnorm(10).mean()).round(3)
    array([ 0.132,  0.249, -0.134])
    """
    if not callable(expr):
        raise TypeError("expr must be a function, to be run each time; put lambda: before it")
    times = count(n, "n", 0)
    check_size(times, "n")
    stack = simplify == "array"
    apart = not (stack or flag(simplify, "simplify"))
    results = _collected((expr() for _ in range(times)), times, "n")
    if apart:
        return results
    simplified = _simplified(results, [times], [None])
    shapes = [*{getattr(one, "shape", ()) for one in results}]
    if stack and len(shapes) == 1 and len(shapes[0]) > 1 and not isinstance(simplified, list):
        return np.reshape(simplified, (*shapes[0], times), order="F")
    return simplified


def tapply(X: object, INDEX: object, FUN: Function, *args: object, **kwargs: object) -> Any:
    """Call a function on the values in each group.

    R: ``tapply``.

    Parameters
    ----------
    X : array-like
        The values.
    INDEX : array-like, or a list, dict or DataFrame of several
        The group of each value.
    FUN : callable
        It gets the values of each group in turn, and then `args` and `kwargs`.

    Returns
    -------
    NamedArray or dict
        The result under each group's name, and NaN for an empty group. It is a dict if the results
        are not single values.

    Examples
    --------
    >>> import numpy as np
    >>> tapply([1, 2, 6], ["b", "a", "b"], np.mean).to_dict()
    {'a': 2.0, 'b': 3.5}
    """
    values = _to_group(X, "X")
    groups, levels = _groups(INDEX, "INDEX", len(values))
    call = bind(_function(FUN, args), 1, args, kwargs)
    results = _collected(call(values[rows]) if rows.size else math.nan for rows in groups)
    if any(isinstance(one, Mapping) or np.size(one) != 1 for one in results):
        return _apart(results, _group_names(levels))
    return _simplified(results, [*map(len, levels)], [*map(as_axis_names, levels)])


def split(x: object, f: object) -> dict[Any, Any]:
    """The entries of a vector, or the rows of a table, in each of the groups that `f` gives.

    R: ``split``. `f` is as the `INDEX` of `tapply`.

    Examples
    --------
    >>> split([1, 2, 6], ["b", "a", "b"])
    {'a': array([2.]), 'b': array([1., 6.])}
    """
    values = x if isinstance(x, pd.DataFrame) else _to_group(x, "x")
    groups, levels = _groups(f, "f", len(values))
    return dict(zip(_group_names(levels), (taken(values, rows) for rows in groups), strict=True))


def _to_group(x: Any, name: str) -> Any:
    """A variable whose parts keep their names, or for a factor all its levels."""
    return (
        pd.Categorical(x) if is_categorical(x) else with_names(variable(x, name), entry_names_of(x))
    )


def _groups(factors: object, name: str, size: int) -> tuple[list[Integers], list[NDArray[Any]]]:
    """The positions in each cell of the table of some factors, and the levels of each factor."""
    if isinstance(factors, list | tuple) and factors and np.ndim(factors[0]):
        factors = dict(enumerate(factors))
    cell, levels = crossed(factors_in(factors, name))
    check_same_length(**{"the values": size, name: cell.size})
    ends = np.bincount(cell + 1, minlength=math.prod(map(len, levels)) + 1).cumsum()
    narrow = cell.astype(np.min_scalar_type(-len(ends)))  # short integers sort in linear time
    return np.split(np.argsort(narrow, kind="stable"), ends)[1:-1], levels


def _group_names(levels: list[NDArray[Any]]) -> list[Any]:
    """The level, or the tuple of levels, of each cell. The first factor runs fastest."""
    if len(levels) == 1:
        return list(levels[0].tolist())
    return [cell[::-1] for cell in itertools.product(*(own.tolist() for own in levels[::-1]))]


def outer(X: object, Y: object, FUN: Function | str = "*", *args: object, **kwargs: object) -> Any:
    """A function of every pair of values, with `X` down the rows and `Y` along the columns.

    R: ``outer``.

    Parameters
    ----------
    X, Y : array-like
        The values.
    FUN : callable or str
        An operator such as "+", or a function. As in R, it is called once, with two long vectors
        that hold all the pairs, and then `args` and `kwargs`.

    Returns
    -------
    ndarray or NamedArray
        The names of `X` and `Y` name its rows and columns.

    Examples
    --------
    >>> outer([1, 2], [10, 20, 30], "+")
    array([[11., 21., 31.],
           [12., 22., 32.]])
    """
    x, y = np.atleast_1d(entries(X, "X"), entries(Y, "Y"))
    check_size(x.size * y.size, "X × Y")
    if isinstance(FUN, str):
        if FUN not in OUTER_OPERATORS or args or kwargs:
            raise ValueError(
                f"FUN must be a function or just one of {[*OUTER_OPERATORS]}, not {FUN!r}"
            )
        if object not in (x.dtype, y.dtype):  # NumPy would add truth values as "or"
            x, y = x.astype(float), y.astype(float)
        with np.errstate(all="ignore"):
            values = OUTER_OPERATORS[FUN].outer(x, y)
    else:
        check_function(FUN, "FUN")
        pairs = recycled(x, x.size * y.size), y.ravel("F").repeat(x.size)
        values = variable(bind(FUN, 2, args, kwargs)(*pairs), "what FUN returns")
        if values.size != x.size * y.size:
            raise ValueError(
                f"FUN must give a value for each of the {x.size * y.size} pairs, but gave "
                f"{values.size}; for a function of single numbers, pass np.vectorize(FUN)"
            )
        values = values.copy().reshape(x.shape + y.shape, order="F")
    return with_names(values, *names_by_axis(X, x.ndim), *names_by_axis(Y, y.ndim))


def _function(FUN: Function, args: Sequence[Any]) -> Function:
    """`FUN`, checked, with NumPy's in the place of Python's sum, min or max of one vector."""
    check_function(FUN, "FUN")
    return FUN if args else _BUILT_IN.get(id(FUN), FUN)


def _collected(results: Iterator[Any], expected: int = 0, name: str = "X") -> list[Any]:
    """A copy of each result, since a function may return the same buffer every time.

    The first shows whether the `expected` number of them would pass the limit on size.
    """
    kept: list[Any] = []
    for one in results:
        if not kept:
            check_size(expected * math.prod(getattr(one, "shape", ())), name)
        kept.append(_copy(one))
    return kept


def _simplified(
    results: list[Any], shape: list[int], labels: list[AxisNames | None], named: bool = True
) -> Any:
    """Results put together as R does, over axes of this `shape` and these `labels`.

    Single values fill those axes. Vectors of one length add a first axis, which has the names of
    the first result if `named`. Any other results stay apart.
    """
    if not results:
        return np.empty(shape)
    try:
        columns = _columns(results)
    except (TypeError, ValueError):  # of unequal lengths, or not vectors at all
        return _apart(results, labels[0] if len(labels) == 1 else None)
    return _arranged(columns, entry_names_of(results[0]) if named else None, shape, labels)


def _columns(results: list[Any]) -> NDArray[Any]:
    """A matrix with a result in each column. It is an error if they do not fit one."""
    if set(map(type, results)) <= NUMBER_TYPES:
        return np.array([results], float)
    vectors = [entries(one, "each result").ravel("F") for one in results if not _has_parts(one)]
    if len(vectors) < len(results) or len(set(map(len, vectors))) > 1 or not vectors[0].size:
        raise ValueError("the results are not vectors of one length")
    return joined(vectors).reshape(len(results), -1).T


def _has_parts(result: object) -> bool:
    """Whether a result is R's list of several vectors, rather than one vector."""
    if isinstance(result, pd.DataFrame):
        return True
    parts = result.values() if isinstance(result, Mapping) else result
    return isinstance(parts, ValuesView | list | tuple) and any(np.size(one) > 1 for one in parts)


def _arranged(
    columns: NDArray[Any], names: AxisNames | None, shape: list[int], labels: list[AxisNames | None]
) -> Any:
    """Results, one in each column, laid out over `shape` and named."""
    if columns.size == math.prod(shape):
        return with_names(columns.reshape(shape, order="F"), *labels)
    return with_names(columns.reshape((-1, *shape), order="F"), names, *labels)


def _apart(results: list[Any], names: Iterable[Any] | None) -> list[Any] | dict[Any, Any]:
    """R's list: a dict if each result has a name of its own, and otherwise a list."""
    if names is None or len(set(names)) < len(results):
        return results
    return dict(zip(names, results, strict=True))
