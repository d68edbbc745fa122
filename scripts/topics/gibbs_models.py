"""Twins of the helpers in gibbs_models.R."""

import learnbayes as lb


def probit_with_outlier(n, m):
    x = lb.rnorm(n)
    return lb.bayes_probit([*lb.rbinom(n, 1, lb.pnorm(3 * x)), 0], lb.cbind(1, [*x, 4]), m).beta
