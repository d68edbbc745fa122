"""Regular sequences, and blank vectors."""

from __future__ import annotations

import math
from collections.abc import Sized
from typing import Any

import numpy as np

from learnbayes._core.arguments import count, number
from learnbayes._core.domains import NON_NEGATIVE, check_size
from learnbayes._core.types import Array, Vector
from learnbayes.rbase.vectors import naming
from learnbayes.rbase.vectors.choices import chosen


def seq(
    from_: Vector | None = None,
    to: float | None = None,
    by: float | None = None,
    length_out: float | None = None,
    along_with: Sized | None = None,
    *,
    length: float | None = None,
) -> Array:
    """Evenly spaced numbers, with both ends included.

    R: ``seq``.

    Parameters
    ----------
    from_, to : float, optional
        The first number and the limit. Each is 1 unless the other arguments fix it. On its own,
        ``seq(n)`` is 1 to n and ``seq(x)`` is 1 to the length of the vector x.
    by : float, optional
        The step; by default 1 or -1.
    length_out, length : int, optional
        How many numbers. R scripts use either name.
    along_with : array-like, optional
        Give as many numbers as this has.

    Returns
    -------
    ndarray
        Floats, since powers of NumPy integers overflow silently where those of R do not.

    Examples
    --------
    >>> seq(0, 5)
    array([0., 1., 2., 3., 4., 5.])
    >>> seq(0.1, 0.5, by=0.1)
    array([0.1, 0.2, 0.3, 0.4, 0.5])
    >>> seq(0, 1, length_out=5)
    array([0.  , 0.25, 0.5 , 0.75, 1.  ])
    """
    sizes = [size for size in (length_out, length) if size is not None]
    if along_with is not None:
        sizes.append(naming.length(along_with))
    if len(sizes) > 1:
        raise ValueError("give only one of length_out, length and along_with")
    if from_ is not None and to is None and by is None and not sizes:
        size = naming.length(from_)
        return _up_to(1.0, number(from_, "from_"), None) if size == 1 else seq_len(size)

    start = 1.0 if from_ is None else number(from_, "from_")
    end = 1.0 if to is None else number(to, "to")
    step = None if by is None else number(by, "by")
    if not sizes:
        return _up_to(start, end, step)

    size = math.ceil(number(sizes[0], "length_out", NON_NEGATIVE))
    check_size(size, "length_out")
    if to is None:
        return _steps(start, 1.0 if step is None else step, size)
    if from_ is None:
        return _steps(end, -1.0 if step is None else -step, size)[::-1].copy()
    if step is not None:
        raise ValueError("from_, to, by and length_out cannot all be given; leave one out")
    return np.linspace(start, end, size)


def seq_len(length_out: int) -> Array:
    """1, 2, ... up to `length_out`. For positions, which count from 0, use ``range``.

    R: ``seq_len``.

    Examples
    --------
    >>> seq_len(3)
    array([1., 2., 3.])
    """
    return _steps(1.0, 1.0, count(length_out, "length_out", 0))


def seq_along(along_with: object) -> Array:
    """1, 2, ... with a number for each entry. For positions, which count from 0, use ``range``.

    R: ``seq_along``.

    Examples
    --------
    >>> import numpy as np
    >>> np.cumsum([2, 4, 9]) / seq_along([2, 4, 9])
    array([2., 3., 5.])
    """
    return seq_len(naming.length(along_with))


def vector(mode: str = "logical", length: int = 0) -> Any:
    """A blank vector or list, for a loop to fill.

    R: ``vector``.

    Parameters
    ----------
    mode : {"logical", "numeric", "double", "integer", "character", "list"}
        "list" gives a list of None, and "character" an array of empty text. The others give zeros
        as floats: R widens a vector to hold what is put into it, where NumPy would round.
    length : int
        The number of entries.

    Returns
    -------
    ndarray or list

    Examples
    --------
    >>> vector("list", 2), vector("numeric", 2)
    ([None, None], array([0., 0.]))
    """
    mode = chosen(mode, "mode", ["logical", "numeric", "double", "integer", "character", "list"])
    check_size(size := count(length, "length", 0), "length")
    if mode == "list":
        return [None] * size
    return np.full(size, "", object) if mode == "character" else np.zeros(size)


def _up_to(start: float, end: float, step: float | None) -> Array:
    """The steps from `start` that do not pass `end`, forgiving as much rounding as R does."""
    if step is None:
        check_size(abs(end - start), "to")
        return _steps(start, math.copysign(1, end - start), int(abs(end - start) + 1 + 2**-23))
    if start == end:
        return _steps(start, 0.0, 1)
    if step == 0 or (step > 0) != (end > start):
        sign = "positive" if end > start else "negative"
        raise ValueError(f"by must be {sign} to go from {start:g} to {end:g}, but got {step:g}")
    check_size((end - start) / step, "by")
    values = _steps(start, step, int((end - start) / step + 1e-10) + 1)
    values[-1] = min(values[-1], end) if step > 0 else max(values[-1], end)
    return values


def _steps(start: float, step: float, size: int) -> Array:
    """start, start + step, ..., with the rounding of R's ``start + (0:n) * step``."""
    check_size(size, "seq")
    values = np.arange(size, dtype=np.float64)
    values *= step
    values += start
    return values
