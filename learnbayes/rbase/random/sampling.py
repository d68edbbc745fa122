"""Sample from a population, with or without replacement and weights."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import flat, number
from learnbayes._core.domains import NON_NEGATIVE, check_same_length
from learnbayes._core.labels import entry_names_of, text_names_of
from learnbayes._core.named_array import NamedArray, with_names
from learnbayes._core.types import Array, Vector
from learnbayes.rbase.random.repeating import FEW
from learnbayes.rbase.random.streams import Rng, as_stream
from learnbayes.rbase.random.variate import how_many
from learnbayes.rbase.vectors.reading import is_categorical, is_dict_of_columns

MOST_ITEMS = 4.5e15

# Above this, a total of weights could overflow.
HUGE_WEIGHT = 1e290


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
        The items drawn, with their names if they have any, or the item itself if `size` is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> sample(10)
    array([ 9,  4,  7,  1,  2,  5,  3, 10,  6,  8])
    >>> sample(["H", "T"], 5, replace=True, prob=[0.7, 0.3])
    array(['H', 'H', 'H', 'H', 'T'], dtype='<U1')
    """
    items, n = _population(x)
    k = how_many(n if size is None else size if type(size) is int else number(size, "size"), "size")
    if not isinstance(replace, (int, np.bool_, np.integer)) or replace not in (0, 1):
        raise TypeError(
            f"replace must be True or False, but got {reprlib.repr(replace)}; "
            "weights go by name, as prob="
        )
    if k > n and not (replace and n):
        remedy = "ask for fewer, or pass replace=True" if n else "give at least one"
        raise ValueError(f"size is {k}, but x has {n} items; {remedy}")
    if isinstance(prob, Mapping | pd.Series | NamedArray):
        _check_labels(items, prob)
    stream, weights = as_stream(rng), None if prob is None else flat(prob, "prob")

    few = _few_and_valid(weights, n) if k == 1 and weights is not None else ()
    if k == 1 and (weights is None or few):
        with stream.lock:  # a step of a user's loop, for which arrays would be slow
            pick = stream.next_index(n) if weights is None else stream.next_weighted(few)
    else:
        if weights is not None:
            check_same_length(x=n, prob=weights.size)
            weights = checked_weights(weights, needed=1 if replace else k)
        picks = stream.index(n, k, replace, weights) if k else np.empty(0, np.int64)
        if k != 1:
            if isinstance(items, range):
                return _from_range(items, picks)
            if is_categorical(x):  # a factor keeps all its levels
                return pd.Categorical(x)[picks]  # type: ignore[arg-type]
            names = entry_names_of(x)
            return with_names(items[picks], names.labels[picks]) if names and k else items[picks]
        pick = picks.item()
    return items[pick] if isinstance(items, range) else items.item(pick)


def _population(x: object) -> tuple[range | NDArray[Any], int]:
    """The items of x, and their number. A range stays one, so that it costs no memory."""
    if type(x) is int and 1 <= x <= MOST_ITEMS:
        return range(1, x + 1), x
    if type(x) is np.ndarray and x.ndim == 1:
        return x, x.size
    if isinstance(x, int | float | np.number) and (last := number(x, "x")) >= 1:
        x = range(1, int(last) + 1)
    if isinstance(x, range):
        n = x.index(x[-1]) + 1 if x else 0  # len fails beyond the machine's integers
        if n > MOST_ITEMS:
            raise ValueError(f"x must be at most {MOST_ITEMS:g}, but got {n:g}")
        return x, n
    items = _as_array(x).ravel(order="F")  # R reads a matrix column by column
    return items, items.size


def _as_array(x: object) -> NDArray[Any]:
    # R would sample the columns of a table.
    has_columns = is_dict_of_columns(x) and len(x) > 1
    is_table = has_columns or (isinstance(x, pd.DataFrame) and x.shape[1] > 1)
    if x is None or callable(x) or is_table or isinstance(x, set | frozenset):
        raise TypeError(
            f"x must be a number or a sequence of items, but got a {type(x).__name__}; "
            "sample from a list of its items or of its row numbers"
        )
    if isinstance(x, np.ma.MaskedArray) and np.ma.is_masked(x):
        missing: Any = np.nan if x.dtype.kind in "biuf" else None
        return np.where(x.mask, missing, x.data)
    if isinstance(x, Mapping):
        x = x.values()
    if isinstance(x, Iterable) and not (isinstance(x, str) or hasattr(x, "__array__")):
        x = list(x)
    return np.asarray(x)


def _check_labels(items: range | NDArray[Any], prob: object) -> None:
    """Refuse weights that are labelled by these items, but in another order."""
    labels = list(text_names_of(prob) or ())
    given = [str(item) for item in items[: len(labels) + 1]]
    if labels != given and sorted(labels) == sorted(given):
        raise ValueError(
            f"x goes {given[:4]}, but prob is labelled {labels[:4]}; put them in the same order"
        )


def _from_range(items: range, picks: NDArray[np.integer[Any]]) -> NDArray[np.int64]:
    """``items[picks]``, worked out in the memory of `picks`."""
    values = picks.astype(np.int64, copy=False)
    if items.step != 1:
        values *= items.step
    values += items.start
    return values


def _few_and_valid(weights: Array, n: int) -> tuple[float, ...]:
    """The weights as a tuple if they are few and plainly valid, and otherwise an empty one."""
    few = tuple(weights.tolist()) if weights.size == n <= FEW else ()
    return few if 0 < sum(few) < HUGE_WEIGHT and min(few) >= 0 else ()


def checked_weights(weights: Array, needed: int) -> Array:
    """The weights, checked to have at least `needed` positive ones, and scaled down if huge."""
    NON_NEGATIVE.check(weights, "prob")
    top = weights.max(initial=0)
    if top == 0:
        raise ValueError("prob is all zeros; at least one weight must be positive")
    if top > HUGE_WEIGHT:
        weights = weights * 2.0**-64
    if needed > 1 and (positive := np.count_nonzero(weights)) < needed:
        raise ValueError(
            f"size is {needed}, but prob has only {positive} positive weight(s); "
            "ask for fewer, or pass replace=True"
        )
    return weights
