"""Normal linear regression: the posterior, and predictions from it."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from learnbayes._core.arguments import count, field, matrix, number, vector
from learnbayes._core.design import (
    check_independent,
    coefficients,
    invert_lower,
    lower_factor,
    new_cases,
    response_and_design,
)
from learnbayes._core.domains import NON_NEGATIVE, POSITIVE, check_representable, check_size
from learnbayes._core.labels import names_of
from learnbayes._core.results import result
from learnbayes._core.types import Array, Matrix, RList, Vector
from learnbayes.diagnostics.draws import Draws
from learnbayes.diagnostics.frames import parameter_names
from learnbayes.rbase.random.streams import Rng, as_stream


@result
class RegressionDraws(Draws):
    """Independent draws from the posterior of a linear regression.

    Attributes
    ----------
    beta : ndarray
        The coefficients, m×p.
    sigma : ndarray
        The m standard deviations of the errors.
    names : tuple of str or None
        The names of X's columns.
    """

    beta: Array
    sigma: Array
    names: tuple[str, ...] | None = dataclasses.field(default=None, kw_only=True)

    def to_frame(self) -> pd.DataFrame:
        """The draws as a table: a column for each coefficient, then ``sigma``."""
        given = None if "sigma" in (self.names or ()) else self.names
        names = [*parameter_names("beta", self.beta.shape[1], given), "sigma"]
        return pd.DataFrame(np.column_stack([self.beta, self.sigma]), columns=names, copy=False)

    def _shown(self) -> Mapping[str, Any]:
        return {**self, "beta": pd.DataFrame(self.beta, columns=self.names)} if self.names else self


def blinreg(
    y: Vector, X: Matrix, m: int, prior: RList | None = None, *, rng: Rng = None
) -> RegressionDraws:
    """Draw from the posterior of the regression y = Xβ + ε, with normal errors of sd σ.

    R: ``blinreg``.

    Parameters
    ----------
    y : array_like
        The n responses.
    X : array_like or DataFrame
        The n×p design, with a column of ones if there is to be an intercept.
    m : int
        The number of draws.
    prior : mapping, optional
        Zellner's g prior, under which β is normal with mean ``b0`` (or ``beta0``) and covariance
        ``c0``·σ²(XᵀX)⁻¹. By default β is flat. Either way, log σ is flat.
    rng : int, Generator or RStream, optional
        The source of the draws; by default, the stream that `set_seed` sets.

    Returns
    -------
    RegressionDraws
        ``beta`` and ``sigma``.

    Examples
    --------
    >>> birds = lb.data("birdextinct").assign(one=1)
    >>> fit = lb.blinreg(np.log(birds.time), birds[["one", "nesting"]], 5000, rng=1)
    >>> fit.summary()["mean"].round(1).to_dict()
    {'one': 0.3, 'nesting': 0.3, 'sigma': 0.8}
    """
    names = names_of(X)
    y, X = response_and_design(y, X)
    m, p = count(m, "m"), X.shape[1]
    check_size(m * (p + 1), "m")
    stream = as_stream(rng)
    mean, root, df, scale = _posterior(y, X, prior, names)

    with np.errstate(all="ignore"):
        sigma = scale / np.sqrt(2 * stream.gamma(m, df / 2))
        beta = (root @ stream.normal(m * p).reshape(p, m)).T
        beta *= sigma[:, np.newaxis]
        beta += mean
    check_representable("rescale y or X", beta, sigma)
    return RegressionDraws(beta, sigma, names=names)


@np.errstate(all="ignore")
def _posterior(
    y: Array, X: Array, prior: RList | None, names: tuple[str, ...] | None
) -> tuple[Array, Array, int, float]:
    """The mean, root, df and scale for which σ² is scale²/χ²(df), and β is mean + σ·root·N."""
    n, p = X.shape
    both = lower_factor(np.column_stack([y, X]))
    residual, fitted, root = both[0, 0], both[1:, 0], both[1:, 1:]
    check_independent(root, names)
    inverse = invert_lower(root)
    estimate = inverse @ fitted

    if prior is None or (isinstance(prior, dict | list | tuple) and not prior):
        mean, df, scale = estimate, n - p, residual
    else:
        c0 = number(field(prior, "c0", "prior"), "c0 of prior", POSITIVE)
        key = "b0" if field(prior, "beta0", "prior", None) is None else "beta0"
        b0 = coefficients(field(prior, key, "prior"), f"{key} of prior", p)
        trust = c0 / (c0 + 1)
        mean, inverse = trust * estimate + b0 / (c0 + 1), inverse * math.sqrt(trust)
        df, scale = n, math.hypot(residual, *(root @ b0 - fitted) / math.sqrt(c0 + 1))
    if scale <= 1e-15 * math.sqrt(n) * np.hypot.reduce(np.abs(root) @ np.abs(estimate)):
        raise ValueError(
            f"X fits the {n} values of y exactly, so the posterior of sigma is improper; "
            "give more data, or fewer columns"
        )
    return mean, inverse, df, scale


def blinregexpected(X1: Matrix, theta_sample: RList) -> Array:
    """Draws of the mean response xβ at new covariates.

    R: ``blinregexpected``.

    Parameters
    ----------
    X1 : array_like or DataFrame
        A row of covariates for each new case, in the order of X's columns.
    theta_sample : mapping
        The result of `blinreg`, or any mapping with the m×p draws ``beta``.

    Returns
    -------
    ndarray
        A row for each draw and a column for each case.

    Examples
    --------
    >>> lb.blinregexpected([[1, 0], [1, 10]], {"beta": [[2, 0.5], [3, 0.25]]})
    array([[2. , 7. ],
           [3. , 5.5]])
    """
    return linear_predictor(X1, field(theta_sample, "beta", "theta_sample"), "beta of theta_sample")


def blinregpred(X1: Matrix, theta_sample: RList, *, rng: Rng = None) -> Array:
    """Draws of future responses at new covariates, from their predictive distribution.

    R: ``blinregpred``.

    Parameters
    ----------
    X1 : array_like or DataFrame
        A row of covariates for each new case, in the order of X's columns.
    theta_sample : mapping
        The result of `blinreg`, or any mapping with the draws ``beta`` and ``sigma``.
    rng : int, Generator or RStream, optional
        The source of the draws; by default, the stream that `set_seed` sets.

    Returns
    -------
    ndarray
        A row for each draw and a column for each case.

    Examples
    --------
    >>> lb.set_seed(1)
    >>> lb.blinregpred([1, 10], {"beta": [[2, 0.5], [3, 0.25]], "sigma": [1, 2]}).round(2)
    array([[6.37],
           [5.87]])
    """
    y = blinregexpected(X1, theta_sample)
    sigma = field(theta_sample, "sigma", "theta_sample")
    sigma = vector(sigma, "sigma of theta_sample", NON_NEGATIVE, size=len(y))
    errors = as_stream(rng).normal(y.size).reshape(y.T.shape).T
    with np.errstate(all="ignore"):
        errors *= sigma[:, np.newaxis]
        y += errors
    check_representable("rescale the response", y)
    return y


def linear_predictor(X1: Matrix, draws: Matrix, name: str) -> Array:
    """xβ for each draw of β (the rows) and each case x (the columns)."""
    beta = matrix(draws, name)
    X1 = new_cases(X1, beta.shape[1])
    check_size(len(beta) * len(X1), "X1")
    with np.errstate(all="ignore"):
        predictor = (X1 @ beta.T).T
    check_representable("rescale X1", predictor)
    return predictor
