"""Terms that several log posteriors share. They stay accurate far out in the tails."""

import numpy as np

from learnbayes._core.elementwise import elementwise
from learnbayes._core.logspace import log1p_exp
from learnbayes._core.maths import copysign, exp, log
from learnbayes._core.types import Array
from learnbayes.compiling.registry import compilable


@compilable
def standardised(deviations: Array, log_sigma: float) -> Array:
    """deviations/σ, even if σ is beyond the range of a float."""
    if abs(log_sigma) < 700:
        return deviations * exp(-log_sigma)
    return copysign(exp(log(np.abs(deviations)) - log_sigma), deviations)


@elementwise
def lomax_hazard(log_shape: float, log_scale: float, log_x: float) -> float:
    """The Lomax (Pareto II) cumulative hazard shape · log(1 + x/scale), from the logs of these."""
    if log_x - log_scale < -40:
        return exp((log_shape - log_scale) + log_x)
    return exp(log_shape + log(log1p_exp(log_x - log_scale)))
