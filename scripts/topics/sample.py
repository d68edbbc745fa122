"""Python twins of the functions in sample.R."""

import numpy as np

import learnbayes as lb


def sample_cycle(n, size, replace, cycle):
    return lb.sample(n, size, replace, np.resize(cycle, n))


def sample_peak(n, size, replace, sd):
    return lb.sample(n, size, replace, np.exp(-(((np.arange(1, n + 1) - n / 2) / sd) ** 2) / 2))


def sample_normal_grid(from_, to, by, sd):
    grid = lb.seq(from_, to, by)
    return lb.sample(grid, 500, True, lb.dnorm(grid, (from_ + to) / 2, sd))


def sample_rounding(n, size, replace, cycle=None):
    lb.RNGkind(sample_kind="Rounding")
    try:
        return lb.sample(n, size, replace, None if cycle is None else np.resize(cycle, n))
    finally:
        lb.RNGkind(sample_kind="Rejection")


def markov_chain(steps, transitions):
    state = np.ones(steps, int)
    for i in range(1, steps):
        state[i] = lb.sample(len(transitions), 1, prob=transitions[state[i - 1] - 1])
    return state
