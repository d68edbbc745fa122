"""The diagnostic plots of a model fitted by `lm` or `glm`."""

from __future__ import annotations

import warnings
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from learnbayes._core.arguments import count, floats
from learnbayes._core.design import leverages
from learnbayes._core.types import Array, Axes, Vector
from learnbayes.rbase.distributions.normal import qnorm
from learnbayes.rbase.graphics.coordinates import row_and_column_labels
from learnbayes.rbase.graphics.labels import as_list
from learnbayes.rbase.graphics.lines import xy
from learnbayes.rbase.graphics.lowess import lowess
from learnbayes.rbase.graphics.options import Style, one_of
from learnbayes.rbase.graphics.shapes import abline
from learnbayes.rbase.graphics.titles_and_text import mtext, text
from learnbayes.rbase.models.extractors import residuals
from learnbayes.rbase.models.fits import GlmFit, LmFit


def plot_fit(
    fit: LmFit | GlmFit,
    which: Vector = (1, 2, 3, 5),
    id_n: int = 3,
    add_smooth: bool = True,
    **style: Unpack[Style],
) -> list[Axes]:
    """Draw the plots of residuals that R numbers `which`, and label `id_n` extreme cases."""
    if fit.rank == 0 or not fit.dispersion > 0:
        raise ValueError("the fit has no coefficient or no residual variation, so it has no plot")
    plots = _ResidualPlots(fit, count(id_n, "id_n", minimum=0), add_smooth, style)
    draw = {1: plots.fitted, 2: plots.qq, 3: plots.scale, 4: plots.cook, 5: plots.leverage}
    chosen = sorted({one_of(number, "which", draw) for number in as_list(which)})
    if len(chosen) > 1 and style.get("ax") is not None:
        raise ValueError("ax holds one panel, but this plot has several; give which=1, say")
    if 5 in chosen and np.ptp(plots.h) < 1e-10 * plots.h.mean():
        chosen.remove(5)
        message = "every case has the same leverage, so plot 5, against leverage, is not drawn"
        if not chosen:
            raise ValueError(message)
        warnings.warn(message, stacklevel=3)
    return [draw[number]() for number in chosen]


