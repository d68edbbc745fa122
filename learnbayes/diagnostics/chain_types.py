"""coda's two kinds of object: a chain, and a list of chains."""

from collections.abc import Sequence
from typing import Any, Self, Unpack

import numpy as np
import pandas as pd

from learnbayes._core.arguments import flag
from learnbayes._core.domains import FINITE
from learnbayes._core.labels import NamedVector
from learnbayes._core.printing import matrix_text, r_text
from learnbayes._core.types import Array, Vector
from learnbayes.diagnostics.chain_summary import McmcSummary, summarise_chains
from learnbayes.diagnostics.coda_drawing import (
    Panels,
    as_panels,
    coda_layout,
    draw_density,
    draw_trace,
    pages,
)
from learnbayes.diagnostics.coda_printing import numbered
from learnbayes.diagnostics.precision import PROBS
from learnbayes.rbase.graphics.options import Style


class Mcmc(NamedVector):
    """A chain, as `mcmc` makes it: an array of draws that knows its iterations and its names.

    Columns can be chosen by name. As in R, whole columns and arithmetic are chains too, and a
    choice of rows is a plain array; `window` chooses rows and keeps the chain.

    Attributes
    ----------
    start, end, thin : int
        The first and last iterations, and the step between them.
    names : tuple of str
        The names of the columns, if they have any.

    Examples
    --------
    >>> chain = lb.mcmc({"mu": [1, 2, 4], "tau": [3, 5, 4]}, start=101)
    >>> print(chain[2, "mu"], chain[:, 1].mean(), np.exp(chain).end)
    4.0 4.0 103
    """

    start: int = 1
    thin: int = 1

    def __new__(cls, draws: Array, start: int, thin: int, names: Sequence[str]) -> Self:  # noqa: D102
        chain = np.array(draws, float, order="F").view(cls)
        chain.start, chain.thin, chain.names = start, thin, tuple(names)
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
        return list(self.names) or numbered(self.size // len(self), "var{}")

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
        key = self._positions(key)
        part = np.asarray(self)[key]
        rows, columns = key if isinstance(key, tuple) and len(key) == self.ndim == 2 else (0, None)
        if not isinstance(rows, slice) or rows != slice(None) or columns is None:
            return part
        names = np.array(self.names)[columns].tolist() if self.names and part.ndim == 2 else ()
        return Mcmc(part, self.start, self.thin, names)

    def __reduce__(self) -> tuple[Any, ...]:
        return Mcmc, (np.asarray(self), self.start, self.thin, self.names)

    def __repr__(self) -> str:
        draws = np.asarray(self)
        if draws.size == 0 or draws.ndim not in (1, 2):  # a reshaped view
            return repr(draws)
        names = list(self.names)
        shown = matrix_text(pd.DataFrame(draws, columns=names)) if names else r_text(draws)
        return (
            f"Markov Chain Monte Carlo (MCMC) output:\nStart = {self.start}\nEnd = {self.end}\n"
            f"Thinning interval = {self.thin}\n{shown}"
        )

    __str__ = __repr__

    def _named(self, values: Array) -> Array:
        """Other draws of the same iterations and variables."""
        return Mcmc(values, self.start, self.thin, self.names)


class McmcList(tuple[Mcmc, ...]):
    """Parallel chains, as `mcmc_list` makes them.

    ``chains[0]`` is the first chain, and ``chains[:, "mu"]`` is one variable of every chain.

    Examples
    --------
    >>> chains = lb.mcmc_list(lb.mcmc([1, 2, 4]), lb.mcmc([3, 5, 4]))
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
        """One chain after another, as in R's as.matrix."""
        return np.concatenate([np.asarray(chain, dtype) for chain in self])

    def by_variable(self) -> Array:
        """The draws, with axes for the variable, the chain and the iteration."""
        return np.stack([chain.as_matrix().T for chain in self], axis=1)

    def summary(self, quantiles: Vector = PROBS) -> McmcSummary:
        """The mean, its standard error, the sd and the `quantiles` of each variable."""
        return summarise_chains(
            list(self.by_variable()), self[0].labels, self[0].iterations, quantiles
        )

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
        first, axes = self[0], []
        p, each = len(first.labels), trace + density
        layout = coda_layout(p, each) if flag(auto_layout, "auto_layout") else None
        with pages(p * each, layout, style):
            for name, draws in zip(first.labels, self.by_variable(), strict=True):
                if trace:
                    axes.append(draw_trace(draws, first.iterations, name, style))
                if density:
                    axes.append(draw_density(draws, name, style))
        return as_panels(axes)

    def __repr__(self) -> str:
        chains = "".join(f"[[{i + 1}]]\n{chain}\n\n" for i, chain in enumerate(self))
        return f'{chains}attr(,"class")\n[1] "mcmc.list"'
