"""A table of means that rise along its rows and its columns."""

from __future__ import annotations

import math

import numpy as np

from learnbayes._core.arguments import columns, count, matrix, number, vector
from learnbayes._core.batching import in_batches
from learnbayes._core.domains import FINITE, POSITIVE, SMALLEST, check_representable, check_size
from learnbayes._core.named_array import with_names
from learnbayes._core.types import Array, FloatView, Matrix, Vector
from learnbayes.compiling.registry import compilable
from learnbayes.compiling.starting import accelerate
from learnbayes.methods.hierarchical.group_means import GROUP_COLUMNS
from learnbayes.methods.sampling.truncated_normal import truncated_normal
from learnbayes.rbase.random.streams import Rng, as_stream

# Where LearnBayes starts the study of grade point averages in Albert (1994).
_GPA_START = (
    (1.59, 1.59, 1.59, 1.67, 1.88),
    (1.85, 1.85, 1.85, 1.88, 1.88),
    (1.85, 1.85, 1.85, 2.10, 2.10),
    (2.04, 2.11, 2.11, 2.33, 2.33),
    (2.31, 2.33, 2.33, 2.33, 2.33),
    (2.37, 2.47, 2.64, 2.66, 2.66),
    (2.37, 2.63, 2.74, 2.76, 2.91),
    (2.64, 3.02, 3.02, 3.07, 3.34),
)


@np.errstate(all="ignore")
def ordergibbs(
    data: Matrix,
    m: int,
    *,
    sd: float = 0.65,
    shape: Vector = (8, 5),
    start: Matrix | None = None,
    rng: Rng = None,
    progress: bool | None = None,
) -> Array:
    """Sample the posterior of a table of means, known only to rise along both of its axes.

    R: ``ordergibbs``.

    A Gibbs sampler draws each mean from its normal likelihood, truncated to lie between its
    neighbours. The defaults are R's fixed values, which suit the data set ``iowagpa``.

    Parameters
    ----------
    data : array_like or DataFrame
        The observed mean and the size of each cell. They fill the table row by row, from its
        last row (the highest means) up to its first.
    m : int
        The number of draws.
    sd : float
        The known sd of one observation.
    shape : pair of int
        The table's numbers of rows and columns.
    start : array_like, optional
        An ordered table from which the chain starts. By default R's for an 8×5 table, and
        otherwise the overall mean in every cell.
    rng : int, Generator or RStream, optional
        The source of the draws; by default, the stream that `set_seed` sets.
    progress : bool, optional
        Whether to show a progress bar; by default, only on a long run that someone is watching.

    Returns
    -------
    ndarray
        A row for each draw, which holds the table column by column.

    Examples
    --------
    >>> draws = ordergibbs(data("iowagpa"), 500, rng=1)
    >>> table = draws.mean(axis=0).reshape((8, 5), order="F")
    >>> table[-1, -2:].round(1)
    array([3.1, 3.3])
    """
    y, n = columns(data, "data", GROUP_COLUMNS, mean=FINITE, count=POSITIVE)
    m, sd = count(m, "m"), number(sd, "sd", POSITIVE)
    height, width = (count(side, "shape") for side in vector(shape, "shape", size=2))
    if len(y) != height * width:
        raise ValueError(
            f"data must have {height * width} rows, one for each cell of the {height}×{width} "
            f"table, but has {len(y)}; for another table, give its shape"
        )
    check_size(m * len(y), "m")
    errors = np.maximum(sd / np.sqrt(n), SMALLEST)  # never 0, as the sampler divides by them
    means, sds = (np.flipud(x.reshape(height, width)).copy() for x in (y, errors))
    if start is None:
        start = _GPA_START if means.shape == (8, 5) else np.full(means.shape, y @ (n / n.sum()))
    # A border of infinities gives every cell four neighbours.
    table = np.pad(_ordered(start, means.shape), 1, constant_values=(-math.inf, math.inf))

    stream = as_stream(rng)
    gibbs = accelerate(_gibbs, steps=3 * m * len(y))  # a cell is about 3 steps
    draws = np.empty((m, width, height))
    for rows in in_batches(m, len(y), progress, first=100):
        u = stream.uniform(draws[rows].size).reshape(-1, height, width)
        gibbs(height, width, means.data, sds.data, table.data, u.data, draws[rows].data)
    check_representable("rescale the data", draws)
    return with_names(draws.reshape(m, -1))


def _ordered(start: Matrix, shape: tuple[int, ...]) -> Array:
    table = matrix(start, "start", columns=shape[1])
    if table.shape != shape:
        raise ValueError(f"start must have the table's shape {shape}, but has {table.shape}")
    if any((np.diff(table, axis=axis) < 0).any() for axis in (0, 1)):
        raise ValueError("start must not fall along a row or down a column; sort it both ways")
    return np.ascontiguousarray(table)


@compilable
def _gibbs(
    height: int,
    width: int,
    means: FloatView,
    sds: FloatView,
    table: FloatView,
    u: FloatView,
    draws: FloatView,
) -> None:
    """Update every cell of `table` at each step, and keep a copy of it in `draws`.

    Because of its border, cell (i, j) is ``table[i + 1, j + 1]``. The uniforms `u` are drawn in
    advance, one for each cell at each step.
    """
    for t in range(len(u)):
        for i in range(height):
            for j in range(width):
                # μ | the rest is normal(mean, sd²), truncated to lie between its neighbours
                lo = max(table[i, j + 1], table[i + 1, j])  # above, and to the left
                hi = min(table[i + 2, j + 1], table[i + 1, j + 2])  # below, and to the right
                mu = truncated_normal(u[t, i, j], means[i, j], sds[i, j], lo, hi)
                table[i + 1, j + 1] = draws[t, j, i] = mu
