"""Join and repeat values into a vector."""

from __future__ import annotations

from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, number, numbers
from learnbayes._core.domains import NON_NEGATIVE, check_size
from learnbayes._core.labels import entry_names
from learnbayes._core.named_array import with_names
from learnbayes._core.printing import r_label
from learnbayes._core.recycling import recycled
from learnbayes._core.types import NUMBER_TYPES, Array, Vector
from learnbayes.rbase.vectors.factors import factor
from learnbayes.rbase.vectors.reading import entries, is_categorical, joined, keyed


def c(*values: object, **named: object) -> Any:
    """Join numbers, text or vectors into one new vector.

    R: ``c``.

    Parameters
    ----------
    *values, **named : scalar or array-like
        What to join. A matrix is read column by column. None, which is R's ``NULL``, is left out;
        R's ``NA`` is ``np.nan``.

    Returns
    -------
    ndarray or NamedArray
        Floats, unless some value is text or all are True or False. It has names if any value has
        one, and factors alone give a factor. Floats cannot index an array: write positions as a
        list, ``x[[0, 2]]``.

    Examples
    --------
    >>> c(1, [2, 3]) * 2
    array([2., 4., 6.])
    >>> c(mu=70, sigma=3).to_dict()
    {'mu': 70.0, 'sigma': 3.0}
    """
    # The first three cases are several times as quick as the general one, for the body of a loop.
    if not named and NUMBER_TYPES.issuperset(map(type, values)):
        return np.array(values, float)
    if not values and NUMBER_TYPES.issuperset(map(type, named.values())):
        return with_names(np.array([*named.values()], float), [*named])
    if not named and all(map(_is_plain, values)):
        plain: tuple[Any, ...] = values
        parts = [x if type(x) is np.ndarray else (float(x),) for x in plain]
        check_size(sum(map(len, parts)), "c")
        return np.concatenate(parts)
    if not named and all(map(is_categorical, values)):
        return _joined_factors(values)

    pieces, names = [], []
    for key, value in keyed(values, named):
        if (piece := entries(value, "each argument of c")).size:
            pieces.append(piece.ravel("F"))
            names.append(names_under(key, value, piece.size))
    check_size(sum(map(len, pieces)), "c")
    whole = joined(pieces) if pieces else np.empty(0)
    if not any(names):
        return whole
    filled = (own or [""] * len(piece) for own, piece in zip(names, pieces, strict=True))
    return with_names(whole, [name for own in filled for name in own])


def _joined_factors(factors: tuple[Any, ...]) -> Any:
    """One factor, with the levels of each in turn. It is ordered only if all share one order."""
    if all(x.dtype == factors[0].dtype for x in factors):
        return pd.api.types.union_categoricals(list(factors))
    levels = joined([entries(x.dtype.categories, "the levels") for x in factors])
    return factor(joined([entries(x, "each factor") for x in factors]), pd.unique(levels))


def _is_plain(x: object) -> bool:
    """Whether `x` is a number or a vector of floats, without names."""
    return type(x) in NUMBER_TYPES or (type(x) is np.ndarray and x.ndim == 1 and x.dtype == float)


def names_under(key: str, value: object, size: int) -> list[Any]:
    """R's names for the entries of ``c(key=value)``: key, or key1, key2, ..., or key.own.

    Without a key they are the value's own names, and the list is empty if it has none.
    """
    names = entry_names(value)
    own = list(names) if names and len(names) == size else []
    if not key:
        return own
    return [
        f"{key}.{r_label(name)}" if name != "" else f"{key}{i + 1 if size > 1 else ''}"
        for i, name in enumerate(own or [""] * size)
    ]


def rep(
    x: object,
    times: Vector = 1,
    length_out: float | None = None,
    each: float = 1,
    *,
    length: float | None = None,
) -> Any:
    """Repeat values.

    R: ``rep``.

    Parameters
    ----------
    x : scalar or array-like
        Numbers, text or truth values.
    times : int or array-like
        How often to repeat the whole of `x`, or how often to repeat each entry.
    length_out, length : int, optional
        Repeat up to this length instead. R scripts use either name.
    each : int
        Repeat each entry this often first.

    Returns
    -------
    ndarray or NamedArray
        Of the type that `c` gives.

    Examples
    --------
    >>> rep([1, 2], 2), rep([1, 2], each=2), rep([1, 2], [1, 3])
    (array([1., 2., 1., 2.]), array([1., 1., 2., 2.]), array([1., 2., 2., 2.]))
    """
    if is_categorical(x) or entry_names(x) is not None:  # the levels or the names go along
        whole = c(x)
        places = rep(range(len(whole)), times, length_out, each, length=length)
        return whole[places.astype(np.intp)]
    if length_out is not None and length is not None:
        raise ValueError("give only one of length_out and length")
    values = entries(x, "x").ravel("F")
    copies = int(number(each, "each", NON_NEGATIVE))
    check_size(values.size * copies, "each")
    values = values.repeat(copies)

    if (wanted := length if length_out is None else length_out) is not None:
        size = int(number(wanted, "length_out", NON_NEGATIVE))
        check_size(size, "length_out")
        return recycled(values, size, "x")
    counts = np.floor(numbers(times, "times", NON_NEGATIVE))
    if counts.size == 1:
        check_size(values.size * counts.item(), "times")
        return recycled(values, values.size * int(counts.item()))
    if counts.size != values.size:
        raise ValueError(
            f"times must be one number, or one for each of the {values.size} values, "
            f"but has {counts.size}"
        )
    check_size(counts.sum(), "times")
    return values.repeat(counts.astype(np.intp))


def numeric(length: int = 0) -> Array:
    """A vector of zeros, for a loop to fill.

    R: ``numeric``.

    Examples
    --------
    >>> numeric(3)
    array([0., 0., 0.])
    """
    check_size(length := count(length, "length", 0), "length")
    return np.zeros(length)
