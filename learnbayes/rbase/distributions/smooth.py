"""Tails and quantiles of the continuous laws on x > 0 that have no closed form.

The log odds of such a law is a smooth function of log x, and so is the inverse. For a long vector
with single parameters, a thousand exact values therefore determine all the others.
"""

import numpy as np
from numpy.polynomial import chebyshev

from learnbayes._core.logspace import LOG_2
from learnbayes._core.piecewise import all_single, amend, branch, in_blocks, mend
from learnbayes._core.types import Array, Function, Numbers
from learnbayes.rbase.distributions.search import verified
from learnbayes.rbase.distributions.tails import from_log_odds, to_log, to_log_odds

_LONG = 4000
_PIECES, _DEGREE, _TOLERANCE = 96, 9, 2e-13


def is_long(x: Numbers, *parameters: Numbers) -> bool:
    """Whether interpolation pays."""
    return type(x) is np.ndarray and x.size >= _LONG and all_single(*parameters)


def smooth_tail(
    tail: Function, x: Numbers, *parameters: Numbers, lower: bool, log: bool
) -> Numbers:
    """``tail(x, *parameters, lower, log)``."""
    if not is_long(x, *parameters):
        return tail(x, *parameters, lower, log)

    def log_odds(log_x: Array) -> Numbers:
        x = np.exp(log_x)
        return tail(x, *parameters, True, True) - tail(x, *parameters, False, True)

    value = in_blocks(from_log_odds, _interpolate(log_odds, np.log(x)), lower, log)
    return mend(value, tail, x, *parameters, lower, log)


def smooth_quantile(
    tail: Function, inverse: Function, p: Numbers, *parameters: Numbers, lower: bool, log: bool
) -> Numbers:
    """The quantile, for which ``inverse(p, *parameters, lower)`` is a guess that may fail."""

    def solve(log_p: Numbers, lower: bool, *parameters: Numbers) -> Numbers:
        guess = inverse(np.exp(log_p), *parameters, lower)
        return verified(tail, guess, log_p, *parameters, lower=lower)

    def exact(p: Numbers, lower: bool, log: bool) -> Numbers:
        return branch(
            p <= (-LOG_2 if log else 0.5),  # the smaller tail holds the digits
            lambda p, *rest: solve(to_log(p, True, log), lower, *rest),
            lambda p, *rest: solve(to_log(p, False, log), not lower, *rest),
            *(p, *parameters),
        )

    def log_x(log_odds: Array) -> Numbers:
        return np.log(exact(from_log_odds(log_odds, lower, True), lower, True))

    if not is_long(p, *parameters):
        return exact(p, lower, log)
    return mend(np.exp(_interpolate(log_x, to_log_odds(p, lower, log))), exact, p, lower, log)


def _interpolate(function: Function, t: Array) -> Numbers:
    """function(t) by piecewise polynomials, or NaN on the pieces where they are not accurate."""
    finite = np.isfinite(t)
    start, end = t.min(where=finite, initial=np.inf), t.max(where=finite, initial=-np.inf)
    if not start < end:
        return np.full(t.shape, np.nan)
    width = (end - start) / _PIECES
    nodes = chebyshev.chebpts1(_DEGREE + 1)
    points = np.append(nodes, 1.0)[:, np.newaxis]
    values = function(start + width * (np.arange(_PIECES) + (points + 1) / 2))
    at_nodes, at_end = values[:-1], values[-1]
    powers = np.linalg.inv(np.vander(nodes)) @ (at_nodes - at_end)
    # A polynomial through Chebyshev's points errs most at the ends, so one end is the test.
    powers[:, ~(abs(powers.sum(axis=0)) < _TOLERANCE * np.maximum(1, abs(at_end)))] = np.nan
    powers[-1] += at_end

    def evaluate(t: Array) -> Numbers:
        position = (t - start) / width
        piece = np.clip(np.floor(position), 0, _PIECES - 1)
        u, index = 2 * (position - piece) - 1, piece.astype(np.intp)
        total = powers[0].take(index, mode="clip")
        for coefficients in powers[1:]:
            total *= u
            total += coefficients.take(index, mode="clip")
        return total

    return amend(in_blocks(evaluate, t), ~finite, np.nan)
