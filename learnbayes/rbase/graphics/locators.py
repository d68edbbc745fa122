"""R's choice of ticks. This imports matplotlib, so it is itself imported only when plotting."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axis import Axis
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator, ScalarFormatter

from learnbayes._core.types import Array
from learnbayes.rbase.graphics.labels import pretty, room_for

# How much `pretty` favours the larger of two units. For axes, R uses less than for histograms.
_BIASES = (0.8, 1.7)


class RoundNumbers(MaxNLocator):
    """About five steps of 1, 2 or 5 times a power of ten, or fewer if their labels would meet."""

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        """The ticks between two limits."""
        return _ticks_that_fit(self.axis, vmin, vmax, log=False)


class RoundLogs(LogLocator):
    """1, 2 and 5 in each power of ten, or fewer as the axis grows longer."""

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        """The ticks between two limits."""
        return _ticks_that_fit(self.axis, vmin, vmax, log=True)


def _log_ticks(low: float, high: float, steps: int) -> Array:
    """R's ticks for a log scale that spans a factor of ten or more."""
    first, last = np.log10([low, high])
    decades = np.floor(last) - np.ceil(first)
    multiples = [1] if decades > 3 or steps < 4 else [1, 5] if decades > 2 else [1, 2, 5]
    stride = max(1, decades // steps)
    powers = np.arange(np.ceil(first) - stride, last + 1e-10, stride)
    return np.outer(10**powers, multiples).ravel()


def _ticks_that_fit(axis: object, start: float, end: float, log: bool) -> list[float]:
    """The ticks between the ends of an axis, in as many steps as leave room for their labels."""
    low, high = sorted((start, end))
    lowest, highest = low - 1e-12 * abs(low), high + 1e-12 * abs(high)  # to allow for rounding
    in_decades = log and 0 < 10 * low <= high
    for steps in (5, 4, 3, 2):
        covering = _log_ticks(low, high, steps) if in_decades else pretty(low, high, steps, _BIASES)
        ticks = [tick for tick in covering.tolist() if lowest <= tick <= highest]
        # matplotlib shortens longer labels by writing a power of ten once, beside the axis.
        letters = min(7, max((len(f"{tick:.10g}") for tick in ticks), default=1))
        if not isinstance(axis, Axis) or len(ticks) <= room_for(axis, letters):
            break
    return ticks


def r_ticks(axis: Axis) -> None:
    """Put ticks at round numbers, written out in full."""
    if axis.get_scale() == "log":
        axis.set_major_locator(RoundLogs())
        axis.set_major_formatter("{x:g}")
        axis.set_minor_locator(NullLocator())
    else:
        axis.set_major_locator(RoundNumbers())
        axis.set_major_formatter(ScalarFormatter(useOffset=False))