class _ResidualPlots:
    """A method for each plot, and the statistics of each case that they share."""

    @np.errstate(all="ignore")
    def __init__(self, fit: LmFit | GlmFit, id_n: int, smooth: bool, style: Style) -> None:
        self.id_n, self.smooth, self.style, self.rank = id_n, smooth, style, fit.rank
        self.is_glm = isinstance(fit, GlmFit)
        weights = np.ones(len(fit.y)) if fit.weights is None else np.asarray(fit.weights)
        used = weights > 0
        self.names = np.array(row_and_column_labels(fit.x)[0] or range(1, len(used) + 1))[used]
        predicted = fit.linear_predictors if isinstance(fit, GlmFit) else fit.fitted_values
        self.predicted = np.asarray(predicted)[used]
        self.xlab = "Predicted values" if self.is_glm else "Fitted values"

        X = floats(fit.x, "x")[:, ~np.isnan(floats(fit.coefficients, "coefficients"))]
        self.h = leverages((X * np.sqrt(weights)[:, np.newaxis])[used])
        sd = np.sqrt(fit.dispersion * np.where(self.h < 1 - 1e-14, 1 - self.h, np.nan))
        self.residuals = np.asarray(residuals(fit, "pearson" if self.is_glm else "response"))[used]
        self.std_pearson = np.asarray(residuals(fit, "pearson"))[used] / sd
        self.std_deviance = np.asarray(residuals(fit, "deviance"))[used] / sd
        self.cooks_distance = self.std_pearson**2 * self.h / (1 - self.h) / fit.rank
        self.ylab = "Std. Pearson resid." if self.is_glm else "Standardized residuals"

    def fitted(self) -> Axes:
        """Plot 1: the residuals against the fitted values."""
        labels = Style(xlab=self.xlab, ylab="Pearson Residuals" if self.is_glm else "Residuals")
        x, y = self.predicted, self.residuals
        ax = self._panel("Residuals vs Fitted", x, y, abs(y), labels | Style(ylim=_extended(y)))
        return abline(h=0, lty=3, col="gray", ax=self._add_lowess(ax, x, y))

    def qq(self) -> Axes:
        """Plot 2: against normal quantiles, or for a glm, their sizes against half-normal ones."""
        y = abs(self.std_deviance) if self.is_glm else self.std_pearson
        n = np.count_nonzero(~np.isnan(y))
        p = np.where(np.isnan(y), np.nan, ppoints(y.argsort(kind="stable").argsort() + 1, int(n)))
        quartiles = np.array([0.25, 0.75])
        x, across = (np.asarray(qnorm((1 + q) / 2 if self.is_glm else q)) for q in (p, quartiles))
        ylab = "|Std. Deviance resid.|" if self.is_glm else self.ylab
        labels = Style(xlab="Theoretical Quantiles", ylab=ylab, ylim=_from_zero(1.075 * y))
        ax = self._panel("Q-Q Residuals", x, y, abs(y), labels)
        slope, intercept = np.polyfit(across, np.nanquantile(y, quartiles), 1)
        return abline(intercept, slope, lty=3, col="gray50", ax=ax)

    def scale(self) -> Axes:
        """Plot 3: the square roots of their sizes against the fitted values."""
        x, y = self.predicted, np.sqrt(abs(self.std_pearson))
        labels = Style(xlab=self.xlab, ylab=f"√|{self.ylab}|", ylim=_from_zero(y))
        return self._add_lowess(self._panel("Scale-Location", x, y, y, labels), x, y)

    def cook(self) -> Axes:
        """Plot 4: Cook's distance for each case."""
        x, y = np.arange(1.0, len(self.h) + 1), self.cooks_distance
        labels = Style(xlab="Obs. number", ylab="Cook's distance", ylim=_from_zero(1.075 * y))
        return self._panel("Cook's distance", x, y, y, labels, type="h")

    def leverage(self) -> Axes:
        """Plot 5: against the leverages, with the lines where Cook's distance is 0.5 and 1."""
        y = self.std_pearson
        x = np.where(np.isnan(y), np.nan, self.h)
        labels = Style(xlab="Leverage", ylab=self.ylab, xlim=_from_zero(x), ylim=_extended(y))
        ax = self._panel("Residuals vs Leverage", x, y, self.cooks_distance, labels)
        abline(h=0, v=0, lty=3, col="gray", ax=self._add_lowess(ax, x, y))
        h = np.linspace(np.nanmax(x) / 100, min(ax.get_xlim()[1], 1), 101)
        dashed: dict[str, Any] = {"color": "0.6", "linestyle": "--", "linewidth": 1}
        for distance in (0.5, 1):
            for sign in (1, -1):
                residual = sign * np.sqrt(distance * self.rank * (1 - h) / h)
                ax.plot(h, residual, **dashed)
                text(h[-4], residual[-4], distance, pos=2 + sign, col="gray60", cex=0.75, ax=ax)
        key: dict[str, Any] = {"loc": "lower left", "frameon": False, "labelcolor": "0.6"}
        ax.legend(ax.lines[-1:], ["Cook's distance"], **key)
        return ax

    def _panel(
        self, caption: str, x: Array, y: Array, size: Array, labels: Style, type: str = "p"
    ) -> Axes:
        """Draw the cases, and write the names of those of the greatest `size`."""
        ax = mtext(caption, cex=1.2, ax=xy(x, y, type, **(labels | self.style)))
        extreme = np.argsort(-size, kind="stable")[: self.id_n]
        sides = np.where(x[extreme] > np.mean(ax.get_xlim()), 2, 4) if type == "p" else 3
        return text(x[extreme], y[extreme], self.names[extreme], pos=sides, cex=0.75, ax=ax)

    def _add_lowess(self, ax: Axes, x: Array, y: Array) -> Axes:
        """Add a smooth curve. For a glm, R does not give outliers less weight."""
        if self.smooth and (known := np.isfinite(x + y)).any():
            curve = lowess(x[known], y[known], iterations=0 if self.is_glm else 3)
            ax.plot(*curve, color="#DF536B", linewidth=1)
        return ax


def ppoints(ranks: NDArray[Any], n: int) -> Array:
    """The probability at which a Q-Q plot puts each rank among n values."""
    offset = 3 / 8 if n <= 10 else 1 / 2  # Blom's (1958) for a small sample
    return np.asarray((ranks - offset) / (n + 1 - 2 * offset))


def _extended(y: Array) -> tuple[float, float]:
    """The range of y, with room for the names of the extreme cases."""
    low, high = np.nanmin(y), np.nanmax(y)
    return low - 0.08 * (high - low), high + 0.08 * (high - low)


def _from_zero(y: Array) -> tuple[float, float]:
    """The range of y and 0."""
    return min(np.nanmin(y), 0), np.nanmax(y)
