"""coda's plots of the path and the distribution of each variable."""

from typing import Unpack

from learnbayes._core.arguments import flag
from learnbayes._core.types import Array
from learnbayes.diagnostics.chain_types import McmcList
from learnbayes.diagnostics.coda_drawing import Panels, as_panels, draw_density, draw_trace, pages
from learnbayes.diagnostics.making_chains import Chains, as_chains
from learnbayes.rbase.graphics.options import Style


def traceplot(x: Chains, **style: Unpack[Style]) -> Panels:
    """Draw each variable against the iterations, in the next panel of ``par(mfrow)``.

    R: ``traceplot``, from coda.

    Parameters
    ----------
    x : Mcmc, McmcList, or whatever `mcmc` takes
        The draws. Parallel chains share a panel, and take `col` and `lty` in turn.
    **style
        The options of every plot.

    Returns
    -------
    matplotlib.axes.Axes
        Or, for several variables, an array of them.

    Examples
    --------
    >>> lb.traceplot({"mu": [1.5, 2, 4, 3]}).get_title()
    'Trace of mu'
    """
    chains = as_chains(x)
    variables = _titled(chains)
    with pages(len(variables), None, style):
        return as_panels(
            [draw_trace(y, chains[0].iterations, name, style) for name, y in variables]
        )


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
    >>> lb.densplot({"mu": [1.5, 2, 4, 3]}).get_title()
    'Density of mu'
    """
    chains, show_obs = as_chains(x), flag(show_obs, "show_obs")
    variables = _titled(chains)
    with pages(len(variables), None, style):
        return as_panels([draw_density(y, name, style, show_obs) for name, y in variables])


def _titled(chains: McmcList) -> list[tuple[str, Array]]:
    """The name of each variable, or else no title, and its draws."""
    variables = chains.by_variable()
    return list(zip(chains[0].names or [""] * len(variables), variables, strict=True))
