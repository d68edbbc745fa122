"""Binomial draws."""

import math

from learnbayes._core.elementwise import anywhere, each
from learnbayes._core.maths import betainc
from learnbayes._core.quick_maths import exp, floor, log, log1p, ndtri, trunc, where
from learnbayes.compiling.registry import compilable
from learnbayes.rbase.random.algorithms.basic import BasicDraws

#: The rarer outcome is counted: by inversion if its mean is below this, and otherwise by BTPE.
INVERTED_BELOW = 30.0

#: From this size up, a draw is the upper quantile of one uniform.
HUGE_SIZE = 2.0**31 - 1


@compilable
def binomial(stream: BasicDraws, size: float, prob: float) -> float:
    """A binomial count whose outcome is not certain."""
    if size >= HUGE_SIZE:
        return _upper_quantile(stream.next_uniform(), size, prob)
    p = 1 - prob if prob > 0.5 else prob
    if size * p < INVERTED_BELOW:
        count = by_inversion(stream.next_uniform(), size, p)
    else:
        count = stream.until_accepted(_btpe, (size, p))
    return size - count if prob > 0.5 else count


@compilable
def chance_of_none(size: float, p: float) -> float:
    """(1 − p)^size, exactly for a fair coin, whose steps a uniform can hit."""
    return (1 - p) ** size if each(size < 1000) else exp(size * log1p(-p))


@compilable
def by_inversion(u: float, size: float, p: float) -> float:
    """The number of cumulative probabilities that u reaches. All three may be arrays."""
    count, k, odds = 0 * u, 0, p / (1 - p)
    cdf = mass = chance_of_none(size, p)
    while anywhere(cdf <= u):
        mass = mass * (odds * (size - k) / (k + 1))
        count, k, cdf = count + (cdf <= u), k + 1, cdf + mass
    return count


@compilable
def _btpe(stream: BasicDraws, size: float, p: float) -> float:
    """A trial of algorithm BTPE of Kachitvichyanukul and Schmeiser (1988).

    The envelope is a triangle about the mode, parallelograms above it and two exponential tails.
    """
    q, peak = 1 - p, size * p + p
    mode = floor(peak)
    half_width = floor(2.195 * math.sqrt(size * p * q) - 4.6 * q) + 0.5
    left, middle, right = mode + 0.5 - half_width, mode + 0.5, mode + 0.5 + half_width
    c = 0.134 + 20.5 / (15.3 + mode)
    left_rate, right_rate = (peak - left) / (peak - left * p), (right - peak) / (right * q)
    left_rate, right_rate = left_rate * (1 + left_rate / 2), right_rate * (1 + right_rate / 2)
    # The running total of the four areas.
    p1 = half_width
    p2 = p1 * (1 + 2 * c)
    p3 = p2 + c / left_rate
    p4 = p3 + c / right_rate
    u, v = p4 * stream.next_uniform(), stream.next_uniform()
    if u <= p1:  # the triangle lies wholly under the masses
        return floor(middle - p1 * v + u)
    if u <= p2:
        x = left + (u - p1) / c
        y = v * c + 1 - abs(middle - x) / p1
    elif u <= p3:
        x, y = left + log(v) / left_rate, v * (u - p2) * left_rate
    else:
        x, y = right - log(v) / right_rate, v * (u - p3) * right_rate
    count = trunc(x)
    if not (y > 0) & (y <= 1) & (count >= 0) & (count <= size):
        return math.nan
    return where(_under_mass(log(y), count, mode, size, p), count, math.nan)


@compilable
def _under_mass(log_y: float, count: float, mode: float, size: float, p: float) -> bool:
    """Whether y is at most the probability of the count over that of the mode."""
    variance, odds, distance = size * p * (1 - p), p / (1 - p), abs(count - mode)
    # R squares the distance in 32 bits, which overflows and spoils the draws beyond 46340.
    normal_curve = -distance * distance / (2 * variance)
    error = distance / variance * ((distance * (distance / 3 + 0.625) + 1 / 6) / variance + 0.5)
    near = distance < variance / 2 - 1
    if near & (abs(log_y - normal_curve) > error):
        return log_y < normal_curve
    # Stirling's formula for the four factorials. Where R 4.5 uses it, it adds all the corrections.
    f, z, x, w = mode + 1, size + 1 - mode, count + 1, size + 1 - count
    sign = where(near & (distance > 20), 1.0, -1.0)
    corrections = stirling_correction(f) + stirling_correction(z)
    corrections = corrections + sign * (stirling_correction(x) + stirling_correction(w))
    return log_y <= (
        (mode + 0.5) * log(f / x)
        + (size - mode + 0.5) * log(z / w)
        + (count - mode) * log(odds * w / x)
        + corrections
    )


@compilable
def stirling_correction(x: float) -> float:
    """What Stirling's formula leaves out of log x!."""
    return (1 / 12 - (1 / 360 - 1 / (1260 * x * x)) / (x * x)) / x


@compilable
def _upper_quantile(u: float, size: float, p: float) -> float:
    """The least count that is exceeded with probability at most u, for a huge size."""
    variance = size * p * (1 - p)
    sd, z, skew = math.sqrt(variance), -ndtri(u), 1 - 2 * p
    # Cornish and Fisher's (1938) expansion is right to the unit once the variance is large.
    second = z * ((1 - 6 * p * (1 - p)) * (z**2 - 3) / 24 - skew**2 * (2 * z**2 - 5) / 36)
    shift = sd * z + skew * (z**2 - 1) / 6 + (second - z / 24) / max(sd, 1.0)
    count = min(max(floor(size * p + shift + 0.5), 0.0), size)
    if variance < 1e6 and count < 2**53:
        while count < size and betainc(count + 1, size - count, p) > u:
            count += 1
        while count > 0 and betainc(count, size - count + 1, p) <= u:
            count -= 1
    return count
