"""Python twins of the functions in computing.R."""

from unittest import mock

import matplotlib.pyplot as plt
import numpy as np

import learnbayes as lb


def own_normal(theta, y):
    return lb.dnorm(y, theta[0], np.exp(theta[1]), log=True).sum()


def own_sd(theta, y):
    return lb.dnorm(y, theta[0], theta[1], log=True).sum()


def own_gamma(theta, shape, rate):
    return shape * theta[0] - rate * np.exp(theta[0])


def own_banana(theta, bend):
    return -(theta[0] ** 2) / 2 - (theta[1] - bend * theta[0] ** 2) ** 2 / 2


def own_rosenbrock(theta):
    return -100 * (theta[1] - theta[0] ** 2) ** 2 - (1 - theta[0]) ** 2


def own_overwriting(theta, y):
    theta[1] = np.exp(theta[1])
    return own_sd(theta, y)


def own_beta(theta, a, b):
    return lb.dbeta(theta[0], a, b, log=True)


def own_logistic(beta, X, y):
    return lb.dbinom(y, 1, lb.plogis(X @ beta), log=True).sum() - beta @ beta / 50


def own_bimodal(theta, gap):
    return np.log(0.3 * lb.dnorm(theta, -gap).prod() + 0.7 * lb.dnorm(theta, gap, 2).prod())


def own_rugged(theta, k):
    return -np.sum(theta**2) / 50 + np.sum(np.cos(k * theta))


def own_noisy(theta, y):
    return -np.sum((theta - y) ** 2) / 2 + 0.1 * lb.rnorm(1)


def own_sometimes_noisy(theta, y):
    return -np.sum((theta - y) ** 2) / 2 - (lb.rgamma(1, 2, 10) if theta[0] > 1.5 else 0)


def own_noisy_sd(theta, y):
    return own_sd(theta, y) + lb.runif(1)


def own_centring(theta, y):
    y -= theta
    return -np.sum(y**2) / 2


def own_named(theta, y):
    return lb.dnorm(y, theta["mu"], np.exp(theta["log_sd"]), log=True).sum()


def own_noisy_first(theta):
    return theta[0] + lb.rnorm(1)


def laplace_converge(*args, **kwargs):
    return lb.laplace(*args, **kwargs).converge


def own_first(theta):
    return theta[0]


def own_log_second(theta):
    return np.log(theta[1])


def laplace_mode(*args, **kwargs):
    return lb.laplace(*args, **kwargs).mode


def mycontour_drawn(logf, limits, data):
    figure, ax = plt.subplots()
    with mock.patch.object(ax, "contour", wraps=ax.contour) as contour:
        lb.mycontour(logf, limits, data, ax=ax)
    plt.close(figure)
    x, y, z, levels = contour.call_args.args
    return {"x": x[[0, -1]], "y": y[[0, -1]], "z": z.T.filled(-np.inf), "levels": levels}
