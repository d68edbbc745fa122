"""Three Metropolis samplers: a random walk, an independence chain, and one within Gibbs.

Each public function checks its arguments, and the loop below it is the method. A loop fills the
rows of `par`, moves `theta` in place, counts in `accepted`, and returns the log density where it
stops, so that `_run`, at the end, can run a long chain in batches. ``copy_into(a, b)`` is
``a[:] = b`` and ``affine(a, L, z)`` is ``a + L @ z``, in forms that compile well.
"""

from __future__ import annotations

import math

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core import arguments
from learnbayes._core.arguments import count, vector
from learnbayes._core.covariance import affine, cholesky
from learnbayes._core.design import invert_lower
from learnbayes._core.domains import NON_NEGATIVE, check_size
from learnbayes._core.labels import check_same_order, named_like
from learnbayes._core.named_parameters import NamedParameters
from learnbayes._core.recycling import recycled
from learnbayes._core.results import result
from learnbayes._core.types import Array, Function, Numbers, RList, Vector
from learnbayes.compiling.registry import compilable, copy_into
from learnbayes.diagnostics.draws import Draws, parameter_names
from learnbayes.methods.logposteriors.model import Data
from learnbayes.methods.sampling.candidates_ahead import independence_chain_ahead
from learnbayes.methods.sampling.target import Target, as_target
from learnbayes.rbase.random.streams import Rng, Stream, as_stream


@result
class Chain(Draws, NamedParameters):
    """The m×p matrix of draws `par`, and the share `accept` of proposals that were accepted."""

    par: Array
    accept: Numbers

    def to_frame(self) -> pd.DataFrame:
        """The draws, a column for each parameter."""
        names = parameter_names("theta", self.par.shape[1], self.names)
        return pd.DataFrame(np.asarray(self.par), columns=names, copy=True)


@compilable
def _accepts(stream: Stream, log_ratio: float) -> bool:
    """The Metropolis rule: move with probability min(1, ratio). NaN never passes."""
    return stream.next_uniform() < (1.0 if log_ratio > 0 else math.exp(log_ratio))


def rwmetrop(
    logpost: Function,
    proposal: RList,
    start: Vector,
    m: int,
    *args: object,
    rng: Rng = None,
    progress: bool | None = None,
    **kwargs: object,
) -> Chain:
    """Run a random walk Metropolis chain.

    R: ``rwmetrop``.

    Each step proposes the current point plus a normal move. The chain goes there with probability
    min(1, the candidate's posterior over the current one), and otherwise stays. The move is
    symmetric, so the densities of the proposal cancel.

    Parameters
    ----------
    logpost : callable
        The log posterior, ``logpost(theta, ...)``, where ``theta`` is a 1-D array. NaN and −inf
        mean zero density.
    proposal : dict
        A move is ``scale`` times a normal with mean 0 and covariance matrix ``var``. There may be
        a ``scale`` for each parameter.
    start : array_like
        The starting point. The labels of a Series or dict name the parameters.
    m : int
        The number of steps.
    *args, **kwargs
        More arguments for `logpost`, such as the data.
    rng : seed, Generator or RStream, optional
        The source of randomness; the default stream if left out.
    progress : bool, optional
        Whether to show a progress bar. By default a long run shows one.

    Returns
    -------
    Chain
        The m×p draws ``par`` and the acceptance rate ``accept``, with the methods of `Draws`.
        Each row is the point after a step; no burn-in is dropped.

    Examples
    --------
    >>> deaths = data("cancermortality")
    >>> fit = laplace(betabinexch, [-7, 6], deaths)
    >>> set_seed(1)
    >>> rwmetrop(betabinexch, {"var": fit.var, "scale": 2}, fit.mode, 1000, deaths).accept
    0.279
    """
    target = as_target(logpost, "logpost", start, args, kwargs)
    scales = _scales(arguments.field(proposal, "scale", "proposal"), start)
    factor = scales[:, np.newaxis] * _cholesky_factor(proposal, start)
    loop = target.loop(_random_walk, count(m, "m"))  # the loop below, with logpost and data fixed
    par, accept = _run(loop, [factor], target, start, m, as_stream(rng), progress)
    return Chain(par, accept.item())


