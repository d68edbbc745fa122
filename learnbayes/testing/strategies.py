"""Hypothesis strategies for valid inputs. This module alone needs ``pip install hypothesis``.

>>> import numpy as np
>>> from hypothesis import given
>>> from learnbayes.testing.strategies import beta_shapes, binomial_data
>>> @given(beta_shapes(), binomial_data())
... def test_predictions_add_up(ab, data):
...     n = sum(data)
...     assert np.isclose(np.sum(pbetap(ab, n, np.arange(n + 1))), 1)
>>> test_predictions_add_up()
"""

import math

import numpy as np
import pandas as pd
from hypothesis import strategies as st

from learnbayes._core.types import Array


def positive_numbers(low: float = 1e-3, high: float = 1e3) -> st.SearchStrategy[float]:
    """Numbers from `low` to `high`, spread over the orders of magnitude: sds, rates, shapes."""
    if not 0 < low <= high < math.inf:
        raise ValueError(f"low and high must be finite with 0 < low <= high, but got {low}, {high}")
    powers = st.floats(math.log10(low), math.log10(high))
    return powers.map(lambda power: min(max(math.pow(10, power), low), high))


def probabilities(margin: float = 1e-6) -> st.SearchStrategy[float]:
    """Probabilities that keep `margin` away from 0 and 1."""
    if not 0 <= margin <= 0.5:
        raise ValueError(f"margin must be between 0 and 0.5, but got {margin}")
    return st.floats(margin, 1 - margin)


def seeds() -> st.SearchStrategy[int]:
    """Seeds that both `set_seed` and ``rng=`` take."""
    return st.integers(0, 2**31 - 1)


def beta_shapes(low: float = 1e-2, high: float = 1e4) -> st.SearchStrategy[Array]:
    """The shapes (a, b) of a beta distribution, each from `low` to `high`."""
    shape = positive_numbers(low, high)
    return st.tuples(shape, shape).map(np.array)


@st.composite
def quantile_pairs(
    draw: st.DrawFn, low: float = 0, high: float = 1
) -> tuple[dict[str, float], dict[str, float]]:
    """Two quantiles ``{"p": ..., "x": ...}`` in rising order, with x between `low` and `high`.

    The default range suits `beta_select`; any range suits `normal_select`.
    """
    if not -math.inf < low < high < math.inf:
        raise ValueError(f"low and high must be finite with low < high, but got {low}, {high}")

    def rising() -> tuple[float, float]:
        first = draw(st.floats(0.01, 0.97))
        return first, draw(st.floats(first + 0.01, 0.99))

    first, second = (
        {"p": p, "x": low + share * (high - low)}
        for p, share in zip(rising(), rising(), strict=True)
    )
    return first, second


def probability_vectors(min_size: int = 1, max_size: int = 30) -> st.SearchStrategy[Array]:
    """Positive probabilities that sum to 1, often with ties."""
    if min_size < 1:
        raise ValueError(f"min_size must be at least 1, but got {min_size}")
    weights = st.lists(st.floats(1e-6, 1) | st.just(0.5), min_size=min_size, max_size=max_size)
    return weights.map(lambda weight: np.divide(weight, sum(weight)))


@st.composite
def discrete_priors(
    draw: st.DrawFn, low: float = 0, high: float = 1, max_size: int = 30
) -> "pd.Series[float]":
    """A Series of probabilities, labelled by rising values strictly between `low` and `high`."""
    if not -math.inf < low < high < math.inf:
        raise ValueError(f"low and high must be finite with low < high, but got {low}, {high}")
    steps = draw(st.sets(st.integers(1, 999), min_size=min(2, max_size), max_size=max_size))
    values = low + (high - low) * np.array(sorted(steps)) / 1000
    return pd.Series(draw(probability_vectors(len(steps), len(steps))), values)


@st.composite
def binomial_data(draw: st.DrawFn, max_trials: int = 1000) -> tuple[int, int]:
    """The numbers of successes and of failures, in 1 to `max_trials` trials."""
    trials = draw(st.integers(1, max_trials))
    successes = draw(st.integers(0, trials))
    return successes, trials - successes


def binomial_tables(max_rows: int = 20, max_trials: int = 1000) -> st.SearchStrategy[Array]:
    """Rows of successes y and trials n, as `betabinexch` takes them."""
    rows = st.lists(binomial_data(max_trials), min_size=2, max_size=max_rows)
    return rows.map(lambda counts: np.cumsum(counts, axis=1, dtype=float))


@st.composite
def covariance_matrices(draw: st.DrawFn, size: int | None = None) -> Array:
    """Symmetric, positive definite matrices of `size` rows (by default, 1 to 5)."""
    if size is not None and size < 1:
        raise ValueError(f"size must be at least 1, but got {size}")
    k = size or draw(st.integers(1, 5))
    loadings = np.reshape(draw(st.lists(st.floats(-1, 1), min_size=k * k, max_size=k * k)), (k, k))
    scales = np.array(draw(st.lists(positive_numbers(0.01, 100), min_size=k, max_size=k)))
    covariance: Array = (loadings @ loadings.T + 0.05 * np.eye(k)) * np.outer(scales, scales)
    return (covariance + covariance.T) / 2
