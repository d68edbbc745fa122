"""The distribution of a response, and the link from its mean to the linear predictor."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import expit, kl_div, logit, ndtr, ndtri, rel_entr

from learnbayes._core.results import Result, result
from learnbayes._core.types import Array

Curve = Callable[[Array], Array]

_EPSILON = float(np.finfo(float).eps)


class Link(NamedTuple):
    """A link function g: η = g(μ), its inverse μ = g⁻¹(η), and the slope dμ/dη at η."""

    predictor: Curve
    mean: Curve
    slope: Curve


def _probability_link(quantile: Curve, cdf: Curve, density: Curve) -> Link:
    """The link from a distribution's quantile function, distribution function and density.

    As in R, the mean is kept off 0 and 1, and the slope off 0, so that the weights stay finite.
    """
    return Link(
        quantile,
        lambda eta: np.clip(cdf(eta), _EPSILON, 1 - _EPSILON),
        lambda eta: np.fmax(density(eta), _EPSILON),
    )


def _positive_exp(eta: Array) -> Array:
    return np.maximum(np.exp(eta), _EPSILON)


LINKS = {
    "logit": _probability_link(logit, expit, lambda eta: expit(eta) * expit(-eta)),
    "probit": _probability_link(
        ndtri, ndtr, lambda eta: np.exp(-(eta**2) / 2) / (2 * np.pi) ** 0.5
    ),
    "cloglog": _probability_link(
        lambda mu: np.log(-np.log1p(-mu)),
        lambda eta: -np.expm1(-np.exp(eta)),
        lambda eta: np.exp(eta - np.exp(eta)),
    ),
    "cauchit": _probability_link(
        lambda mu: np.tan(np.pi * (mu - 0.5)),
        lambda eta: np.arctan2(1, -eta) / np.pi,
        lambda eta: 1 / (np.pi * (1 + eta**2)),
    ),
    "log": Link(np.log, _positive_exp, _positive_exp),
    "sqrt": Link(np.sqrt, lambda eta: np.where(eta > 0, eta**2, np.nan), lambda eta: 2 * eta),
    "identity": Link(np.positive, np.positive, np.ones_like),
    "inverse": Link(np.reciprocal, np.reciprocal, lambda eta: -1 / eta**2),
}


class Distribution(NamedTuple):
    """What fitting needs to know of the distribution of a response y with the mean μ."""

    #: The limits between which μ must lie.
    limits: tuple[float, float]
    #: The variance function V(μ).
    variance: Curve
    #: The unit deviance d(y, μ): twice the log likelihood lost by taking μ, and not y, as the mean.
    deviance: Callable[[Array, Array], Array]


# rel_entr(y, μ) is y log(y/μ), and kl_div(y, μ) is y log(y/μ) − y + μ.
DISTRIBUTIONS = {
    "gaussian": Distribution((-np.inf, np.inf), np.ones_like, lambda y, mu: (y - mu) ** 2),
    "poisson": Distribution((0, np.inf), lambda mu: mu, lambda y, mu: 2 * kl_div(y, mu)),
    "binomial": Distribution(
        (0, 1),
        lambda mu: mu * (1 - mu),
        lambda y, mu: 2 * (rel_entr(y, mu) + rel_entr(1 - y, 1 - mu)),
    ),
}


@result
class GlmFamily(Result):
    """A family for `glm`: the names of a distribution and of a link.

    Examples
    --------
    >>> poisson().link
    'log'
    """

    family: str
    link: str

    def __repr__(self) -> str:
        return f"\nFamily: {self.family}\nLink function: {self.link}\n"


def binomial(link: str = "logit") -> GlmFamily:
    """The family for successes and failures.

    R: ``binomial``.

    Parameters
    ----------
    link : {"logit", "probit", "cloglog", "cauchit", "log"}
        The function of the probability that is linear in the covariates.

    Returns
    -------
    GlmFamily

    Examples
    --------
    >>> binomial(link="probit").link
    'probit'
    """
    return _family("binomial", link, ["logit", "probit", "cloglog", "cauchit", "log"])


def poisson(link: str = "log") -> GlmFamily:
    """The family for counts.

    R: ``poisson``.

    Parameters
    ----------
    link : {"log", "sqrt", "identity"}
        The function of the mean that is linear in the covariates.

    Returns
    -------
    GlmFamily

    Examples
    --------
    >>> poisson().family
    'poisson'
    """
    return _family("poisson", link, ["log", "sqrt", "identity"])


def gaussian(link: str = "identity") -> GlmFamily:
    """The family for measurements with normal errors.

    R: ``gaussian``.

    Parameters
    ----------
    link : {"identity", "log", "inverse"}
        The function of the mean that is linear in the covariates.

    Returns
    -------
    GlmFamily

    Examples
    --------
    >>> gaussian().link
    'identity'
    """
    return _family("gaussian", link, ["identity", "log", "inverse"])


def _family(name: str, link: str, links: list[str]) -> GlmFamily:
    if not isinstance(link, str) or link not in links:
        raise ValueError(f"link must be one of {links} for the {name} family, but got {link!r}")
    return GlmFamily(name, link)


def as_family(family: GlmFamily | Callable[[], GlmFamily] | str) -> GlmFamily:
    """A family given in any of R's three ways: binomial(), binomial or "binomial"."""
    for maker in (binomial, poisson, gaussian):
        if family is maker or (isinstance(family, str) and family == maker.__name__):
            return maker()
    if not isinstance(family, GlmFamily):
        shown = repr(family) if isinstance(family, str) else f"a {type(family).__name__}"
        hint = "; give the table as data=" if hasattr(family, "keys") else ""
        raise ValueError(f"family must be binomial, poisson or gaussian, but got {shown}{hint}")
    return family
