"""Whether chains have converged.

`gelman_diag` compares parallel chains (Gelman and Rubin 1992; Brooks and Gelman 1998), and
`geweke_diag` the start of one chain with its end (Geweke 1992).
"""

from __future__ import annotations

import math
from typing import overload

import numpy as np
import scipy

from learnbayes._core.arguments import flag, number
from learnbayes._core.domains import OPEN_UNIT, check_size
from learnbayes._core.named_array import NamedArray
from learnbayes._core.printing import r_number
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array
from learnbayes.diagnostics.chains import McmcList
from learnbayes.diagnostics.making_chains import (
    Chains,
    OneChain,
    is_several,
    mcmc_list,
    one_chain,
    window,
)
from learnbayes.diagnostics.summary import rounded_text
from learnbayes.diagnostics.time_series import deviations, mean_and_sd, spectral_size, unit_of


@result
class GelmanDiag(Result):
    """How far the spread of each variable might shrink if the chains ran on. Near 1 is good.

    Attributes
    ----------
    psrf : NamedArray
        Each variable's potential scale reduction factor, with an upper confidence limit.
    mpsrf : float or None
        The factor for the worst linear combination of the variables.

    Examples
    --------
    >>> gelman_diag([[1, 3, 2, 4], [7, 9, 8, 6]], autoburnin=False).psrf.round(1)
         Point est. Upper C.I.
    [1,]         4.8        10.5
    """

    psrf: NamedArray
    mpsrf: float | None

    def __repr__(self) -> str:
        text = f"Potential scale reduction factors:\n\n{rounded_text(self.psrf, 3)}\n"
        if self.mpsrf is None:
            return text
        return f"{text}\nMultivariate psrf\n\n{r_number(self.mpsrf, 3)}"


def gelman_diag(
    x: Chains,
    confidence: float = 0.95,
    transform: bool = False,
    autoburnin: bool = True,
    multivariate: bool = True,
) -> GelmanDiag:
    """Compare the variance between parallel chains with the variance within them.

    R: ``gelman.diag``, from coda.

    Parameters
    ----------
    x : McmcList, or a list of chains
        Two chains or more, from starts that lie far apart.
    confidence : float
        The coverage of the interval whose upper limit is given.
    transform : bool
        Whether to take logits of variables between 0 and 1, and logs of other positive ones.
    autoburnin : bool
        Whether to drop the first half of the iterations, if they are still there.
    multivariate : bool
        Whether to give the factor for all the variables together.

    Returns
    -------
    GelmanDiag

    Examples
    --------
    >>> set_seed(1)
    >>> gelman_diag(mcmc_list(rnorm(200), rnorm(200, mean=2)))
    Potential scale reduction factors:
    <BLANKLINE>
         Point est. Upper C.I.
    [1,]       2.79       5.67
    """
    chains, confidence = mcmc_list(x), number(confidence, "confidence", OPEN_UNIT)
    transform, multivariate = flag(transform, "transform"), flag(multivariate, "multivariate")
    if len(chains) < 2:
        raise ValueError("x must have at least two chains; join them with mcmc_list")
    if flag(autoburnin, "autoburnin") and chains[0].start < chains[0].end / 2:
        chains = window(chains, start=min(chains[0].end / 2 + 1, chains[0].end))
    if len(chains[0]) < 2:
        raise ValueError("x must have at least two draws in each chain, after any burn-in")

    variables = chains.by_variable()
    if multivariate:
        check_size(4 * len(variables) ** 2, "x, with multivariate=True,")
    for draws in variables:
        if transform and draws.min() > 0:
            draws[:] = scipy.special.logit(draws) if draws.max() < 1 else np.log(draws)
        draws /= unit_of(draws.ravel())  # the factors do not depend on the units
    factors = [_scale_reduction(draws, confidence) for draws in variables]
    psrf = NamedArray(factors, chains[0].names or None, ["Point est.", "Upper C.I."])
    mpsrf = _multivariate_reduction(variables) if multivariate and len(variables) > 1 else None
    return GelmanDiag(psrf, mpsrf)


