"""coda's two kinds of object: a chain, and a list of chains."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import flag, vector
from learnbayes._core.axis_names import by_position
from learnbayes._core.domains import FINITE, PROBABILITY
from learnbayes._core.named_array import NamedArray
from learnbayes._core.notebook import Printed
from learnbayes._core.printing import array_text, percent_labels
from learnbayes._core.types import Array, Panels, Vector
from learnbayes.diagnostics.panels import coda_layout, draw_density, draw_pages, draw_trace
from learnbayes.diagnostics.summary import PROBS, McmcSummary, describe
from learnbayes.rbase.graphics.options import Style


class Mcmc(Printed, NamedArray):
    """A chain, as `mcmc` makes it: an array of draws that knows its iterations and its names.

    Columns can be chosen by name. As in R, a choice of whole columns is a chain too, and so is the
    result of arithmetic. A choice of rows is not: to keep a chain, choose them with `window`.

    Attributes
    ----------
    start, end, thin : int
        The first and last iterations, and the step between them.
    names : tuple of str
        The names of the columns, if they have any.

    Examples
    --------
    >>> import numpy as np
    >>> chain = mcmc({"mu": [1, 2, 4], "tau": [3, 5, 4]}, start=101)
    >>> print(chain[2, "mu"], chain[:, 1].mean(), np.exp(chain).end)
    4.0 4.0 103
    """

    start: int = 1
    thin: int = 1

    def __new__(cls, draws: Array, start: int, thin: int, names: Sequence[str]) -> Self:  # noqa: D102
        chain = super().__new__(cls, np.asfortranarray(draws, float), tuple(names) or None)
        chain.start, chain.thin = start, thin
        return chain

    @property
    def iterations(self) -> range:
        """The iteration that each draw comes from."""
        return range(self.start, self.start + len(self) * self.thin, self.thin)

    @property
    def end(self) -> int:
        """The last iteration."""
        return self.iterations[-1]

    @property
    def labels(self) -> list[str]:
        """The names of the variables, or else coda's var1, var2, ..."""
        return list(self.names) or [f"var{j + 1}" for j in range(self.size // len(self))]

    def as_matrix(self) -> Array:
        """The draws as a plain matrix, which is not a copy. They must be finite."""
        draws = np.asarray(self).reshape(len(self), -1)
        FINITE.check(draws, "the chain")
        return draws

    def to_frame(self) -> pd.DataFrame:
        """The draws as a table, with a row for each iteration."""
        return pd.DataFrame(self.as_matrix(), self.iterations, self.labels, copy=True)

    def summary(self, quantiles: Vector = PROBS) -> McmcSummary:
        """The mean, its standard error, the sd and the `quantiles` of each variable."""
        return McmcList([self]).summary(quantiles)

    def plot(
        self,
        trace: bool = True,
        density: bool = True,
        *,
        auto_layout: bool = True,
        **style: Unpack[Style],
    ) -> Panels:
        """Draw the trace and the density of each variable: see `McmcList.plot`."""
        return McmcList([self]).plot(trace, density, auto_layout=auto_layout, **style)

    def __getitem__(self, key: Any) -> Any:
        """Index as a NamedArray does. Only ``chain[:, columns]`` gives a chain again."""
        part, key = super().__getitem__(key), by_position(key, self.axis_names)
        is_pair = isinstance(key, tuple) and len(key) == self.ndim == 2 and key[1] is not None
        if is_pair and isinstance(key[0], slice) and key[0] == slice(None) and part.ndim <= 2:
            return Mcmc(part, self.start, self.thin, getattr(part, "names", ()))
        return part

    def _with_values(self, values: NDArray[Any]) -> Any:
        """Other values for the same iterations and variables. Only numbers make a chain."""
        if values.dtype != float:
            return super()._with_values(values)
        chain = values.view(Mcmc)
        vars(chain).update(vars(self))
        return chain

    def __reduce__(self) -> tuple[Any, ...]:
        return Mcmc, (np.asarray(self), self.start, self.thin, self.names)

    def __repr__(self) -> str:
        if self.size == 0 or self.ndim not in (1, 2):  # a view that NumPy has made
            return super().__repr__()
        return (
            f"Markov Chain Monte Carlo (MCMC) output:\nStart = {self.start}\nEnd = {self.end}\n"
            f"Thinning interval = {self.thin}\n{array_text(np.asarray(self), self.dimnames)}"
        )

    __str__ = __repr__


class McmcList(tuple[Mcmc, ...]):
    """Parallel chains, as `mcmc_list` makes them.

    ``chains[0]`` is the first chain, and ``chains[:, "mu"]`` is one variable of every chain.

    Examples
    --------
    >>> chains = mcmc_list(mcmc([1, 2, 4]), mcmc([3, 5, 4]))
    >>> print(len(chains), chains[1].max())
    2 5.0
    """

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, tuple | str):
            parts = [chain[key] for chain in self]
            return McmcList(parts) if isinstance(parts[0], Mcmc) else parts
        part = super().__getitem__(key)
        return McmcList(part) if isinstance(key, slice) else part

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        """A column for each variable, with one chain after another, as in R's as.matrix."""
        return np.concatenate([np.asarray(chain, dtype).reshape(len(chain), -1) for chain in self])

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the variables, or else coda's var1, var2, ..."""
        return tuple(self[0].labels)

    def by_variable(self) -> Array:
        """The draws, with axes for the variable, the chain and the iteration."""
        return np.stack([chain.as_matrix().T for chain in self], axis=1)

    def summary(self, quantiles: Vector = PROBS) -> McmcSummary:
        """The mean, its standard error, the sd and the `quantiles` of each variable."""
        first, probs = self[0], vector(quantiles, "quantiles", PROBABILITY)
        mean, sd, *points, _, mcse = np.transpose([describe(x, probs) for x in self.by_variable()])
        rows = np.transpose([mean, sd, sd / np.sqrt(len(self) * len(first)), mcse])
        stats = NamedArray(rows, first.names or None, ["Mean", "SD", "Naive SE", "Time-series SE"])
        percentiles = NamedArray(np.transpose(points), first.labels, percent_labels(probs))
        if len(rows) == 1:
            stats, percentiles = stats[0], percentiles[0]
        return McmcSummary(stats, percentiles, first.start, first.end, first.thin, len(self))

    def plot(
        self,
        trace: bool = True,
        density: bool = True,
        *,
        auto_layout: bool = True,
        **style: Unpack[Style],
    ) -> Panels:
        """Draw the `trace` and the `density` of each variable, side by side.

        With ``auto_layout=False`` the panels are those of ``par(mfrow)``, and not on new pages.
        """
        trace, density = flag(trace, "trace"), flag(density, "density")
        if not (trace or density):
            raise ValueError("trace and density are both False; there is nothing to draw")
        panels = []
        for name, draws in zip(self.names, self.by_variable(), strict=True):
            if trace:
                panels.append(partial(draw_trace, draws, self[0].iterations, name))
            if density:
                panels.append(partial(draw_density, draws, name))
        layout = coda_layout(len(self.names), panels_each=trace + density)
        return draw_pages(panels, layout if flag(auto_layout, "auto_layout") else None, style)

    def __repr__(self) -> str:
        chains = "".join(f"[[{i + 1}]]\n{chain}\n\n" for i, chain in enumerate(self))
        return f'{chains}attr(,"class")\n[1] "mcmc.list"'
