"""Sample from a population, with or without replacement and weights."""

import reprlib
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from learnbayes._core.arguments import number
from learnbayes._core.domains import NON_NEGATIVE, check_same_length
from learnbayes._core.types import Array, Vector
from learnbayes.rbase.random.recycling import by_columns, how_many
from learnbayes.rbase.random.streams import Rng, as_stream

_MOST_ITEMS = 4.5e15


def sample(
    x: Vector | Iterable[Any],
    size: float | None = None,
    replace: bool = False,
    prob: Vector | None = None,
    *,
    rng: Rng = None,
) -> Any:
    """Draw a sample of the items in x.

    R: ``sample``.

    Parameters
    ----------
    x : array_like or int
        The items, of any type. A bare number of 1 or more stands for 1, 2, ..., x; a list or an
        array of one number is that item alone.
    size : int, optional
        How many to draw; by default as many as there are. A fraction is dropped.
    replace : bool
        Whether an item can be drawn again.
    prob : array_like, optional
        A weight for each item, in the same order; a matrix is read column by column. The weights
        need not sum to 1.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or scalar
        The items drawn, or the item itself if `size` is 1.

    Examples
    --------
    >>> lb.set_seed(1)
    >>> lb.sample(10)
    array([ 9,  4,  7,  1,  2,  5,  3, 10,  6,  8])
    >>> lb.sample(["H", "T"], 5, replace=True, prob=[0.7, 0.3])
    array(['H', 'H', 'H', 'H', 'T'], dtype='<U1')
    """
    items = _population(x)
    n = len(items)
    k = how_many(n if size is None else size if type(size) is int else number(size, "size"), "size")
    if not isinstance(replace, int | np.bool_ | np.integer) or replace not in (0, 1):
        raise TypeError(
            f"replace must be True or False, but got {reprlib.repr(replace)}; "
            "weights go by name, as prob="
        )
    if k > n and not (replace and n):
        remedy = "ask for fewer, or pass replace=True" if n else "give at least one"
        raise ValueError(f"size is {k}, but x has {n} items; {remedy}")
    weights = None if prob is None else _weights(prob, n, 1 if replace else k)
    picks = as_stream(rng).index(n, k, replace, weights) if k else np.empty(0, np.int64)
    if isinstance(items, range):
        if k == 1:
            return items[picks.item()]
        if items.step != 1:
            picks *= items.step
        picks += items.start
        return picks
    return items.item(picks.item()) if k == 1 else items.take(picks)


def _population(x: Any) -> range | np.ndarray[Any, Any]:
    """The items of x. A range stays one, so that it costs no memory."""
    if isinstance(x, range) or (type(x) is np.ndarray and x.ndim == 1):
        return x
    if isinstance(x, int | float | np.number) and (last := number(x, "x")) >= 1:
        if last > _MOST_ITEMS:
            raise ValueError(f"x must be at most {_MOST_ITEMS:g}, but got {last:g}")
        return range(1, int(last) + 1)
    is_table = isinstance(x, pd.DataFrame) and x.shape[1] > 1  # R would sample its columns
    if x is None or callable(x) or is_table or isinstance(x, set | frozenset):
        raise TypeError(
            f"x must be a number or a sequence of items, but got a {type(x).__name__}; "
            "sample from a list of its items or of its row numbers"
        )
    if isinstance(x, Mapping):
        x = x.values()
    if isinstance(x, Iterable) and not (isinstance(x, str) or hasattr(x, "__array__")):
        x = list(x)
    return np.asarray(x).ravel(order="F")  # R reads a matrix column by column


def _weights(prob: Vector, n: int, needed: int) -> Array:
    """Checked weights, of which `needed` must be positive."""
    weights = by_columns(prob, "prob", NON_NEGATIVE)
    check_same_length(x=n, prob=weights.size)
    top = weights.max()
    if top == 0:
        raise ValueError("prob is all zeros; at least one weight must be positive")
    if top > 1e290:  # the total must not overflow
        weights = weights * 2.0**-64
    if needed > 1 and (positive := np.count_nonzero(weights)) < needed:
        raise ValueError(
            f"size is {needed}, but prob has only {positive} positive weight(s); "
            "ask for fewer, or pass replace=True"
        )
    return weights
