"""`sample` and `mvrnorm` in a user's compiled loop. See `compiling.overloading`."""

from typing import Any

import numpy as np

from learnbayes._core.domains import MOST_NUMBERS
from learnbayes._core.types import Array, Integers
from learnbayes.compiling.linear_algebra import eigensystem
from learnbayes.compiling.overloading import (
    Fallback,
    floats,
    has_names,
    has_numerals,
    is_bool,
    is_input,
    is_one,
    names_from,
    native,
    overload_of,
    plain,
    require,
    same_names,
    unknown_names,
)
from learnbayes.rbase.random import indices
from learnbayes.rbase.random.algorithms import weighted
from learnbayes.rbase.random.joint import mvrnorm
from learnbayes.rbase.random.sampling import HUGE_WEIGHT, MOST_ITEMS, sample
from learnbayes.rbase.random.streams import Rng, as_stream


@overload_of(sample)
def _sample(
    x: Any, size: Any = None, replace: bool = False, prob: Any = None, *, rng: Rng = None
) -> Any:
    if np.ndim(x) == 0:
        require(not is_bool(x) and 1 <= x <= MOST_ITEMS)
        return _indices(int(x), size, replace, prob, as_stream(rng)) + 1
    items = plain(x)
    require(items.ndim == 1)
    picks = _indices(len(items), size, replace, prob, as_stream(rng))
    return items[picks].item() if is_one(size) else unknown_names(items[picks], x)


def _indices(n: int, size: Any, replace: bool, prob: Any, stream: Any) -> Any:
    k = n if size is None else int(size)
    require(is_bool(replace) and np.ndim(replace) == 0 and n > 0)
    require(is_one(size) or (1 < k <= MOST_NUMBERS and (replace or k <= n)))
    if prob is None:
        if is_one(size):
            return stream.next_index(n)
        return _with_replacement(stream, n, k) if replace else _without_replacement(stream, n, k)

    weights, total = floats(prob), 0.0
    require(not has_numerals(prob), "prob may name the items; drop its names with np.asarray")
    require(replace or is_one(size), "weights are supported with replace=True or with size=1")
    for weight in weights:
        require(weight >= 0)
        total += weight
    require(weights.ndim == 1 and len(weights) == n and 0 < total < HUGE_WEIGHT)
    if replace and _follows_r(stream) and indices.needs_alias(weights / total):
        keep = n * (weights / total)
        picks = _by_alias(stream, k, keep, *indices.alias_queue(keep))
        return int(picks[0]) if is_one(size) else picks
    return stream.next_weighted(weights) if is_one(size) else _by_inversion(stream, k, weights)


@native(bool)
def _follows_r(stream: Any) -> Any:
    return stream.follows_r


def _with_replacement(stream: Any, n: int, size: int) -> Integers:
    picks = np.zeros(size, np.int64)
    for i in range(size):
        picks[i] = stream.next_index(n)
    return picks


@native(np.int64, 1)
def _without_replacement(stream: Any, n: int, size: int) -> Any:
    """R's way, or else those of NumPy's `permutation` and `choice`, to which a test holds this."""
    if indices.is_sparse(n, size):
        raise Fallback
    picks, pool = np.empty(size, np.int64), np.zeros(n, np.int64)
    if stream.follows_r:
        for i in range(size):
            picks[i] = stream.next_index(n - i)
        indices.take_from_pool(picks, pool)  # type: ignore[arg-type]
        return picks
    if size < n and n > 10_000:
        raise Fallback
    for i in range(size):  # Floyd's algorithm, and then a shuffle
        item = i if size == n else stream.next_index(n - size + i + 1)
        picks[i] = n - size + i if pool[item] else item
        pool[picks[i]] = 1
    for i in range(size - 1, 0, -1):
        j = stream.generator.random_interval(i) if size == n else stream.next_index(i + 1)
        picks[i], picks[j] = picks[j], picks[i]
    return picks


@native(np.int64, 1)
def _by_inversion(stream: Any, size: int, weights: Any) -> Integers:
    cdf, items = weighted.cumulative_table(weights, stream.follows_r)
    picks = np.empty(size, np.int64)
    for i in range(size):
        picks[i] = items[weighted.first_to_reach(cdf, stream.next_uniform())]
    return picks


@native(np.int64, 1)
def _by_alias(stream: Any, size: int, keep: Any, queue: Any, deficient: int) -> Integers:
    picks, outcomes = np.empty(size, np.int64), np.empty(2 * len(keep), np.int64)
    for i in range(len(outcomes)):
        outcomes[i] = i % len(keep)
    weighted.pair_off(keep, queue, deficient, outcomes[len(keep) :])  # type: ignore[arg-type]
    for i in range(size):
        picks[i] = weighted.by_alias(stream, keep, outcomes)
    return picks


def finite_vector(x: Any) -> Any:
    """A number, a vector, or a matrix of one row or column, as a vector of finite floats."""
    values = np.ravel(floats(x))
    require(np.ndim(x) < 2 or (np.ndim(x) == 2 and min(floats(x).shape) == 1))
    for value in values:
        require(np.isfinite(value))
    return values


def symmetric(matrix: Any) -> Array:
    """A covariance matrix that is symmetric but for rounding."""
    var: Array = floats(matrix)
    require(np.ndim(var) == 2 and 0 < len(var) == var.shape[1])
    for i in range(len(var)):
        for j in range(i + 1):
            require(abs(var[i, j] - var[j, i]) <= 1e-7 * abs(var[i, i] * var[j, j]) ** 0.5)
    return var


_FICKLE = (
    "the draws of mvrnorm can change wholly with the last digit of Sigma; work out Sigma before "
    "the loop, or draw with rmnorm"
)


def _has_firm_axes(var: Array) -> Any:
    """Whether the signs of the eigenvectors do not hang on rounding, as they do from 3×3 on."""
    is_diagonal = np.sum(var != 0) == len(var)
    return is_diagonal or (len(var) == 2 and abs(var[0, 0] / var[1, 1] - 1) > 1e-9)


@overload_of(mvrnorm)
def _mvrnorm(n: int = 1, mu: Any = None, Sigma: Any = None, *, rng: Rng = None) -> Any:
    same_names(mu, Sigma)
    mean, var = finite_vector(mu), symmetric(Sigma)
    p = len(mean)
    require(p == len(var) and (is_one(n) or (n >= 2 and n * p <= MOST_NUMBERS)))
    found = eigensystem(var)
    variances, axes = found[0, ::-1], found[:0:-1]
    require(variances[-1] > 1e-8 * variances[0])
    require(is_input(Sigma) or _has_firm_axes(var), _FICKLE)
    z = as_stream(rng).normal(int(n) * p).reshape(p, int(n)).T
    draws = mean + z @ (axes * np.sqrt(variances)[:, None])
    draws = draws[0] if is_one(n) else draws
    if np.ndim(mu) == 1 and has_names(mu):
        return names_from(draws, mu)
    return names_from(draws, Sigma[:, 0] if has_names(Sigma) else None)
