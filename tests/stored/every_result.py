"""One of each kind of result, and a stream. Run as a script, this pickles them to a file.

release-0.1.0.pickle was written so by that release (commit 7cf0ab5), with NumPy 2.0.0 and
pandas 2.2.2. It must never be written again.
"""

import pickle
import sys
from pathlib import Path

import numpy as np

import learnbayes as lb


def every_result():
    lb.set_seed(1)
    y, deaths = [4.0, 6, 5, 9, 7], lb.data("cancermortality")
    X = lb.cbind(one=1, x=[1, 3, 2, 5, 4])
    posterior = lb.discrete_bayes(lb.dpois, {4: 0.2, 6: 0.5, 8: 0.3}, y)
    grid = lb.prior_two_parameters([5, 6, 7], [1.5, 2.5])
    tpar = {"m": [-6.8, 7.6], "var": [[0.16, -0.3], [-0.3, 2.7]], "df": 4}
    start = {"logit_eta": -7, "log_k": 6}
    stream = lb.RStream(7)
    lb.rnorm(700, rng=stream)
    results = [
        stream,
        posterior,
        posterior.summary(),
        lb.discrete_bayes_2(lb.dnorm, grid, y),
        lb.discint([[1, 0.2], [2, 0.5], [3, 0.3]], 0.7),
        lb.normal_select({"p": 0.5, "x": 100}, {"p": 0.9, "x": 120}),
        lb.binomial_beta_mix([0.5, 0.5], [[6, 14], [14, 6]], [7, 3]),
        lb.poisson_gamma_mix([0.5, 0.5], [[1, 1], [10, 2]], {"y": [3, 4], "t": [1, 1]}),
        lb.normal_normal_mix([0.5, 0.5], [[0, 1], [5, 2]], [2, 1]),
        lb.normpostsim(y, m=5),
        lb.pbetat(0.5, 0.5, [10, 10], [5, 15]),
        lb.mnormt_onesided(175, [170, 5], [176, 10, 3]),
        lb.bfindep([[10, 4], [3, 9]], 10, 20),
        lb.laplace(lb.betabinexch, start, deaths),
        lb.gibbs(lb.betabinexch, start, 5, [0.6, 2.5], deaths),
        lb.impsampling(lb.betabinexch, tpar, lambda theta: theta[1], 5, deaths),
        lb.simcontour(lb.betabinexch, [-8, -4.5, 3, 16.5], deaths, 5),
        lb.blinreg(y, X, 5),
        lb.bayes_probit([0, 1, 1, 1, 0], X, 5),
        lb.bayes_model_selection(y, X, 100),
        lb.robustt(y, 4, 5),
        lb.hiergibbs(lb.data("iowagpa"), 2),
        lb.bayes_influence(np.c_[lb.rnorm(9, -7, 0.3), lb.rnorm(9, 7)], deaths[:3]),
        lb.careertraj_setup(lb.data("sluggerdata")),
        lb.density(y, n=8),
        lb.histogram(y),
        lb.placenta(),
        lb.betabin(m=5),
    ]
    return {type(found).__name__: found for found in results}


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(pickle.dumps(every_result()))
