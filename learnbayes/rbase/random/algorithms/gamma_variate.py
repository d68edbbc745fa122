"""Gamma draws, and the draws that mix over them."""

import math

from numpy.random import MT19937

from learnbayes._core.compiling import compilable
from learnbayes._core.types import Array
from learnbayes.rbase.random.algorithms.basic import (
    HALF,
    exponential,
    normal,
    normal_after,
    uniform,
)

# In `fill_rounds`, these stand where a gamma column has its shape.
NORMAL, UNIFORM = -1.0, -2.0

# With fewer degrees of freedom, χ² may underflow although t is finite.
FEW_DF = 0.2


@compilable
def gamma(bits: MT19937, shape: float) -> float:
    """A gamma draw of scale 1."""
    return _small_gamma(bits, shape)[0] if shape < 1 else _large_gamma(bits, shape)


@compilable
def log_gamma(bits: MT19937, shape: float) -> float:
    """The log of the same draw, which is finite even where the draw underflows."""
    return _small_gamma(bits, shape)[1] if shape < 1 else math.log(_large_gamma(bits, shape))


@compilable
def student_t(bits: MT19937, df: float) -> float:
    """A normal over the root of χ²/df."""
    z = normal(bits)
    if df == math.inf:
        return z
    if df >= FEW_DF:
        return z / math.sqrt(2 * gamma(bits, df / 2) / df)
    log_stretch = (math.log(df / 2) - log_gamma(bits, df / 2)) / 2
    return z * (math.exp(log_stretch) if log_stretch < 709 else math.inf)


@compilable
def fill_rounds(bits: MT19937, out: Array, columns: Array) -> None:
    """Fill a table row by row. Each of `columns` is NORMAL, UNIFORM or a gamma's shape."""
    for i in range(len(out)):
        for j in range(len(columns)):
            kind = float(columns[j])
            if kind == NORMAL:
                out[i, j] = normal(bits)
            elif kind == UNIFORM:
                out[i, j] = uniform(bits)
            else:
                out[i, j] = gamma(bits, kind)


@compilable
def _small_gamma(bits: MT19937, shape: float) -> tuple[float, float]:
    """A draw and its log for a shape below 1, by algorithm GS of Ahrens and Dieter (1974).

    The envelope is x^(shape − 1) up to 1 and exp(−x) beyond.
    """
    area = 1 + shape / math.e
    while True:
        p = area * uniform(bits)
        if p < 1:
            log_x = math.log(p) / shape
            x = penalty = math.exp(log_x)
        else:
            x = -math.log((area - p) / shape)
            log_x = math.log(x)
            penalty = (1 - shape) * log_x
        if exponential(bits) >= penalty:
            return x, log_x


@compilable
def _large_gamma(bits: MT19937, shape: float) -> float:
    """A draw for a shape of 1 or more, by algorithm GD of Ahrens and Dieter (1982).

    The draw is (s + t/2)², where t is nearly normal. A normal t is kept wherever the true density
    is the higher, and the few that are rejected are redrawn from the difference of the two.
    """
    s = math.sqrt(shape - 0.5)
    word = int(bits.random_raw())
    t = normal_after(word, bits)
    if word < HALF:  # t is negative
        u = uniform(bits)
        squeezed = (5.656854 - 12 * s) * u <= t * t * t
        if not (squeezed or (t > -2 * s and math.log(1 - u) <= _log_quotient(t, s, shape))):
            t = _from_difference(bits, s, shape)
    root = s + t / 2
    return root * root


@compilable
def _from_difference(bits: MT19937, s: float, shape: float) -> float:
    """Draw t from the excess of its density over the normal, under a Laplace envelope."""
    if shape <= 3.686:
        centre, spread, height = 0.463 + s + 0.178 * s * s, 1.235, 0.195 / s - 0.079 + 0.16 * s
    elif shape <= 13.022:
        centre, spread, height = 1.654 + 0.0076 * s * s, 1.68 / s + 0.275, 0.062 / s + 0.024
    else:
        centre, spread, height = 1.77, 0.75, 0.1515 / s
    while True:
        e = exponential(bits)
        u = 2 * uniform(bits) - 1
        t = centre + math.copysign(spread * e, u)
        if t >= -0.71874483771719:
            excess = math.expm1(_log_quotient(t, s, shape)) * math.exp(e - t * t / 2)
            if height * abs(u) <= excess:
                return t


@compilable
def _log_quotient(t: float, s: float, shape: float) -> float:
    """The log of t's density over the normal's, with the paper's series where terms cancel."""
    r, v = 1 / shape, t / (2 * s)
    at_zero = 0.00144121 + r * (-7.388e-5 + r * (2.4511e-4 + r * 2.424e-4))
    at_zero = r * (0.04166669 + r * (0.02083148 + r * (0.00801191 + r * at_zero)))
    if abs(v) > 0.25:
        return at_zero - s * t + t * t / 4 + 2 * s * s * math.log(1 + v)
    series = -0.1662921 + v * (0.1423657 + v * (-0.1367177 + v * 0.1233795))
    series = v * (0.3333333 + v * (-0.250003 + v * (0.2000062 + v * series)))
    return at_zero + t * t / 2 * series
