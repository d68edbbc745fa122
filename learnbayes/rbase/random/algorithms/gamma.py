"""Gamma draws, and Student's t."""

import math

from learnbayes._core.quick_maths import exp, log, sqrt, where
from learnbayes.compiling.registry import compilable
from learnbayes.rbase.random.algorithms.basic import BasicDraws

#: With fewer degrees of freedom, χ² may underflow although t is finite.
FEW_DF = 0.2


@compilable
def gamma(stream: BasicDraws, shape: float) -> float:
    """A gamma draw of scale 1."""
    return stream.until_accepted(_small, (shape, False)) if shape < 1 else _large(stream, shape)


@compilable
def log_gamma(stream: BasicDraws, shape: float) -> float:
    """The log of the same draw, which is finite even where the draw underflows."""
    if shape < 1:
        return stream.until_accepted(_small, (shape, True))
    return log(_large(stream, shape))


@compilable
def student_t(stream: BasicDraws, df: float) -> float:
    """A normal over the square root of χ²/df."""
    z = stream.next_normal()
    if df == math.inf:
        return z
    if df >= FEW_DF:
        return z / sqrt(2 * gamma(stream, df / 2) / df)
    log_factor = (log(df / 2) - log_gamma(stream, df / 2)) / 2
    return z * (exp(log_factor) if log_factor < 709 else math.inf)


@compilable
def _small(stream: BasicDraws, shape: float, in_logs: bool) -> float:
    """A trial for a shape below 1, by algorithm GS of Ahrens and Dieter (1974).

    The envelope is x^(shape − 1) up to 1 and exp(−x) beyond.
    """
    area = 1 + shape / math.e
    p = area * stream.next_uniform()
    if p < 1:
        log_x = log(p) / shape
        x = exp(log_x)
        log_acceptance = -x
    else:
        x = -log((area - p) / shape)
        log_x = log(x)
        log_acceptance = (shape - 1) * log_x
    return where(-stream.next_exponential() <= log_acceptance, log_x if in_logs else x, math.nan)


@compilable
def _large(stream: BasicDraws, shape: float) -> float:
    """A draw for a shape of 1 or more, by algorithm GD of Ahrens and Dieter (1982).

    The draw is (s + t/2)², where t is nearly normal. A normal t is kept wherever the true density
    is the higher, and the few that are rejected are redrawn from the difference of the two.
    """
    s = math.sqrt(shape - 0.5)
    negative, t = stream.next_signed_normal()
    if negative:
        u = stream.next_uniform()
        squeezed = (5.656854 - 12 * s) * u <= t * t * t
        if not (squeezed or (t > -2 * s and log(1 - u) <= _log_quotient(t, s, shape))):
            t = stream.until_accepted(_from_difference, (s, shape))
    x = s + t / 2
    return x * x


@compilable
def _from_difference(stream: BasicDraws, s: float, shape: float) -> float:
    """A trial for t from the excess of its density over the normal, under a Laplace envelope."""
    if shape <= 3.686:
        centre, spread, c = 0.463 + s + 0.178 * s * s, 1.235, 0.195 / s - 0.079 + 0.16 * s
    elif shape <= 13.022:
        centre, spread, c = 1.654 + 0.0076 * s * s, 1.68 / s + 0.275, 0.062 / s + 0.024
    else:
        centre, spread, c = 1.77, 0.75, 0.1515 / s
    e = stream.next_exponential()
    u = 2 * stream.next_uniform() - 1
    t = centre + spread * where(u >= 0, e, -e)
    if t < -0.71874483771719:
        return math.nan
    q = _log_quotient(t, s, shape)
    if q <= 0:  # the density has no excess here
        return math.nan
    excess = (exp(q) - 1) * exp(e - t * t / 2)
    return where(c * abs(u) <= excess, t, math.nan)


@compilable
def _log_quotient(t: float, s: float, shape: float) -> float:
    """The log of t's density over the normal's, with the paper's series where terms cancel."""
    r, v = 1 / shape, t / (2 * s)
    at_zero = 0.00144121 + r * (-7.388e-5 + r * (2.4511e-4 + r * 2.424e-4))
    at_zero = r * (0.04166669 + r * (0.02083148 + r * (0.00801191 + r * at_zero)))
    if abs(v) > 0.25:
        return at_zero - s * t + t * t / 4 + 2 * s * s * log(1 + v)
    series = -0.1662921 + v * (0.1423657 + v * (-0.1367177 + v * 0.1233795))
    series = v * (0.3333333 + v * (-0.250003 + v * (0.2000062 + v * series)))
    return at_zero + t * t / 2 * series
