"""What the result of every sampler can do."""

import abc
import importlib.util
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from learnbayes._core.arguments import vector
from learnbayes._core.results import Result
from learnbayes._core.types import Vector
from learnbayes.diagnostics.chain_panels import chain_panels
from learnbayes.diagnostics.frames import after_burn_in
from learnbayes.diagnostics.frames import parameter_names as parameter_names
from learnbayes.diagnostics.precision import PROBS, summarise
from learnbayes.rbase.graphics.pens import each

_PLOTTED_BY_DEFAULT = 6


class Draws(Result):
    """The result of a sampler, which can be summarised, plotted and exported.

    Examples
    --------
    >>> draws = lb.robustt(lb.data("darwin"), 4, 2000, rng=1)
    >>> draws.summary(burn=100).loc["mu", ["mean", "sd"]].round(-1).tolist()
    [30.0, 10.0]
    """

    @abc.abstractmethod
    def to_frame(self) -> pd.DataFrame:
        """The draws as a table: a row for each draw, and a named column for each parameter."""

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
        return summarise(self.to_frame(), burn=burn, probs=probs)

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
        frame = after_burn_in(self.to_frame(), burn)
        names, title = list(frame.columns), None
        if parameters is None and len(names) > _PLOTTED_BY_DEFAULT:
            title = f"The first {_PLOTTED_BY_DEFAULT} of {len(names)} parameters"
        chosen = names[:_PLOTTED_BY_DEFAULT] if parameters is None else _choose(parameters, names)
        chains = {name: vector(frame[name], f"the draws of {name}") for name in chosen}
        return chain_panels(chains, frame.index[0], title)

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

        frame = after_burn_in(self.to_frame(), burn)
        if taken := {"chain", "draw"}.intersection(frame.columns):
            raise ValueError(f"ArviZ keeps the name {taken.pop()!r}; rename that parameter")
        return arviz.convert_to_dataset({name: np.array([frame[name]]) for name in frame})


def _choose(parameters: str | int | Iterable[str | int], names: list[str]) -> list[str]:
    """The names of the parameters that were asked for by name or by position."""
    asked = each(parameters)
    known = dict(enumerate(names)) | {name: name for name in names}
    if not asked or any(item not in known for item in asked):
        raise ValueError(
            f"parameters must be positions from 0 to {len(names) - 1}, or names among "
            f"{', '.join(names[:8])}{', ...' * (len(names) > 8)}, but got {parameters!r}"
        )
    return [known[item] for item in asked]
