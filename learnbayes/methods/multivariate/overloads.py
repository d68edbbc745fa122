"""The multivariate normal and t in a user's compiled loop. See `compiling.overloading`."""

import math
from typing import Any

import numpy as np

from learnbayes._core.domains import MOST_NUMBERS
from learnbayes.compiling.linear_algebra import cholesky_factor
from learnbayes.compiling.overloading import (
    floats,
    has_names,
    is_bool,
    names_from,
    overload_of,
    require,
    same_names,
)
from learnbayes.methods.multivariate.normal_and_t import (
    dmnorm,
    dmt,
    draws,
    log_densities,
    rmnorm,
    rmt,
)
from learnbayes.rbase.random.overloads import finite_vector, symmetric
from learnbayes.rbase.random.streams import Rng, as_stream


def _distribution(mean: Any, scale: Any, df: float) -> Any:
    """The fields of a `MultivariateT`."""
    factor, centre = cholesky_factor(symmetric(scale).T), finite_vector(mean)
    require(df > 0 and (len(centre) == 1 or len(centre) == len(factor)))
    return centre + np.zeros(len(factor)), factor, floats(df)


@overload_of(rmt)
def _rmt(n: int = 1, mean: Any = 0, S: Any = None, df: float = math.inf, *, rng: Rng = None) -> Any:
    same_names(mean, S)
    distribution = _distribution(mean, S, df)
    require(n == int(n) and 0 < n * len(distribution[0]) <= MOST_NUMBERS)
    points = draws(distribution, as_stream(rng), int(n))
    return names_from(points, S[0] if has_names(S) else None)


@overload_of(rmnorm)
def _rmnorm(n: int = 1, mean: Any = 0, varcov: Any = None, *, rng: Rng = None) -> Any:
    return _rmt(n, mean, varcov, rng=rng)


@overload_of(dmt)
def _dmt(x: Any, mean: Any = 0, S: Any = None, df: float = math.inf, log: bool = False) -> float:
    """At one point."""
    same_names(x, mean, S)
    distribution, point = _distribution(mean, S, df), finite_vector(x)
    require(is_bool(log) and len(point) == len(distribution[0]))
    value = log_densities(distribution, point[None, :])[0]
    return float(value if log else np.exp(value))


@overload_of(dmnorm)
def _dmnorm(x: Any, mean: Any = 0, varcov: Any = None, log: bool = False) -> float:
    return _dmt(x, mean, varcov, log=log)
