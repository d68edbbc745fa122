"""Right values from mpmath, by definitions that share nothing with the package's methods."""

import mpmath

mp = mpmath.mp.clone()
mp.dps = 50


def log_gamma_density(x, a):
    x, a = mp.mpf(x), mp.mpf(a)
    return (a - 1) * mp.log(x) - x - mp.loggamma(a)


def log_beta(a, b):
    a, b = mp.mpf(a), mp.mpf(b)
    return mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(a + b)


def log_beta_density(x, a, b):
    x, a, b = map(mp.mpf, (x, a, b))
    return (a - 1) * mp.log(x) + (b - 1) * mp.log1p(-x) - log_beta(a, b)


def log_choose(n, k):
    n, k = mp.mpf(n), mp.mpf(k)
    return mp.loggamma(n + 1) - mp.loggamma(k + 1) - mp.loggamma(n - k + 1)


def log_gamma_tails(x, a):
    x, a = mp.mpf(x), mp.mpf(a)
    constant = mp.loggamma(a)
    return _log_tails(lambda t: a * t - mp.exp(t) - constant, mp.log(x), a - x, x)


def log_beta_tails(odds, a, b):
    odds, a, b = map(mp.mpf, (odds, a, b))
    x, constant = odds / (1 + odds), log_beta(a, b)

    def log_density(t):
        return a * t - (a + b) * mp.log1p(mp.exp(t)) - constant

    return _log_tails(log_density, mp.log(odds), a - (a + b) * x, (a + b) * x * (1 - x))


def _log_tails(log_density, t, slope, curvature):
    """The logs of both tails at t of a log-concave density, integrating away from its mode."""
    top, step = log_density(t), (-1 if slope > 0 else 1) / (1 + abs(slope) + mp.sqrt(curvature))
    knots = [0, 1]
    while log_density(t + step * knots[-1]) > top - 80:
        knots.append(2 * knots[-1])
    area = mp.quad(
        lambda u: mp.exp(log_density(t + step * u) - top),
        knots,
        method="gauss-legendre",
        maxdegree=4,
    )
    outer = top + mp.log(area * abs(step))
    tails = float(outer), float(mp.log1p(-mp.exp(outer)))
    return tails if slope > 0 else tails[::-1]
