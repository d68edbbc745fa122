"""Python twins of the functions in grids.R."""

import contextlib
import io

import numpy as np

import learnbayes as lb


def own_hyper(y, M, sample_size, pop_size):
    return lb.dhyper(y, M, pop_size - M, sample_size)


def own_laplace(y, rate, centre):
    return rate / 2 * np.exp(-rate * abs(y - centre))


def own_two_binomials(y, p1, p2):
    return lb.dbinom(y[0], y[1], p1) * lb.dbinom(y[2], y[3], p2)


def own_logistic(y, a, b, spread):
    return lb.dlogis(y, a, b * spread)


def own_noisy(y, mean, log=False):
    return lb.dnorm(y, mean + lb.rnorm(1, 0, 0.1), log=log)


def own_noisy_two(y, mean, sd):
    return lb.dnorm(y + lb.rnorm(1, 0, 0.1), mean, sd)


def print_bayes_printed(x):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        lb.print_bayes(x)
    return [line.rstrip() for line in out.getvalue().splitlines()]


def plot_bayes_drawn(x):
    return [bar.get_height() for bar in lb.plot_bayes(x).patches]


def plot_bayes2_drawn(x, marginal):
    ax = lb.plot_bayes2(x, marginal)
    return [bar.get_height() for bar in ax.patches] if marginal else ax.collections[0].get_array().T
