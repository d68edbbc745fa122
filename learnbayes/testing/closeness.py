"""Whether two arrays agree, and if not, where."""

import math
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnbayes._core.types import Array

#: A change of 1 in the fifth digit is at least 1e-5 of a number.
RTOL, APPROXIMATE_RTOL = 1e-6, 5e-6
# A column of so many values holds one quantity, such as the draws of a parameter.
_MANY = 30
LARGEST_COUNT = 1e12


@dataclass(frozen=True)
class Tolerance:
    """A user's `rtol` and `atol`, with None for a default."""

    rtol: float | None = None
    atol: float | None = None
    approximate: bool = False  # the value is built on laplace or the like
    #: An error that is allowed in any case. Below the smallest normal float, digits are lost.
    floor: float = sys.float_info.min

    def __post_init__(self) -> None:
        for name, value in (("rtol", self.rtol), ("atol", self.atol)):
            if value is not None and not 0 <= value < math.inf:
                raise ValueError(f"{name} must be a finite number of 0 or more, but got {value}")

    def relative(self) -> float:
        """The relative error allowed."""
        default = APPROXIMATE_RTOL if self.approximate else RTOL
        return default if self.rtol is None else self.rtol

    def absolute(self, r: Array) -> float | Array:
        """The absolute error allowed beside R's values, apart from rounding noise."""
        if self.atol is not None or not r.size or not self.approximate:
            return self.floor if self.atol is None else self.atol
        # A covariance or a draw that happens to lie near 0 has the error of its neighbours.
        rtol, sizes = self.relative(), np.where(np.isfinite(r), np.abs(r), 0)
        if r.ndim == 2 and r.shape == r.T.shape and np.allclose(r, r.T, atol=0):
            sds = np.sqrt(np.diag(sizes))
            typical = np.outer(sds, sds)
        else:
            typical = np.quantile(np.atleast_1d(sizes), 0.5, axis=0, method="lower")
            if len(np.atleast_1d(r)) < _MANY:  # a summary, whose entries each have their own units
                unit = np.minimum(typical, 1)
                is_zero = (sizes < rtol * unit) & (r < 0).any()
                typical = np.where(is_zero, unit, np.minimum(typical, 20 * sizes))
        return np.asarray(np.maximum(rtol * (typical - sizes), self.floor))


def zero_tolerance(r: Array) -> float:
    """How much rounding may leave where an array should have a zero."""
    return min(1e-8, 1e-13 * float(np.abs(r[np.isfinite(r)]).max(initial=0)))


@np.errstate(all="ignore")
def guessed_noise(ours: Array, r: Array) -> float | Array:
    """A guess at the rounding error of entries that are tiny beside the others, as in ``solve(A)``.

    This is for golden files of format 1, which do not record it. Cancellation leaves numbers of
    either sign, or with only their last few bits. Small densities are positive and use all their
    bits, so they get no allowance.
    """
    allowed = zero_tolerance(r)
    # The columns of a table hold different things, such as a parameter and its density.
    is_table = r.ndim == 2 and r.shape[0] != r.shape[1] and r.shape[0] > 1
    has_negatives = ((r < 0) | (ours < 0)).any(axis=0 if is_table else None)
    if has_negatives.all():
        return allowed
    last_bits = (np.frexp(r)[0] * 2**10 % 1 == 0) & (np.frexp(ours)[0] * 2**10 % 1 == 0)
    return np.where(has_negatives | last_bits & (np.maximum(ours, r) > allowed / 2**14), allowed, 0)


def are_counts(x: Array) -> bool:
    """Whether all the numbers are whole, and small enough to be so on purpose."""
    return not np.any((np.abs(x) > LARGEST_COUNT) | (np.trunc(x) != x) & ~np.isnan(x))


def agree(ours: NDArray[Any], r: NDArray[Any], rtol: float, atol: float | Array) -> NDArray[Any]:
    """Entry by entry: text is equal, or numbers are within ``atol + rtol * abs(r)``."""
    if r.dtype.kind in "OU":
        return np.asarray(ours == r)
    with np.errstate(all="ignore"):
        return np.asarray(np.isclose(ours, r, rtol, atol, equal_nan=True))


def mismatch(
    ours: NDArray[Any],
    r: NDArray[Any],
    rtol: float,
    atol: float | Array,
    na: NDArray[np.bool_] | None = None,
) -> str | None:
    """The first place that differs, both values and the largest error; None if all agree.

    Axes of length 1 do not count, since R adds and drops them freely.
    """
    if ours.size == r.size == 0:
        return None
    if np.squeeze(ours).shape != np.squeeze(r).shape:
        return f"R has {_size(r)}, Python {_size(ours)}"
    ours = ours.reshape(r.shape)
    wrong = ~agree(ours, r, rtol, atol)
    if not wrong.any():
        return None

    first = tuple(np.argwhere(wrong)[0])
    theirs = "NA" if na is not None and na[first] else _shown(r[first], ours[first])
    text = f"R {theirs}, Python {_shown(ours[first], r[first])}"
    if r.size > 1:
        place = ", ".join(str(i + 1) for i in first)
        text = f"first at R's [{place}]: {text}; {wrong.sum()} of {r.size} values"
    if r.dtype.kind not in "OU":
        with np.errstate(all="ignore"):
            errors = np.abs(ours[wrong] - r[wrong])
        if not np.isnan(errors).all():
            text += f"; largest error {np.nanmax(errors):.3g}"
    return text


def looks_like_noise(ours: Array, r: Array) -> bool:
    """Whether both sides seem to be what rounding leaves of 0, as in ``sum(x - mean(x))``.

    This is for golden files of format 1, which do not say. Tiny likelihoods are positive, whereas
    a sum that cancels may have either sign, or be 0 on one side and a few last bits on the other.
    """
    if ours.size != r.size or not r.size:
        return False
    ours, r = ours.ravel(), r.ravel()
    both = np.concatenate([ours, r])
    largest = np.abs(both).max()
    if not 1e-20 < largest < 1e-10 or np.abs(ours - r).max() < largest / 1000:
        return False
    return bool(both.min() < 0 or (both.min() == 0 and largest < 1e-14))


def _size(array: NDArray[Any]) -> str:
    if array.ndim > 1:
        return " x ".join(map(str, array.shape)) + " values"
    return "1 value" if array.size == 1 else f"{array.size} values"


def _shown(value: Any, other: Any) -> str:
    """Eight digits, or all of them if the two would then look alike."""
    if value is None or isinstance(value, str):
        return "NA" if value is None else repr(str(value)[:200])
    return f"{value:.8g}" if f"{value:.8g}" != f"{other:.8g}" else repr(float(value))
