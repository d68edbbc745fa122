"""The log posteriors straight from their definitions, for mpmath at high precision."""

import numpy as np
from mpmath import det as determinant
from mpmath import exp, fsum, inf, log, loggamma, matrix, mpf, ncdf, pi


def rows(table):
    return [[mpf(x) for x in row] for row in np.asarray(table, dtype=float).tolist()]


def log_beta(a, b):
    return loggamma(a) + loggamma(b) - loggamma(a + b)


def log_normal(x, mean, variance):
    return -(log(2 * pi * variance) + (x - mean) ** 2 / variance) / 2


def log_gamma(x, shape, rate):
    return shape * log(rate) - loggamma(shape) + (shape - 1) * log(x) - rate * x


def log_binomial(logit, s, f):
    return -s * log(1 + exp(-logit)) - f * log(1 + exp(logit))


def beta_binomial(logit, k, data):
    a, b = k / (1 + exp(-logit)), k / (1 + exp(logit))
    return fsum(log_beta(a + y, b + (n - y)) - log_beta(a, b) for y, n in rows(data))


def betabinexch(theta, data):
    return beta_binomial(theta[0], exp(theta[1]), data) + theta[1] - 2 * log(1 + exp(theta[1]))


def betabinexch0(theta, data):
    eta, k = theta
    return beta_binomial(log(eta / (1 - eta)), k, data) - 2 * log(1 + k) - log(eta * (1 - eta))


def bfexch(theta, datapar):
    y, n = np.sum(datapar["data"], axis=0).tolist()
    likelihood = beta_binomial(theta[0], mpf(datapar["K"]), datapar["data"])
    return likelihood + log_binomial(theta[0], 1, 1) - log_beta(y + 1, n - y + 1)


def poissgamexch(theta, datapar):
    alpha, beta = exp(theta[0]), exp(theta[0] - theta[1])
    likelihood = fsum(
        loggamma(alpha + y) - loggamma(alpha) + alpha * log(beta) - (alpha + y) * log(e + beta)
        for e, y in rows(datapar["data"])
    )
    return likelihood + theta[0] - 2 * log(alpha + datapar["z0"])


def normnormexch(theta, data):
    return fsum(log_normal(y, theta[0], v + exp(2 * theta[1])) for y, v in rows(data)) + theta[1]


def cauchyerrorpost(theta, data):
    mu, sigma = theta[0], exp(theta[1])
    return fsum(log(sigma / pi / (sigma**2 + (y - mu) ** 2)) for y in data.tolist())


def groupeddatapost(theta, data):
    total = 0
    for low, high, f in rows(np.transpose(list(data.values()))):
        a, b = (low - theta[0]) / exp(theta[1]), (high - theta[0]) / exp(theta[1])
        total += (
            f * log(ncdf(-a) - ncdf(-b) if a > 0 or b == inf else ncdf(b) - ncdf(a)) if f else 0
        )
    return total


def _poisson(theta, y):
    return log_gamma(exp(theta[0]), int(y.sum()) + 1, len(y))


def logpoissgamma(theta, datapar):
    prior = log_gamma(exp(theta[0]), *datapar["par"].tolist())
    return _poisson(theta, datapar["data"]) + prior + theta[0]


def logpoissnormal(theta, datapar):
    mean, sd = datapar["par"].tolist()
    return _poisson(theta, datapar["data"]) + log_normal(theta[0], mean, sd**2)


def logisticpost(theta, data):
    return fsum(log_binomial(theta[0] + theta[1] * x, y, n - y) for x, n, y in rows(data))


def logctablepost(theta, data):
    s1, f1, s2, f2 = data.tolist()
    first, second = (theta[1] + theta[0]) / 2, (theta[1] - theta[0]) / 2
    return log_binomial(first, s1, f1) + log_binomial(second, s2, f2)


def bradley_terry_post(theta, data):
    games = (log_binomial(theta[int(i) - 1] - theta[int(j) - 1], *w) for i, j, *w in rows(data))
    return fsum(games) + fsum(log_normal(talent, 0, exp(2 * theta[-1])) for talent in theta[:-1])


def reg_gprior_post(theta, dataprior):
    x, y = matrix(dataprior["data"]["X"].tolist()), dataprior["data"]["y"].tolist()
    beta, variance = matrix(theta[:-1]), exp(2 * theta[-1])
    precision = x.T * x / (dataprior["prior"]["c0"] * variance)
    gap = beta - matrix(dataprior["prior"]["b0"].tolist())
    log_det = log(determinant(x.T * x)) - len(gap) * log(
        2 * pi * dataprior["prior"]["c0"] * variance
    )
    prior = (log_det - (gap.T * precision * gap)[0]) / 2
    return prior + fsum(
        log_normal(yi, mean, variance) for yi, mean in zip(y, x * beta, strict=True)
    )


def weibullregpost(theta, data):
    total = 0
    for time, died, *x in rows(data):
        centre = theta[1] + fsum(b * xi for b, xi in zip(theta[2:], x, strict=True))
        z = (log(time) - centre) / exp(theta[0])
        total += died * (z - theta[0]) - (exp(z) if abs(z) < 1e6 else inf if z > 0 else 0)
    return total


def transplantpost(theta, data):
    tau, scale, p = map(exp, theta)
    total = fsum(theta)
    for time, transplanted, waited, censored in rows(data):
        w = waited + tau * time if transplanted else time
        total += p * log(scale / (scale + w))
        total += (1 - censored) * (log(p / (scale + w)) + transplanted * theta[0])
    return total
