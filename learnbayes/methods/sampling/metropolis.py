"""Three Metropolis samplers: a random walk, an independence chain, and one within Gibbs."""

import math
from collections.abc import Mapping
from dataclasses import field
from typing import Any

import numpy as np
import pandas as pd

import learnbayes.methods.sampling.steps as steps
from learnbayes._core import arguments
from learnbayes._core.arguments import count, vector
from learnbayes._core.compiling import accelerate
from learnbayes._core.covariance import cholesky
from learnbayes._core.domains import NON_NEGATIVE, check_size
from learnbayes._core.labels import names_of
from learnbayes._core.pacing import paced
from learnbayes._core.results import result
from learnbayes._core.types import Array, Function, Numbers, RList, Vector
from learnbayes.diagnostics.draws import Draws, parameter_names
from learnbayes.methods.logposteriors.target import Target, as_target
from learnbayes.methods.multivariate.multivariate_t import Student
from learnbayes.methods.sampling.walk_noise import walk_noise
from learnbayes.rbase.random.rounds import Normal, Uniform
from learnbayes.rbase.random.streams import Rng, as_stream


@result
class Chain(Draws):
    """The m×p matrix of draws `par`, and the share `accept` of proposals that were accepted."""

    par: Array
    accept: Numbers
    names: tuple[str, ...] | None = field(default=None, kw_only=True)

    def to_frame(self) -> pd.DataFrame:
        """The draws, a column for each parameter."""
        return pd.DataFrame(
            self.par, columns=parameter_names("theta", self.par.shape[1], self.names)
        )

    def _shown(self) -> Mapping[str, Any]:
        return {**self, "par": self.to_frame()} if self.names else self


@np.errstate(all="ignore")
def rwmetrop(
    logpost: Function,
    proposal: RList,
    start: Vector,
    m: int,
    *args: Any,
    rng: Rng = None,
    progress: bool | None = None,
    **kwargs: Any,
) -> Chain:
    """Run a random walk Metropolis chain.

    R: ``rwmetrop``.

    Parameters
    ----------
    logpost : callable
        The log posterior, ``logpost(theta, ...)``, where ``theta`` is a 1-D array. NaN and −inf
        mean zero density.
    proposal : dict
        A move is ``scale`` times a normal with mean 0 and covariance matrix ``var``.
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
    >>> deaths = lb.data("cancermortality")
    >>> fit = lb.laplace(lb.betabinexch, [-7, 6], deaths)
    >>> lb.set_seed(1)
    >>> lb.rwmetrop(lb.betabinexch, {"var": fit.var, "scale": 2}, fit.mode, 1000, deaths).accept
    0.279
    """
    target, point, height, par = _begin(logpost, start, m, args, kwargs)
    m, p = par.shape
    root = cholesky(arguments.field(proposal, "var", "proposal"), "var of proposal", p)
    root *= _scales(arguments.field(proposal, "scale", "proposal"), p)[:, np.newaxis]
    noise = walk_noise(as_stream(rng), p, m)
    walk, accepted = target.loop(steps.random_walk, m), np.zeros(1)
    for rows in paced(m, 2 * p + target.width, progress, target.burst):
        rest = par[rows]
        while len(rest):
            z, u = noise.ahead(len(rest))
            moves = z @ root.T
            height, taken, stopped = walk(
                point, height, moves, np.log(u), rest, accepted, noise.stop_at_nan, target.remote
            )
            noise.spend(taken, stopped and target.is_nan_in_r(point + moves[taken - 1]))
            rest = rest[taken:]
        target.check_bounded(height, point)
    return Chain(par, accepted.item() / m, names=names_of(start))


@np.errstate(all="ignore")
def indepmetrop(
    logpost: Function,
    proposal: RList,
    start: Vector,
    m: int,
    *args: Any,
    rng: Rng = None,
    progress: bool | None = None,
    **kwargs: Any,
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
    >>> chain = lb.indepmetrop(lambda x: -x[0] ** 2 / 2, {"mu": 0, "var": 1}, 0, 100)
    >>> chain.par.shape, chain.accept
    ((100, 1), 1.0)
    """
    target, point, height, par = _begin(logpost, start, m, args, kwargs)
    m, p = par.shape
    mean = vector(arguments.field(proposal, "mu", "proposal"), "mu of proposal", size=p)
    root = cholesky(arguments.field(proposal, "var", "proposal"), "var of proposal", p)
    law = Student(mean, root, math.inf)
    # The chain compares importance weights: the posterior over the proposal density.
    weight = height - law.log_density(point[np.newaxis]).item()
    noise = as_stream(rng).rounds(Normal(p), Uniform(1))
    choose, accepted = accelerate(steps.independent, steps=m), 0
    for rows in paced(m, 2 * p + 2, progress, target.burst):
        z, u = noise(rows.stop - rows.start)
        proposals = mean + z @ root.T
        weights = target.at_each(proposals) - law.log_density(proposals)
        visited = choose(weight, weights, np.log(u[:, 0]))
        accepted += int(np.count_nonzero(visited == np.arange(len(z))))
        par[rows] = np.vstack((proposals, point)).take(visited, axis=0)
        point, weight = par[rows][-1], np.append(weights, weight)[visited[-1]]
    return Chain(par, accepted / m, names=names_of(start))


@np.errstate(all="ignore")
def gibbs(
    logpost: Function,
    start: Vector,
    m: int,
    scale: Vector,
    *args: Any,
    rng: Rng = None,
    progress: bool | None = None,
    **kwargs: Any,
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
    >>> lb.set_seed(1)
    >>> lb.gibbs(lb.normchi2post, [1.3, 0.5], 100, [0.3, 0.05], [1.2, 0.4, 2.2, 1.7]).par.shape
    (100, 2)
    """
    target, point, height, par = _begin(logpost, start, m, args, kwargs)
    m, p = par.shape
    scales = _scales(scale, p)
    noise = as_stream(rng).rounds(Normal(1), Uniform(1))
    sweep, accepted = target.loop(steps.one_at_a_time, m * p), np.zeros(p)
    for rows in paced(m, p * (2 + target.width), progress, target.burst):
        z, u = (part.reshape(-1, p) for part in noise(par[rows].size))
        height = sweep(point, height, z * scales, np.log(u), par[rows], accepted)
        target.check_bounded(height, point)
    return Chain(par, accepted / m, names=names_of(start))


def _begin(
    logpost: Function, start: Vector, m: int, args: tuple[Any, ...], kwargs: Mapping[str, Any]
) -> tuple[Target, Array, float, Array]:
    """The target, a point of our own with its log density, and room for the draws."""
    point, length = vector(start, "start").copy(), count(m, "m")
    check_size(length * len(point), "m")
    target = as_target(logpost, "logpost", point, args, kwargs)
    return target, point, target.at_start(point, "start"), np.empty((length, len(point)))


def _scales(scale: Vector, p: int) -> Array:
    scales = vector(scale, "scale", NON_NEGATIVE)
    if len(scales) not in (1, p):
        raise ValueError(f"scale must have one value, or one for each of the {p} parameters")
    if not scales.any():
        raise ValueError("scale is 0, so the chain could never move; make it positive")
    return scales