@compilable
def _random_walk(
    logpost: Function,
    data: Data,
    stream: Stream,
    theta: Array,
    log_current: float,
    par: Array,
    accepted: Array,
    factor: Array,
) -> float:
    """Propose the current point plus Lz, where L is the Cholesky `factor` of scale²·var."""
    z = np.empty(len(theta))
    for i in range(len(par)):
        stream.fill_with_normals(z)
        candidate = affine(theta, factor, z)
        log_candidate = logpost(candidate, *data)
        # R spends no uniform on a candidate whose density is undefined.
        if not math.isnan(log_candidate) and _accepts(stream, log_candidate - log_current):
            copy_into(theta, candidate)
            log_current = log_candidate
            accepted[0] += 1
        copy_into(par[i], theta)
    return log_current


def indepmetrop(
    logpost: Function,
    proposal: RList,
    start: Vector,
    m: int,
    *args: object,
    rng: Rng = None,
    progress: bool | None = None,
    **kwargs: object,
) -> Chain:
    """Run an independence Metropolis chain.

    R: ``indepmetrop``.

    Parameters
    ----------
    logpost : callable
        The log posterior, ``logpost(theta, ...)``, where ``theta`` is a 1-D array. NaN and −inf
        mean zero density.
    proposal : dict
        Every proposal is normal with mean ``mu`` and covariance matrix ``var``.
    start : array_like
        The starting point. The labels of a Series or dict name the parameters.
    m : int
        The number of steps.
    *args, **kwargs
        More arguments for `logpost`, such as the data.
    rng : seed, Generator or RStream, optional
        The source of randomness; the default stream if left out.
    progress : bool, optional
        Whether to show a progress bar. By default a long run shows one.

    Returns
    -------
    Chain
        The m×p draws ``par`` and the acceptance rate ``accept``, with the methods of `Draws`.

    Examples
    --------
    >>> chain = indepmetrop(lambda x: -x[0] ** 2 / 2, {"mu": 0, "var": 1}, 0, 100)
    >>> chain.par.shape, chain.accept
    ((100, 1), 1.0)
    """
    target = as_target(logpost, "logpost", start, args, kwargs)
    mu, factor = arguments.field(proposal, "mu", "proposal"), _cholesky_factor(proposal, start)
    check_same_order(start=start, mu=mu)
    mean, stream = vector(mu, "mu of proposal", size=len(factor)), as_stream(rng)
    if target.draws_nothing:
        loop = independence_chain_ahead(target, stream, len(mean))
    else:
        loop = target.loop(_independence_chain, count(m, "m"))
    normal = [mean, factor, invert_lower(factor).copy()]
    par, accept = _run(loop, normal, target, start, m, stream, progress)
    return Chain(par, accept.item())


@compilable
def _independence_chain(
    logpost: Function,
    data: Data,
    stream: Stream,
    theta: Array,
    log_current: float,
    par: Array,
    accepted: Array,
    mean: Array,
    factor: Array,
    inverse: Array,
) -> float:
    """Propose mean + factor·z, whose log density q is −z·z/2, and compare posterior/q."""
    z = inverse.dot(theta - mean)
    log_q_current = -z.dot(z) / 2
    for i in range(len(par)):
        stream.fill_with_normals(z)
        candidate = affine(mean, factor, z)
        log_candidate, log_q_candidate = logpost(candidate, *data), -z.dot(z) / 2
        if _accepts(stream, (log_candidate - log_q_candidate) - (log_current - log_q_current)):
            copy_into(theta, candidate)
            log_current, log_q_current = log_candidate, log_q_candidate
            accepted[0] += 1
        copy_into(par[i], theta)
    return log_current


