"""Python twins of the functions in conjugate.R."""

import builtins

import learnbayes as lb

min = builtins.min


def range(y):
    return y.min(), y.max()


def own_spread(y):
    return y.max() - y.min()


def own_noisy_mean(y):
    return y.mean() + lb.rnorm(1)
