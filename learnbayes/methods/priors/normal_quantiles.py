"""The normal prior with two given quantiles."""

from scipy.special import ndtri

from learnbayes._core.domains import FINITE, check_representable
from learnbayes._core.results import Result, result
from learnbayes._core.types import RList
from learnbayes.methods.priors.quantiles import two_quantiles


@result
class NormalPrior(Result):
    """A normal distribution, by its mean `mu` and standard deviation `sigma`."""

    mu: float
    sigma: float


def normal_select(quantile1: RList, quantile2: RList) -> NormalPrior:
    """Find the normal distribution with two given quantiles.

    R: ``normal.select``.

    Parameters
    ----------
    quantile1, quantile2 : dict
        Each says that the parameter is below ``x`` with probability ``p``.

    Returns
    -------
    NormalPrior
        The mean ``mu`` and standard deviation ``sigma``.

    Examples
    --------
    >>> prior = lb.normal_select({"p": 0.5, "x": 100}, {"p": 0.95, "x": 120})
    >>> prior.mu, round(prior.sigma, 3)
    (100.0, 12.159)
    """
    first, second = two_quantiles(quantile1, quantile2, FINITE)
    z1, z2 = float(ndtri(first.p)), float(ndtri(second.p))
    if z1 == z2:
        raise ValueError(f"the quantiles' p, {first.p!r} and {second.p!r}, must be further apart")
    sigma = (second.x - first.x) / (z2 - z1)
    mu = first.x - sigma * z1
    check_representable("give x in larger units", mu, sigma)
    return NormalPrior(mu, sigma)