def _scale_reduction(draws: Array, confidence: float) -> Array:
    """The factor √(V/W) and its upper limit, for one variable in m chains of n draws.

    W is the variance within the chains, B/n is the variance between their means, and V is the
    estimate of the posterior variance that pools the two.
    """
    m, n = draws.shape
    variances = (deviations(draws.T) ** 2).sum(axis=0) / (n - 1)
    squares = deviations(draws.mean(axis=1)) ** 2
    within, between = variances.mean(), n * squares.sum() / (m - 1)
    if within == 0:  # no chain moved: infinite if they differ, and undefined if they agree
        return np.full(2, math.inf if between else math.nan)

    # V = a W + b B. Its own variance gives its degrees of freedom, d = 2V²/var(V).
    a, b = (n - 1) / n, (m + 1) / (m * n)
    pooled = a * within + b * between
    var_within, covariance = np.cov(variances, n * squares)[0] / m
    var_pooled = a**2 * var_within + b**2 * 2 * between**2 / (m - 1) + 2 * a * b * covariance
    correction = (2 * pooled**2 + 3 * var_pooled) / (2 * pooled**2 + var_pooled)  # (d + 3)/(d + 1)

    # B/W has about an F distribution, whose upper quantile gives the upper limit.
    df_within, tail = 2 * within**2 / max(var_within, 1e-12 * within**2), (1 - confidence) / 2
    if df_within > 4e5:  # as in R, F is then taken at its limit, χ²/df
        upper = scipy.special.chdtri(m - 1, tail) / (m - 1)
    else:
        upper = scipy.special.fdtri(m - 1, df_within, 1 - tail)
    f = np.array([1, upper])
    return np.asarray(np.sqrt(correction * (a + f * b * between / within)))


def _multivariate_reduction(variables: Array) -> float:
    """The multivariate factor, which comes from the largest eigenvalue of W⁻¹B."""
    p, m, n = variables.shape
    centred = deviations(variables.T).reshape(n * m, p)
    sd = np.sqrt((centred**2).sum(axis=0) / (m * (n - 1)))
    means = deviations(variables.mean(axis=2).T)
    if means[:, sd == 0].any():
        return math.inf
    # A variable that is constant, or that the others determine, adds no direction.
    scale = np.where(sd > 0, sd, 1)
    centred, means = centred / scale, means / scale
    precision = np.linalg.pinv(centred.T @ centred / (m * (n - 1)), 1e-13, hermitian=True)
    largest = np.linalg.eigvalsh(means @ precision @ means.T / (m - 1))[-1]
    # coda has the number of variables here, where the paper has the number of chains.
    return math.sqrt((n - 1) / n + (1 + 1 / p) * largest)


@result
class GewekeDiag(Result):
    """How far the mean of the start of a chain lies from that of its end.

    Attributes
    ----------
    z : NamedArray
        The difference over its standard error for each variable: about standard normal if the
        chain has settled, and NaN if it never moved in one of the two parts.
    frac : ndarray
        The shares of the chain in the two parts.

    Examples
    --------
    >>> geweke_diag(rnorm(200, rng=1)).frac
    array([0.1, 0.5])
    """

    z: NamedArray
    frac: Array

    def __repr__(self) -> str:
        first, second = map(r_number, self.frac.tolist())
        scores = rounded_text(self.z, 4)
        return (
            f"\nFraction in 1st window = {first}\nFraction in 2nd window = {second}\n\n{scores}\n"
        )


@overload
def geweke_diag(x: McmcList, frac1: float = ..., frac2: float = ...) -> list[GewekeDiag]: ...
@overload
def geweke_diag(x: OneChain, frac1: float = ..., frac2: float = ...) -> GewekeDiag: ...
def geweke_diag(x: Chains, frac1: float = 0.1, frac2: float = 0.5) -> GewekeDiag | list[GewekeDiag]:
    """Compare the mean of the first part of a chain with that of its last part.

    R: ``geweke.diag``, from coda.

    Parameters
    ----------
    x : Mcmc, McmcList, or whatever `mcmc` takes
        The draws.
    frac1, frac2 : float
        The shares of a chain in the first and the last part.

    Returns
    -------
    GewekeDiag
        For several chains, a list of these.

    Examples
    --------
    >>> set_seed(1)
    >>> noise = rnorm(1000)
    >>> z = geweke_diag({"noise": noise, "drift": noise + seq(1000) / 500}).z
    >>> (abs(z) > 2).tolist()
    [False, True]
    """
    frac1, frac2 = number(frac1, "frac1", OPEN_UNIT), number(frac2, "frac2", OPEN_UNIT)
    if frac1 + frac2 > 1:
        raise ValueError(f"frac1 and frac2 must sum to 1 at most, but are {frac1:g} and {frac2:g}")
    if is_several(x):
        return [geweke_diag(chain, frac1, frac2) for chain in mcmc_list(x)]
    chain = one_chain(x, "x")
    span = chain.end - chain.start
    first = window(chain, end=math.ceil(chain.start + frac1 * span))
    last = window(chain, start=math.floor(chain.end - frac2 * span))
    scores = list(map(_z_score, first.as_matrix().T, last.as_matrix().T))
    return GewekeDiag(NamedArray(scores, chain.labels), np.array([frac1, frac2]))


def _z_score(first: Array, last: Array) -> float:
    """The difference between the means of two parts of a chain, over its standard error."""
    (mean1, sd1), (mean2, sd2) = mean_and_sd(first), mean_and_sd(last)
    size1, size2 = spectral_size(first), spectral_size(last)
    if not (size1 and size2):
        return math.nan
    return (mean1 - mean2) / math.hypot(sd1 / math.sqrt(size1), sd2 / math.sqrt(size2))
