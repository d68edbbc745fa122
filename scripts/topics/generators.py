"""Python twins of the scripts in generators.R."""

import numpy as np

import learnbayes as lb


def mixed_script(n):
    rate = lb.rgamma(n, 3, 0.2)
    y = lb.rpois(n, rate)
    p = lb.rbeta(n, y + 0.5, 4)
    counts, resampled = lb.rbinom(n, 10 * y, p), lb.sample(rate, n, True, p)
    return np.r_[counts, resampled, lb.rt(n, y + 1), lb.rnorm(n, lb.rexp(n)), lb.sample(y)]


def single_draws(n):
    x = np.zeros(n)
    for i in range(n):
        x[i] = (
            lb.rnorm(1, lb.runif(1), lb.rgamma(1, 2))
            + lb.rbinom(1, lb.rpois(1, 40), lb.rbeta(1, 2, 2))
            + lb.sample(6, 1)
        )
    return x


def reseeded_by_kind(n):
    lb.RNGkind("Mersenne-Twister")
    return lb.runif(n)


def sd_of_binomials(n, size, prob):
    return np.std(lb.rbinom(n, size, prob), ddof=1)
