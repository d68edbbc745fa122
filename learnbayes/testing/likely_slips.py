"""Guess from two arrays that differ which slip the port has made, such as an index off by one."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnbayes._core.types import Array
from learnbayes.testing.closeness import APPROXIMATE_RTOL, agree, zero_tolerance

#: The start of the vaguest cause, which a caller may replace with a better one.
LATE_DIGIT = "a change in digit"


@np.errstate(all="ignore")
def likely_cause(ours: NDArray[Any], r: NDArray[Any], known: Mapping[str, Array]) -> str | None:
    """The first explanation that fits. `known` holds all the numbers that the R script left."""
    if ours.ndim > 1 and _alike(ours.T, r) and not _alike(ours, r):
        return "transposed"
    ours, r = np.squeeze(ours), np.squeeze(r)
    if not ours.size or not r.size:
        return None
    if r.dtype == float and _alike(ours, r):  # then any rearrangement would fit as well
        return _off_by_one(ours, r) or _by_ratio(ours, r, known) or _late_digit(ours, r)
    if cause := _shifted(ours, r):
        return cause
    if ours.size == r.size and _alike(_sorted(ours), _sorted(r)):
        by_rows = r.ndim == 2 and _alike(ours.ravel(), r.ravel("F"))
        return "the same values in another order" + by_rows * " (R fills a matrix by columns)"
    if ours.shape != r.shape or r.dtype != float:
        return None
    return (
        _off_by_one(ours, r)
        or _neighbouring_part(ours, r, known)
        or _by_ratio(ours, r, known)
        or _late_digit(ours, r)
    )


def _alike(a: NDArray[Any], b: NDArray[Any]) -> bool:
    if a.shape != b.shape or not a.size:
        return False
    return bool(agree(a, b, APPROXIMATE_RTOL, zero_tolerance(b) if b.dtype == float else 0).all())


def _sorted(values: NDArray[Any]) -> NDArray[Any]:
    return np.sort(values if values.dtype == float else values.astype(str), axis=None)


def _shifted(ours: NDArray[Any], r: NDArray[Any]) -> str | None:
    """The same run of values, begun or ended one place apart."""
    for axis in range(r.ndim if ours.ndim == r.ndim else 0):
        a, b = np.moveaxis(ours, axis, 0), np.moveaxis(r, axis, 0)
        for x, y, how in [
            (a, b[1:], "Python lacks R's first"),
            (a, b[:-1], "Python lacks R's last"),
            (a[1:], b, "Python has one more at the start"),
            (a[:-1], b, "Python has one more at the end"),
            (a[:-1], b[1:], "Python starts one place later"),
            (a[1:], b[:-1], "Python starts one place earlier"),
        ]:
            # A run of one repeated value fits anywhere.
            if _alike(x, y) and (len(a) != len(b) or (y != y.flat[0]).any()):
                return f"shifted by one: {how}"
    return None


def _off_by_one(ours: Array, r: Array) -> str | None:
    for step, word in ((-1, "less"), (1, "more")):
        if np.allclose(ours - r, step, rtol=0, atol=1e-9):
            return f"shifted by one: Python's values are 1 {word} (R counts from 1, Python from 0)"
    return None


def _neighbouring_part(ours: Array, r: Array, known: Mapping[str, Array]) -> str | None:
    """R took an entry, row or column of something, and we took the one beside it."""
    for name, whole in ((name, x) for name, x in known.items() if x.size > 1):
        for axis in range(whole.ndim if r.ndim == 0 or whole.ndim == r.ndim + 1 else 0):
            slices = np.moveaxis(whole, axis, 0)
            if r.ndim and slices.shape[1:] != r.shape:
                continue
            inner = tuple(range(1, 1 + r.ndim))
            is_r, is_ours = (np.asarray(agree(slices, x, 1e-9, 0).all(inner)) for x in (r, ours))
            beside = (is_r[1:] & is_ours[:-1]) | (is_r[:-1] & is_ours[1:])
            if is_r.sum() == 1 and beside.any():
                return f"shifted by one: Python has the neighbouring part of {name}"
    return None


def _by_ratio(ours: Array, r: Array, known: Mapping[str, Array]) -> str | None:
    """A slip that multiplies each value by a factor."""
    has_ratio = np.isfinite(r) & ((r != 0) | (ours != 0))
    ratios = ours[has_ratio] / r[has_ratio]
    if not ratios.size or not np.all(np.isfinite(ratios) & (ratios > 0)):
        return None
    lengths = [length for array in known.values() for length in (*array.shape, array.size)]
    constants = [x for array in known.values() if array.size <= 4 for x in array.ravel().tolist()]

    # The ratio of two numbers with few digits, such as 10 and 15, may be n / (n - 1) by chance.
    have_few_digits = all(np.array_equal(x, np.round(x, 2)) for x in (ours, r))
    if not have_few_digits:
        for variance_ratios in (ratios**2, ratios):  # the values may be sds or variances
            if cause := _wrong_divisor(variance_ratios, lengths + constants):
                return cause
    return _constant_factor(ratios, constants, r.size)


def _wrong_divisor(variance_ratios: Array, likely_sizes: list[float]) -> str | None:
    """Each ratio is (n - 1) / n, or each is n / (n - 1), for some sample size n."""
    is_too_small = variance_ratios.max() < 1
    shrinkage = variance_ratios if is_too_small else 1 / variance_ratios
    n = np.round(1 / (1 - shrinkage))
    # Any ratio near 1 almost fits some n, so an n that is not in the script must fit exactly.
    is_likely = np.isin(n, likely_sizes)
    allowed = np.where(is_likely, np.minimum(1e-6, 0.01 / n), 1e-12)
    fits = (np.abs(shrinkage - (n - 1) / n) < allowed) & (n > 2) & (is_likely | (n < 1000))
    if not fits.all():
        return None
    if is_too_small:
        return "a divisor of n for n - 1, as in np.std and np.var: use sd and var"
    return "a divisor of n - 1 for n"


def _constant_factor(ratios: Array, constants: list[float], count: int) -> str | None:
    """All `count` values are off by one factor, which may be the square of a rate."""
    ratio = float(ratios[0])
    if abs(ratio - 1) < 0.01 or not np.allclose(ratios, ratio, rtol=APPROXIMATE_RTOL, atol=0):
        return None
    # Taking a rate b for a scale multiplies draws, means and quantiles by b squared.
    rate = math.sqrt(ratio)
    likely_rates = [*constants, float(f"{rate:.3g}"), 1 / float(f"{1 / rate:.3g}")]
    times = f"Python's values are {ratio:.6g} times R's"
    if any(math.isclose(b, rate) or math.isclose(b, 1 / rate) for b in likely_rates):
        return f"rate for scale, or the reverse: {times}, which is {rate:.6g} squared"
    if count == 1:  # any two numbers differ by some factor
        return None
    return f"a constant factor (rate for scale, or a missing divisor?): {times}"


def _late_digit(ours: Array, r: Array) -> str | None:
    """All the numbers agree in their first few digits."""
    wrong = ~agree(ours, r, 0, 0)
    errors, sizes = np.abs(ours[wrong] - r[wrong]), np.abs(r[wrong])
    if not (np.isfinite(errors).all() and errors.size):
        return None
    worst = np.argmax(errors)
    if not errors[worst] < sizes[worst] / 500:
        return None
    digit = 1 + math.floor(math.log10(sizes[worst])) - math.floor(math.log10(1.001 * errors[worst]))
    return f"{LATE_DIGIT} {digit}, from a mistyped constant or from a slip further up"
