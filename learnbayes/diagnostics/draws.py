"""What the result of every sampler can do."""

from __future__ import annotations

import importlib.util
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, vector
from learnbayes._core.results import Result
from learnbayes._core.types import Vector
from learnbayes.diagnostics.panels import draw_autocorrelation, draw_density, draw_trace
from learnbayes.diagnostics.summary import PROBS, summary_table
from learnbayes.rbase.graphics.current_panel import new_figure
from learnbayes.rbase.graphics.labels import as_list
from learnbayes.rbase.graphics.options import Style

_PLOTTED_BY_DEFAULT = 6
_LAG_MAX = 50


class Draws(Result):
    """The result of a sampler, which can be summarised, plotted and exported.

    Examples
    --------
    >>> draws = robustt(data("darwin"), 4, 2000, rng=1)
    >>> draws.summary(burn=100).loc["mu", ["mean", "sd"]].round(-1).tolist()
    [30.0, 10.0]
    """

    def to_frame(self) -> pd.DataFrame:
        """The draws as a table: a row for each draw, and a named column for each parameter."""
        return pd.DataFrame(dict(self))

    def summary(self, *, burn: int = 0, probs: Vector = PROBS) -> pd.DataFrame:
        """Describe the posterior of each parameter, and how well the draws pin down its mean.

        Parameters
        ----------
        burn : int
            How many of the first draws to leave out.
        probs : array_like
            The probabilities of the quantiles.

        Returns
        -------
        DataFrame
            A row for each parameter, with its ``mean``, ``sd``, quantiles, effective sample size
            ``ess`` and the Monte Carlo standard error of the mean, ``mcse``. ``ess`` is that of
            `effectiveSize`, except that a chain that never moved counts as 1 draw; its ``mcse``
            is infinite.
        """
        return summary_table(_after_burn_in(self.to_frame(), burn), probs)

    def plot(
        self, parameters: str | int | Iterable[str | int] | None = None, *, burn: int = 0
    ) -> NDArray[Any]:
        """Draw the trace, density and autocorrelation of each parameter, in a new figure.

        Parameters
        ----------
        parameters : str, int or a sequence of them, optional
            The names or positions of columns of `to_frame`. By default, the first six.
        burn : int
            How many of the first draws to leave out.

        Returns
        -------
        ndarray of Axes
            A row of three for each parameter.
        """
        frame = _after_burn_in(self.to_frame(), burn)
        names, iterations = list(frame.columns), range(frame.index[0], frame.index[-1] + 1)
        chosen = names[:_PLOTTED_BY_DEFAULT] if parameters is None else _choose(parameters, names)
        chains = [vector(frame[name], f"the draws of {name}") for name in chosen]

        figure = new_figure((10, 0.9 + 1.5 * len(chosen)))
        if parameters is None and len(chosen) < len(names):
            figure.suptitle(f"The first {len(chosen)} of {len(names)} parameters")
        axes: NDArray[Any] = figure.subplots(len(chosen), 3, squeeze=False, width_ratios=(2, 1, 1))
        for (left, middle, right), name, x in zip(axes, chosen, chains, strict=True):
            draw_trace(x[np.newaxis], iterations, "", Style(ax=left, xlab="", ylab=name))
            draw_density(x[np.newaxis], "", Style(ax=middle, xlab=""), show_obs=False)
            draw_autocorrelation(x, _LAG_MAX, 1, "", Style(ax=right, xlab="", ylab=""))
        for ax, title in zip(axes[0], ("Trace", "Density", "Autocorrelation"), strict=True):
            ax.set_title(title)
        for ax, label in zip(axes[-1], ("Draw", "Value", "Lag"), strict=True):
            ax.set_xlabel(label)
        return axes

    def to_arviz(self, *, burn: int = 0) -> Any:
        """Hand the draws to ArviZ, as one chain. This needs the extra ``arviz``.

        Parameters
        ----------
        burn : int
            How many of the first draws to leave out.

        Returns
        -------
        xarray.Dataset
            A variable for each parameter, over the dimensions ``chain`` and ``draw``. Join several
            chains with ``xarray.concat(datasets, "chain")``.
        """
        if importlib.util.find_spec("arviz") is None:
            raise ModuleNotFoundError("to_arviz needs ArviZ: pip install arviz", name="arviz")
        import arviz

        frame = _after_burn_in(self.to_frame(), burn)
        if taken := {"chain", "draw"}.intersection(frame.columns):
            raise ValueError(f"ArviZ keeps the name {taken.pop()!r}; rename that parameter")
        return arviz.convert_to_dataset({name: np.array([frame[name]]) for name in frame})


def parameter_names(stem: str, count: int, given: Sequence[str] | None = None) -> list[str]:
    """A distinct name for each parameter: the one given, or else stem[0], stem[1], ..."""
    names = [name or f"{stem}[{i}]" for i, name in enumerate(given or ())]
    if len(set(names)) == len(names) == count:
        return names
    return [f"{stem}[{i}]" for i in range(count)]


def _after_burn_in(frame: pd.DataFrame, burn: int) -> pd.DataFrame:
    """All but the first `burn` rows."""
    burn = count(burn, "burn", minimum=0)
    if burn >= len(frame):
        raise ValueError(f"burn must be less than the {len(frame)} draws, but got {burn}")
    return frame.iloc[burn:]


def _choose(parameters: str | int | Iterable[str | int], names: list[str]) -> list[str]:
    """The names of the parameters that were asked for by name or by position."""
    asked = as_list(parameters)
    known = dict(enumerate(names)) | {name: name for name in names}
    if not asked or any(item not in known for item in asked):
        raise ValueError(
            f"parameters must be positions from 0 to {len(names) - 1}, or names among "
            f"{', '.join(names[:8])}{', ...' * (len(names) > 8)}, but got {parameters!r}"
        )
    return [known[item] for item in asked]
