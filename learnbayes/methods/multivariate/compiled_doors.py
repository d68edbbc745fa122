"""The way into these distributions from a user's compiled function.

A door takes plainly valid arguments on to the same mathematics as outside. It leaves any others to
Python, which has the messages.
"""

import math

import numpy as np

from learnbayes._core.compiling import compilable
from learnbayes._core.types import Array, Numbers
from learnbayes.methods.multivariate import multivariate_t
from learnbayes.methods.multivariate.dirichlet import dirichlet_columns, rdirichlet
from learnbayes.methods.multivariate.normal_and_t import dmnorm, dmt, rmnorm, rmt
from learnbayes.rbase.compiled.decorator import Unusual, door_of
from learnbayes.rbase.random.streams import Stream

_MOST_DRAWS = 10**6


@door_of(rdirichlet, par=1)
def _rdirichlet(stream: Stream, n: int, par: Array) -> Array:
    if not (0 < n < _MOST_DRAWS and par.min() > 1e-300 and par.sum() < math.inf):
        raise Unusual
    return dirichlet_columns(stream, n, par).T.copy()


@door_of(rmt, S=2)
def _rmt(stream: Stream, n: int, mean: Numbers, S: Array, df: float) -> Array:
    if not 0 < n < _MOST_DRAWS:
        raise Unusual
    return multivariate_t.draws(_checked(mean, S, df), stream, n)


@door_of(rmnorm, varcov=2)
def _rmnorm(stream: Stream, n: int, mean: Numbers, varcov: Array) -> Array:
    return _rmt(stream, n, mean, varcov, math.inf)


@door_of(dmt, x=1, S=2)
def _dmt(stream: Stream, x: Array, mean: Numbers, S: Array, df: float, log: bool) -> float:
    if len(x) != len(S) or math.isnan(x.sum()):
        raise Unusual
    value: float = multivariate_t.log_densities(_checked(mean, S, df), x.reshape(1, -1))[0]
    return value if log else math.exp(value)


@door_of(dmnorm, x=1, varcov=2)
def _dmnorm(stream: Stream, x: Array, mean: Numbers, varcov: Array, log: bool) -> float:
    return _dmt(stream, x, mean, varcov, math.inf, log)


@compilable
def _checked(mean: Numbers, scale: Array, df: float) -> multivariate_t.MultivariateT:
    factor, centre = np.linalg.cholesky(scale.T).astype(np.float64), mean + np.zeros(len(scale))
    for i in range(len(scale)):
        for j in range(i + 1):
            if not abs(scale[i, j] - scale[j, i]) <= 1e-7 * math.sqrt(scale[i, i] * scale[j, j]):
                raise Unusual
    if not (df > 0 and len(centre) == len(scale) and math.isfinite(centre.sum())):
        raise Unusual
    return multivariate_t.MultivariateT(centre, factor, float(df))
