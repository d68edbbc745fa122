"""Sampling with a multivariate t proposal: by rejection, by weighting, and by resampling."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from learnbayes._core.arguments import count, field, flat, number
from learnbayes._core.binding import check_function
from learnbayes._core.domains import check_size
from learnbayes._core.logspace import normalise
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Function, RList
from learnbayes.methods.logposteriors.target import NO_DATA, Target, as_target, single_number
from learnbayes.methods.multivariate.multivariate_t import Student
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
    data: Any = NO_DATA,
    *args: Any,
    rng: Rng = None,
    progress: bool | None = None,
    **kwargs: Any,
) -> Array:
    """Draw from a density by rejection from a multivariate t.

    R: ``rejectsampling``.

    Parameters
    ----------
    logf : callable
        The log density, ``logf(theta, data, ...)``. NaN and −inf mean zero density.
    tpar : dict
        The proposal's location ``m``, scale matrix ``var`` and degrees of freedom ``df``.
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
    >>> lb.set_seed(1)
    >>> tpar = {"m": 0, "var": 1, "df": 4}
    >>> lb.rejectsampling(lambda x: -x[0] ** 2 / 2, tpar, 1.04, 1000).shape
    (869,)
    """
    bound, stream = number(dmax, "dmax"), as_stream(rng)
    target, law = _read(logf, tpar, (data, *args), kwargs)
    theta, log_ratios = _propose(target, law, n, stream, progress)
    if log_ratios.max() > bound + _SLACK:
        raise ValueError(
            f"dmax = {bound:g} is too small, so the draws would be biased: it must be at least "
            f"{log_ratios.max():.7g}. Maximise logf less the proposal's log density to find it"
        )
    accepted = stream.uniform(len(theta)) < np.exp(log_ratios - bound)
    return _vector_if_one(theta.compress(accepted, axis=0))


@np.errstate(all="ignore")
def impsampling(
    logf: Function,
    tpar: RList,
    h: Function,
    n: int,
    data: Any = NO_DATA,
    *args: Any,
    rng: Rng = None,
    progress: bool | None = None,
    **kwargs: Any,
) -> ImportanceEstimate:
    """Estimate the posterior mean of a function by importance sampling from a multivariate t.

    R: ``impsampling``.

    Parameters
    ----------
    logf : callable
        The log density, ``logf(theta, data, ...)``. NaN and −inf mean zero density.
    tpar : dict
        The proposal's location ``m``, scale matrix ``var`` and degrees of freedom ``df``.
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
        The estimate ``est``, its standard error ``se``, the n×p draws ``theta``, and their
        weights ``wt``, of which the largest is 1.

    Examples
    --------
    >>> tpar = {"m": 0, "var": 1, "df": 4}
    >>> square = lb.impsampling(lambda x: -x[0] ** 2 / 2, tpar, lambda x: x[0] ** 2, 10_000, rng=1)
    >>> round(square.est, 1)
    1.0
    """
    check_function(h, "h")
    target, law = _read(logf, tpar, (data, *args), kwargs)
    theta, log_ratios = _propose(target, law, n, as_stream(rng), progress)
    weights = normalise(log_ratios, _NO_MASS)[0]
    possible = weights > 0  # elsewhere h need not be defined
    values = [h(point) for point in theta.compress(possible, axis=0)]
    single_number(values[0], "h")
    found, shares = flat(values, "what h returns"), weights[possible]
    if not np.isfinite(found).all():
        first = np.isfinite(found).argmin()
        raise ValueError(
            f"h is {found[first]} at {theta[possible][first].tolist()}, where the density is "
            "positive; make h finite wherever logf is"
        )
    estimate = float(shares @ found)
    error = float(np.linalg.norm(shares * (found - estimate)))
    return ImportanceEstimate(estimate, error, theta, weights / weights.max())


@np.errstate(all="ignore")
def sir(
    logf: Function,
    tpar: RList,
    n: int,
    data: Any = NO_DATA,
    *args: Any,
    rng: Rng = None,
    progress: bool | None = None,
    **kwargs: Any,
) -> Array:
    """Draw from a density by resampling multivariate t draws by their importance weights.

    R: ``sir``.

    Parameters
    ----------
    logf : callable
        The log density, ``logf(theta, data, ...)``. NaN and −inf mean zero density.
    tpar : dict
        The proposal's location ``m``, scale matrix ``var`` and degrees of freedom ``df``.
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
    >>> lb.sir(lb.betabinexch, tpar, 10_000, lb.data("cancermortality"), rng=1).mean(0).round()
    array([-7.,  8.])
    """
    stream = as_stream(rng)
    target, law = _read(logf, tpar, (data, *args), kwargs)
    theta, log_ratios = _propose(target, law, n, stream, progress)
    chosen = stream.index(len(theta), len(theta), True, normalise(log_ratios, _NO_MASS)[0])
    return _vector_if_one(theta.take(chosen, axis=0))


def _read(
    logf: Function, tpar: RList, args: tuple[Any, ...], kwargs: Mapping[str, Any]
) -> tuple[Target, Student]:
    centre, var, df = (field(tpar, key, "tpar") for key in ("m", "var", "df"))
    law = Student.checked(centre, var, df, ("m of tpar", "var of tpar"))
    return as_target(logf, "logf", np.resize(law.mean, len(law.root)), args, kwargs), law


def _propose(
    target: Target, law: Student, n: int, stream: Stream, progress: bool | None
) -> tuple[Array, Array]:
    """Proposals, and at each the log of the target over the proposal density."""
    size = count(n, "n")
    check_size(size * len(law.root), "n")
    theta = law.draw(stream, size)
    log_ratios = np.fmax(target.at_each(theta, progress) - law.log_density(theta), -np.inf)
    if log_ratios.max() == -np.inf:
        raise ValueError(_NO_MASS)
    return theta, log_ratios


def _vector_if_one(draws: Array) -> Array:
    return draws[:, 0] if draws.shape[1] == 1 else draws
