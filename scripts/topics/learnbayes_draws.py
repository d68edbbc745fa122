"""Python twins of the functions in learnbayes_draws.R."""

import learnbayes as lb


def ppower(x, k):
    return x**k


def qpower(p, k):
    return p ** (1 / k)


def pnoisy(x):
    return lb.pnorm(x, lb.runif(1, 0, 0.01))


def qnoisy(p):
    return lb.qnorm(p, lb.runif(1, 0, 0.01))
