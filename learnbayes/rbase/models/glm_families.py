"""The distribution of a response, and the link from its mean to the linear predictor."""

from collections.abc import Callable
from typing import Any

from learnbayes._core.results import Result, result

# R's name for each link, and statsmodels'.
_LINKS = {
    "logit": "Logit",
    "probit": "Probit",
    "cloglog": "CLogLog",
    "cauchit": "Cauchy",
    "log": "Log",
    "sqrt": "Sqrt",
    "identity": "Identity",
    "inverse": "InversePower",
}


@result
class GlmFamily(Result):
    """A family for `glm`: the names of a distribution and of a link.

    Examples
    --------
    >>> lb.poisson().link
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
    >>> lb.binomial(link="probit").link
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
    >>> lb.poisson().family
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
    >>> lb.gaussian().link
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


def in_statsmodels(family: GlmFamily) -> Any:
    """The same family in statsmodels, which knows its link, variance and deviance."""
    from statsmodels.genmod import families

    link = getattr(families.links, _LINKS[family.link])()
    return getattr(families, family.family.title())(link, check_link=False)
