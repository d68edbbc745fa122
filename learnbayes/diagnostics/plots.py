"""coda's plots of the path and the distribution of each variable."""

from __future__ import annotations

from functools import partial
from typing import Unpack

from learnbayes._core.arguments import flag
from learnbayes._core.types import Array, Panels
from learnbayes.diagnostics.chains import McmcList
from learnbayes.diagnostics.making_chains import Chains, as_chains
from learnbayes.diagnostics.panels import draw_density, draw_pages, draw_trace
from learnbayes.rbase.graphics.options import Style


def traceplot(x: Chains, **style: Unpack[Style]) -> Panels:
    """Draw each variable against the iterations, in the next panel of ``par(mfrow)``.

    R: ``traceplot``, from coda.

    Parameters
    ----------
    x : Mcmc, McmcList, or whatever `mcmc` takes
        The draws. Parallel chains share a panel, each with the next entry of `col` and `lty`.
    **style
        The options of every plot.

    Returns
    -------
    matplotlib.axes.Axes
        Or, for several variables, an array of them.

    Examples
    --------
    >>> traceplot({"mu": [1.5, 2, 4, 3]}).get_title()
    'Trace of mu'
    """
    chains = as_chains(x)
    panels = [partial(draw_trace, y, chains[0].iterations, name) for name, y in _titled(chains)]
    return draw_pages(panels, None, style)


def densplot(x: Chains, show_obs: bool = True, **style: Unpack[Style]) -> Panels:
    """Draw the density of each variable, in the next panel of ``par(mfrow)``.

    R: ``densplot``, from coda.

    Parameters
    ----------
    x : Mcmc, McmcList, or whatever `mcmc` takes
        The draws. Parallel chains are taken together. Whole numbers get a histogram.
    show_obs : bool
        Whether to mark the draws of the first chain along the axis.
    **style
        The options of every plot.

    Returns
    -------
    matplotlib.axes.Axes
        Or, for several variables, an array of them.

    Examples
    --------
    >>> densplot({"mu": [1.5, 2, 4, 3]}).get_title()
    'Density of mu'
    """
    chains, show_obs = as_chains(x), flag(show_obs, "show_obs")
    panels = [partial(draw_density, y, name, show_obs=show_obs) for name, y in _titled(chains)]
    return draw_pages(panels, None, style)


def _titled(chains: McmcList) -> list[tuple[str, Array]]:
    """The name of each variable, blank if it has none, and its draws with a row for each chain."""
    variables = chains.by_variable()
    return list(zip(chains[0].names or [""] * len(variables), variables, strict=True))
