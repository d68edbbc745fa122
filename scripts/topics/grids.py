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


def printed_by_print_bayes(x):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        lb.print_bayes(x)
    return [line.rstrip() for line in out.getvalue().splitlines()]
