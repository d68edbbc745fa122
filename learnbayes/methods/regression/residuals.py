"""Find the outliers of a linear regression."""

import numpy as np

from learnbayes._core.arguments import field, matrix, number, vector
from learnbayes._core.batching import in_batches
from learnbayes._core.domains import NON_NEGATIVE, POSITIVE
from learnbayes._core.labels import entry_names
from learnbayes._core.maths import ndtr
from learnbayes._core.named_array import with_names
from learnbayes._core.types import Array, RList


def bayesresiduals(lmfit: object, post: RList, k: float, *, progress: bool | None = None) -> Array:
    """The posterior probability that each case is an outlier, with an error beyond kσ.

    R: ``bayesresiduals``.

    Given σ, a case's error is normal about its least-squares residual, with variance σ² times
    its leverage (Chaloner and Brant 1988).

    Parameters
    ----------
    lmfit : a result of `lm`, a statsmodels OLS result, or a mapping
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
        A probability for each case, under the names of the residuals.

    Examples
    --------
    >>> y = np.array([1.0, 2, 3, 2, 12])
    >>> fit = {"residuals": y - y.mean(), "x": np.ones(5)}
    >>> lb.bayesresiduals(fit, {"sigma": [3, 4, 5]}, 2).round(2)
    array([0.01, 0.  , 0.  , 0.  , 0.54])
    """
    given, X = _residuals_and_design(lmfit)
    residuals = vector(given, "residuals of lmfit", size=len(X))
    sigma = vector(field(post, "sigma", "post"), "sigma of post", POSITIVE)
    k = number(k, "k", NON_NEGATIVE)

    # Given σ, a case's ε/σ is normal with the mean residual/σ and the sd √leverage. The chance that
    # it lies above k or below −k is averaged over the draws of σ. `ndtr` is the normal cdf Φ.
    sds = np.sqrt(np.maximum(_leverages(X), 1e-300))
    probs = np.empty(len(X))
    with np.errstate(over="ignore"):
        for cases in in_batches(len(X), len(sigma), progress):
            mean, sd = residuals[cases, np.newaxis] / sigma, sds[cases, np.newaxis]
            probs[cases] = (ndtr((mean - k) / sd) + ndtr((-mean - k) / sd)).mean(axis=1)
    named: Array = with_names(np.minimum(probs, 1), entry_names(given))
    return named


def _leverages(X: Array) -> Array:
    """The diagonal of the hat matrix UUᵀ, where U is an orthonormal basis of X's columns."""
    # The columns are scaled to length 1, so that their units do not decide which are redundant.
    lengths = np.hypot.reduce(X)
    U, sizes, _ = np.linalg.svd(X / np.where(lengths > 0, lengths, 1), full_matrices=False)
    return np.asarray(U**2 @ (sizes > sizes[0] * max(X.shape) * np.finfo(float).eps))


def _residuals_and_design(lmfit: object) -> tuple[object, Array]:
    if hasattr(lmfit, "keys"):
        residuals, x = field(lmfit, "residuals", "lmfit"), field(lmfit, "x", "lmfit")
    elif hasattr(lmfit, "resid") and hasattr(lmfit, "model"):
        residuals, x = lmfit.resid, lmfit.model.exog
    else:
        raise TypeError(
            "lmfit must be a fit by lm, a fitted statsmodels regression such as OLS(y, X).fit(), "
            f"or a dict with the keys 'residuals' and 'x', but got a {type(lmfit).__name__}"
        )
    return residuals, matrix(x, "x of lmfit")
