"""Find the outliers of a linear regression."""

from typing import Any

import numpy as np
import scipy
from scipy.special import ndtr

from learnbayes._core.arguments import field, matrix, number, vector
from learnbayes._core.domains import NON_NEGATIVE, POSITIVE
from learnbayes._core.pacing import paced
from learnbayes._core.types import Array, RList


def bayesresiduals(lmfit: Any, post: RList, k: float, *, progress: bool | None = None) -> Array:
    """The posterior probability that each case is an outlier, with an error beyond kσ.

    R: ``bayesresiduals``.

    Given σ, a case's error is normal about its least-squares residual, with variance σ² times
    its leverage (Chaloner and Brant 1988).

    Parameters
    ----------
    lmfit : statsmodels OLS result or mapping
        The least-squares fit. A mapping holds its ``residuals`` and the design ``x``.
    post : mapping
        The result of `blinreg`, or any mapping with the draws ``sigma``.
    k : float
        How many standard deviations make an outlier.
    progress : bool, optional
        Whether to show a progress bar; by default, only on a long run that someone is watching.

    Returns
    -------
    ndarray
        A probability for each case.

    Examples
    --------
    >>> y = np.array([1.0, 2, 3, 2, 12])
    >>> fit = {"residuals": y - y.mean(), "x": np.ones(5)}
    >>> lb.bayesresiduals(fit, {"sigma": [3, 4, 5]}, 2).round(2)
    array([0.01, 0.  , 0.  , 0.  , 0.54])
    """
    residuals, leverage = _residuals_and_leverages(lmfit)
    sigma = vector(field(post, "sigma", "post"), "sigma of post", POSITIVE)
    k = number(k, "k", NON_NEGATIVE)

    spread = np.sqrt(np.maximum(leverage, 1e-300))[:, np.newaxis]
    probs = np.empty(len(residuals))
    with np.errstate(over="ignore"):
        for cases in paced(len(probs), len(sigma), progress):
            size, sd = np.abs(residuals[cases, np.newaxis]) / sigma, spread[cases]
            near = ndtr((size - k) / sd).mean(axis=1)
            # The tail on the far side of zero seldom reaches the last digit of the sum.
            felt = ndtr((-size.min(axis=1) - k) / sd[:, 0]) > 1e-16 * near
            near[felt] += ndtr((-size[felt] - k) / sd[felt]).mean(axis=1)
            probs[cases] = near
    return np.minimum(probs, 1)


def _residuals_and_leverages(lmfit: Any) -> tuple[Array, Array]:
    if not hasattr(lmfit, "keys"):
        if not (hasattr(lmfit, "resid") and hasattr(lmfit, "model")):
            raise TypeError(
                "lmfit must be a fitted statsmodels regression, such as OLS(y, X).fit(), or a "
                f"dict with the keys 'residuals' and 'x', but got a {type(lmfit).__name__}"
            )
        lmfit = {"residuals": lmfit.resid, "x": lmfit.model.exog}
    X = matrix(field(lmfit, "x", "lmfit"), "x of lmfit")
    residuals = vector(field(lmfit, "residuals", "lmfit"), "residuals of lmfit", size=len(X))
    lengths = np.hypot.reduce(X)
    basis = scipy.linalg.orth(X / np.where(lengths > 0, lengths, 1))  # a redundant column adds none
    return residuals, (basis**2).sum(axis=1)