def gibbs(
    logpost: Function,
    start: Vector,
    m: int,
    scale: Vector,
    *args: object,
    rng: Rng = None,
    progress: bool | None = None,
    **kwargs: object,
) -> Chain:
    """Run Metropolis within Gibbs: a random walk step for each parameter in turn.

    R: ``gibbs``.

    Parameters
    ----------
    logpost : callable
        The log posterior, ``logpost(theta, ...)``, where ``theta`` is a 1-D array. NaN and −inf
        mean zero density.
    start : array_like
        The starting point. The labels of a Series or dict name the parameters.
    m : int
        The number of rounds.
    scale : float or array_like
        The standard deviation of the moves of each parameter.
    *args, **kwargs
        More arguments for `logpost`, such as the data.
    rng : seed, Generator or RStream, optional
        The source of randomness; the default stream if left out.
    progress : bool, optional
        Whether to show a progress bar. By default a long run shows one.

    Returns
    -------
    Chain
        The m×p draws ``par`` and each parameter's acceptance rate ``accept``, with the methods of
        `Draws`.

    Examples
    --------
    >>> set_seed(1)
    >>> gibbs(normchi2post, [1.3, 0.5], 100, [0.3, 0.05], [1.2, 0.4, 2.2, 1.7]).par.shape
    (100, 2)
    """
    target, scales = as_target(logpost, "logpost", start, args, kwargs), _scales(scale, start)
    loop = target.loop(_one_at_a_time, count(m, "m") * len(scales))
    par, accept = _run(loop, [scales], target, start, m, as_stream(rng), progress, len(scales))
    return Chain(par, accept)


@compilable
def _one_at_a_time(
    logpost: Function,
    data: Data,
    stream: Stream,
    theta: Array,
    log_current: float,
    par: Array,
    accepted: Array,
    scales: Array,
) -> float:
    """Propose a normal move for each parameter in turn, while the others stay."""
    for i in range(len(par)):
        for j in range(len(theta)):
            candidate = theta.copy()
            candidate[j] += scales[j] * stream.next_normal()
            log_candidate = logpost(candidate, *data)
            if _accepts(stream, log_candidate - log_current):
                theta[j], log_current = candidate[j], log_candidate
                accepted[j] += 1
        copy_into(par[i], theta)
    return log_current


@np.errstate(all="ignore")
def _run(
    loop: Function,
    proposal: list[Array],
    target: Target,
    start: Vector,
    m: int,
    stream: Stream,
    progress: bool | None,
    moves: int = 1,
) -> tuple[Array, Array]:
    """Run m steps of a loop, with so many `moves` a step. Gives the draws and acceptance rates."""
    theta, m = vector(start, "start").copy(), count(m, "m")
    check_size(m * len(theta), "m")
    log_current = target.at_start(theta, "start")
    par, accepted = np.empty((m, len(theta))), np.zeros(moves)
    for batch in target.batches(m, moves * len(theta), progress):
        log_current = loop(stream, theta, log_current, par[batch], accepted, *proposal)
        target.check_bounded(log_current, theta)  # refuses +∞
    return named_like(par, start), accepted / m


def _cholesky_factor(proposal: RList, start: Vector) -> Array:
    var = arguments.field(proposal, "var", "proposal")
    check_same_order(start=start, var=var)
    return cholesky(var, "var of proposal", len(vector(start, "start")))


def _scales(scale: Vector, start: Vector) -> Array:
    """A scale for each parameter."""
    check_same_order(start=start, scale=scale)
    scales, p = vector(scale, "scale", NON_NEGATIVE), len(vector(start, "start"))
    if len(scales) not in (1, p):
        raise ValueError(f"scale must have one value, or one for each of the {p} parameters")
    if not scales.any():
        raise ValueError("scale is 0, so the chain could never move; make it positive")
    return recycled(scales, p)
