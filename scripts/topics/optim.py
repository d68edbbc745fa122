"""Python twins of the functions in optim.R."""

import numpy as np

import learnbayes as lb

area, bounded = lb.integrate, lb.optim


def area_printed(*args, **kwargs):
    return str(lb.integrate(*args, **kwargs))


def own_valley(x):
    return 100 * (x[1] - x[0] ** 2) ** 2 + (1 - x[0]) ** 2


def own_valley_gradient(x):
    return [-400 * x[0] * (x[1] - x[0] ** 2) - 2 * (1 - x[0]), 200 * (x[1] - x[0] ** 2)]


def own_loglik(theta, y):
    return lb.dnorm(y, theta[0], np.exp(theta[1]), log=True).sum()


def own_named(theta, y):
    return -lb.dnorm(y, theta["mu"], theta["sd"], log=True).sum()


def own_logistic(beta, X, y):
    return -lb.dbinom(y, 1, lb.plogis(np.asarray(X) @ beta), log=True).sum() + beta @ beta / 50


def own_wavy(x, k):
    return (x - 0.3) ** 2 + np.sin(k * x) / 10


def own_likelihood(p, s, n):
    return p**s * (1 - p) ** (n - s)


def own_rescaled(x):
    return np.exp(-(x**2) - np.max(-(x**2)))


def own_tail(x):
    return 1 / ((x + 1) * np.sqrt(x))
