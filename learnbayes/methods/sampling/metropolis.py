"""Three Metropolis samplers: a random walk, an independence chain, and one within Gibbs.

Each public function checks its arguments, and the loop below it is the method. A loop goes on from
`theta`, where the log posterior is `log_current`. It moves `theta` in place, fills the rows of
`par` and counts its moves in `accepted`. It returns the last log posterior, so that `_run` can make
a long chain in batches.

``copy_into(a, b)`` is ``a[:] = b`` and ``affine(a, L, z)`` is ``a + L @ z``, in forms that compile
well. ``target.loop`` gives a loop its first two arguments, and compiles it if that pays.
"""

from __future__ import annotations

import math
from functools import partial

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, field, vector
from learnbayes._core.covariance import affine, cholesky
from learnbayes._core.design import invert_lower
from learnbayes._core.domains import NON_NEGATIVE, check_size
from learnbayes._core.labels import check_same_order, text_names_of
from learnbayes._core.named_array import with_names
from learnbayes._core.recycling import recycled
from learnbayes._core.results import NamedParameters, result
from learnbayes._core.types import Array, Function, Numbers, RList, Vector
from learnbayes.compiling.registry import compilable, copy_into
from learnbayes.diagnostics.draws import Draws, parameter_names
from learnbayes.methods.logposteriors.model import Data
from learnbayes.methods.sampling.target import Target, as_target
from learnbayes.rbase.random.rounds import Normal, Uniform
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
    target, m = as_target(logpost, "logpost", start, args, kwargs), count(m, "m")
    scales = _scales(field(proposal, "scale", "proposal"), start)
    L = scales[:, np.newaxis] * _cholesky_factor(proposal, start)  # LLᵀ is scale²·var
    loop = partial(target.loop(_random_walk, m), as_stream(rng), L)
    par, accept = _run(loop, target, start, m, progress)
    return Chain(par, accept.item())


@compilable
def _random_walk(
    logpost: Function,
    data: Data,
    stream: Stream,
    L: Array,
    theta: Array,
    log_current: float,
    par: Array,
    accepted: Array,
) -> float:
    """Propose the current point plus Lz, where z is standard normal."""
    z = np.empty(len(theta))
    for i in range(len(par)):
        stream.fill_with_normals(z)
        candidate = affine(theta, L, z)
        log_candidate = logpost(candidate, *data)
        # R spends no uniform on a candidate whose density is undefined.
        if not math.isnan(log_candidate) and _accepts(stream, log_candidate - log_current):
            copy_into(theta, candidate)
            log_current = log_candidate
            accepted[0] += 1
        copy_into(par[i], theta)
    return log_current


@np.errstate(all="ignore")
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

    Every candidate comes from the same normal distribution. A point's weight is its posterior over
    that normal's density, and the chain moves with probability min(1, the candidate's weight over
    the current one).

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
    target, m = as_target(logpost, "logpost", start, args, kwargs), count(m, "m")
    mu, L = field(proposal, "mu", "proposal"), _cholesky_factor(proposal, start)
    check_same_order(start=start, mu=mu)
    mean, stream = vector(mu, "mu of proposal", size=len(L)), as_stream(rng)
    if target.vectorised:
        loop = _with_candidates_ahead(target, stream, mean, L)
    else:
        loop = partial(target.loop(_independence_chain, m), stream, mean, L)
    z = invert_lower(L) @ (vector(start, "start") - mean)  # the start is mean + Lz
    par, accept = _run(loop, target, start, m, progress, log_proposal=-float(z @ z) / 2)
    return Chain(par, accept.item())


@compilable
def _independence_chain(
    logpost: Function,
    data: Data,
    stream: Stream,
    mean: Array,
    L: Array,
    theta: Array,
    log_weight: float,
    par: Array,
    accepted: Array,
) -> float:
    """Propose mean + Lz, whose density is proportional to exp(−z·z/2), and compare the weights."""
    z = np.empty(len(theta))
    for i in range(len(par)):
        stream.fill_with_normals(z)
        candidate = affine(mean, L, z)
        log_candidate_weight = logpost(candidate, *data) + z.dot(z) / 2
        if _accepts(stream, log_candidate_weight - log_weight):
            copy_into(theta, candidate)
            log_weight = log_candidate_weight
            accepted[0] += 1
        copy_into(par[i], theta)
    return log_weight


def _with_candidates_ahead(target: Target, stream: Stream, mean: Array, L: Array) -> Function:
    """The same loop, some thirty times quicker, for a log posterior that makes no draws itself.

    The candidates do not depend on where the chain is, so they can all be drawn and weighed first.
    """
    draw = stream.rounds(Normal(len(mean)), Uniform(1))

    def loop(theta: Array, log_weight: float, par: Array, accepted: Array) -> float:
        z, u = draw(len(par))
        candidates = mean + z @ L.T
        log_weights = target.at_each(candidates) + (z * z).sum(axis=1) / 2
        # The chain moves if log u < the candidate's log weight − its own.
        at, visited = -1, []  # the candidate that the chain is at, or −1 while it is still at θ
        for i, threshold in enumerate((log_weights - np.log(u[:, 0])).tolist()):
            if log_weight < threshold:
                at, log_weight = i, log_weights.item(i)
            visited.append(at)
        rows = np.array(visited)
        accepted += np.count_nonzero(rows == np.arange(len(par)))
        par[:] = np.vstack((candidates, theta))[rows]
        theta[:] = par[-1]
        return log_weight

    return loop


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
    target, m = as_target(logpost, "logpost", start, args, kwargs), count(m, "m")
    scales = _scales(scale, start)
    loop = partial(target.loop(_one_at_a_time, m * len(scales)), as_stream(rng), scales)
    return Chain(*_run(loop, target, start, m, progress, moves=len(scales)))


@compilable
def _one_at_a_time(
    logpost: Function,
    data: Data,
    stream: Stream,
    scales: Array,
    theta: Array,
    log_current: float,
    par: Array,
    accepted: Array,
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
    target: Target,
    start: Vector,
    m: int,
    progress: bool | None,
    moves: int = 1,
    log_proposal: float = 0,
) -> tuple[Array, Array]:
    """Run m steps of a loop, with so many `moves` a step. Gives the draws and acceptance rates.

    An independence chain goes by weights, so it gives the log density of its proposal at the start.
    """
    theta = vector(start, "start").copy()
    check_size(m * len(theta), "m")
    log_current = target.at_start(theta, "start") - log_proposal
    par, accepted = np.empty((m, len(theta))), np.zeros(moves)
    for batch in target.batches(m, moves * len(theta), progress):
        log_current = loop(theta, log_current, par[batch], accepted)
        target.check_bounded(log_current, theta)
    return with_names(par, text_names_of(start)), accepted / m


def _cholesky_factor(proposal: RList, start: Vector) -> Array:
    var = field(proposal, "var", "proposal")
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
