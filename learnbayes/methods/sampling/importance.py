"""Sampling with a multivariate t proposal: by rejection, by weighting, and by resampling."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, Sequence

import numpy as np

from learnbayes._core.arguments import count, field, number
from learnbayes._core.binding import check_function
from learnbayes._core.domains import check_size
from learnbayes._core.labels import text_names_of
from learnbayes._core.logspace import normalise
from learnbayes._core.named_array import with_names
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Booleans, Function, RList
from learnbayes.compiling.registry import compilable, compiled_as
from learnbayes.methods.logposteriors.model import Data
from learnbayes.methods.multivariate.normal_and_t import draws, log_densities, read_t
from learnbayes.methods.sampling.target import NO_DATA, Target, as_target
from learnbayes.rbase.random.streams import Rng, Stream, as_stream

# How far, in logs, a draw may exceed the bound before the sample counts as biased.
_SLACK = 0.05
_NO_MASS = "logf has zero density at every proposal; centre tpar on the mode, as laplace finds it"


@result
class ImportanceEstimate(Result):
    """The estimate `est` and its standard error `se`, from draws `theta` with weights `wt`."""

    est: float
    se: float
    theta: Array
    wt: Array


@np.errstate(all="ignore")
def rejectsampling(
    logf: Function,
    tpar: RList,
    dmax: float,
    n: int,
    data: object = NO_DATA,
    *args: object,
    rng: Rng = None,
    progress: bool | None = None,
    **kwargs: object,
) -> Array:
    """Draw from a density by rejection from a multivariate t.

    R: ``rejectsampling``.

    Parameters
    ----------
    logf : callable
        The log density, ``logf(theta, data, ...)``. NaN and −inf mean zero density.
    tpar : dict
        The t that makes the proposals: it is centred on ``m`` and spread by the matrix ``var``, and
        a small ``df`` gives it heavy tails.
    dmax : float
        The largest value of `logf` less the proposal's log density. If a draw exceeds it by more
        than 0.05, the sample would be biased and is refused.
    n : int
        The number of proposals.
    data, *args, **kwargs
        More arguments for `logf`.
    rng : seed, Generator or RStream, optional
        The source of randomness; the default stream if left out.
    progress : bool, optional
        Whether to show a progress bar. By default a long run shows one.

    Returns
    -------
    ndarray
        The accepted proposals, one a row; a vector in one dimension.

    Examples
    --------
    >>> set_seed(1)
    >>> tpar = {"m": 0, "var": 1, "df": 4}
    >>> rejectsampling(lambda x: -x[0] ** 2 / 2, tpar, 1.04, 1000).shape
    (869,)
    """
    bound, stream = number(dmax, "dmax"), as_stream(rng)
    theta, log_ratios = _propose(logf, tpar, n, (data, *args), kwargs, stream, progress)
    if log_ratios.max() > bound + _SLACK:
        raise ValueError(
            f"dmax = {bound:g} is too small, so the draws would be biased: it must be at least "
            f"{log_ratios.max():.7g}. Maximise logf less the proposal's log density to find it"
        )
    # A proposal is kept with probability f/(c × the proposal density), where log c is the bound.
    accepted = stream.uniform(len(theta)) < np.exp(log_ratios - bound)
    return _as_returned(theta[accepted], tpar)


@np.errstate(all="ignore")
def impsampling(
    logf: Function,
    tpar: RList,
    h: Function,
    n: int,
    data: object = NO_DATA,
    *args: object,
    rng: Rng = None,
    progress: bool | None = None,
    **kwargs: object,
) -> ImportanceEstimate:
    """Estimate the posterior mean of a function by importance sampling from a multivariate t.

    R: ``impsampling``.

    Parameters
    ----------
    logf : callable
        The log density, ``logf(theta, data, ...)``. NaN and −inf mean zero density.
    tpar : dict
        The t that makes the proposals: it is centred on ``m`` and spread by the matrix ``var``, and
        a small ``df`` gives it heavy tails.
    h : callable
        The function of ``theta``, a 1-D array, whose mean is wanted.
    n : int
        The number of draws.
    data, *args, **kwargs
        More arguments for `logf`.
    rng : seed, Generator or RStream, optional
        The source of randomness; the default stream if left out.
    progress : bool, optional
        Whether to show a progress bar. By default a long run shows one.

    Returns
    -------
    ImportanceEstimate
        The estimate ``est``, its standard error ``se``, the n×p draws ``theta`` under the
        parameters' names, and their weights ``wt``, of which the largest is 1.

    Examples
    --------
    >>> tpar = {"m": 0, "var": 1, "df": 4}
    >>> square = impsampling(lambda x: -x[0] ** 2 / 2, tpar, lambda x: x[0] ** 2, 10_000, rng=1)
    >>> round(square.est, 1)
    1.0
    """
    check_function(h, "h")
    theta, log_ratios = _propose(logf, tpar, n, (data, *args), kwargs, as_stream(rng), progress)
    # A draw's weight is f over the proposal density, and the estimate is the weighted mean of h.
    weights, _ = normalise(log_ratios, _NO_MASS)
    like = with_names(theta[0], text_names_of(field(tpar, "m", "tpar")))
    values = _values_of(as_target(h, "h", like, (), {}), theta, weights > 0)
    estimate = float(weights @ values)
    se = float(np.linalg.norm(weights * (values - estimate)))  # √Σw²(h − estimate)²
    return ImportanceEstimate(estimate, se, _named(theta, tpar), weights / weights.max())


@np.errstate(all="ignore")
def sir(
    logf: Function,
    tpar: RList,
    n: int,
    data: object = NO_DATA,
    *args: object,
    rng: Rng = None,
    progress: bool | None = None,
    **kwargs: object,
) -> Array:
    """Draw from a density by resampling multivariate t draws by their importance weights.

    R: ``sir``.

    Parameters
    ----------
    logf : callable
        The log density, ``logf(theta, data, ...)``. NaN and −inf mean zero density.
    tpar : dict
        The t that makes the proposals: it is centred on ``m`` and spread by the matrix ``var``, and
        a small ``df`` gives it heavy tails.
    n : int
        The number of proposals, and of draws.
    data, *args, **kwargs
        More arguments for `logf`.
    rng : seed, Generator or RStream, optional
        The source of randomness; the default stream if left out.
    progress : bool, optional
        Whether to show a progress bar. By default a long run shows one.

    Returns
    -------
    ndarray
        The draws, one a row; a vector in one dimension.

    Examples
    --------
    >>> tpar = {"m": [-6.8, 7.6], "var": [[0.16, -0.3], [-0.3, 2.7]], "df": 4}
    >>> sir(betabinexch, tpar, 10_000, data("cancermortality"), rng=1).mean(0).round()
    array([-7.,  8.])
    """
    stream = as_stream(rng)
    theta, log_ratios = _propose(logf, tpar, n, (data, *args), kwargs, stream, progress)
    # Take n of the n proposals, with replacement, in proportion to f over the proposal density.
    weights, _ = normalise(log_ratios, _NO_MASS)
    return _as_returned(theta[stream.index(len(theta), len(theta), True, weights)], tpar)


def _propose(
    logf: Function,
    tpar: RList,
    n: int,
    args: Sequence[object],
    kwargs: Mapping[str, object],
    stream: Stream,
    progress: bool | None,
) -> tuple[Array, Array]:
    """n proposals, and at each the log of the target density over the proposal density."""
    centre, var, df = (field(tpar, key, "tpar") for key in ("m", "var", "df"))
    t, n = read_t(centre, var, df, ("m of tpar", "var of tpar")), count(n, "n")
    check_size(n * len(t[0]), "n")
    target = as_target(logf, "logf", with_names(t[0], text_names_of(centre)), args, kwargs)
    theta = draws(t, stream, n)
    log_ratios = np.fmax(target.at_each(theta, progress) - log_densities(t, theta), -np.inf)
    if log_ratios.max() == -np.inf:
        raise ValueError(_NO_MASS)
    return theta, log_ratios


def _values_of(h: Target, theta: Array, possible: Booleans) -> Array:
    """h at each possible draw, and 0 at the others."""
    values, fill = np.zeros(len(theta)), h.loop(_fill_with_values, len(theta))
    for batch in h.batches(len(theta), 4, False):
        fill(theta[batch], possible[batch], values[batch])
    if not (finite := np.isfinite(values)).all():
        raise ValueError(
            f"h is {values[finite.argmin()]} at {theta[finite.argmin()].tolist()}, where the "
            "density is positive; make h finite wherever logf is"
        )
    return values


@compilable
def _fill_with_values(
    h: Function, data: Data, theta: Array, possible: Booleans, values: Array
) -> None:
    for i in range(len(theta)):
        if possible[i]:
            values[i] = h(theta[i], *data)
        else:
            _call_in_vain(h, theta[i], data)


@compiled_as(lambda h, point, data: h(point, *data))
def _call_in_vain(h: Function, point: Array, data: Data) -> None:
    """Call h at an impossible draw, as R does, since h may make draws. It may also fail there.

    In compiled code such a failure hands the batch back to Python, which ignores it here.
    """
    with contextlib.suppress(ArithmeticError, LookupError, ValueError):
        h(point, *data)


def _named(theta: Array, tpar: RList) -> Array:
    """Draws under the parameters' names: those on the scale matrix, or else those on the centre."""
    var = field(tpar, "var", "tpar")
    return with_names(theta, text_names_of(var) or text_names_of(field(tpar, "m", "tpar")))


def _as_returned(theta: Array, tpar: RList) -> Array:
    """As in R, a vector for one parameter, and otherwise a matrix."""
    return theta[:, 0] if theta.shape[1] == 1 else _named(theta, tpar)
