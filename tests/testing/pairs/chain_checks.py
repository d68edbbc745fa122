import numpy as np

import learnbayes as lb

darwin = lb.data("darwin")


def logpost(theta, y):
    return np.sum(lb.dt((y - theta["mu"]) / np.exp(theta["log_s"]), 4, log=True) - theta["log_s"])


start = {"mu": 20, "log_s": 3}
fit = lb.laplace(logpost, start, darwin.difference)
lb.set_seed(13)
run = lb.gibbs(logpost, start, 300, lb.c(20, 0.6), darwin.difference)
chain = lb.mcmc(run.par)
sizes = lb.effectiveSize(chain)
errors = lb.batchSE(chain, 30)
hpd = lb.HPDinterval(chain, 0.9)
mu_variance = lb.var(run.par[:, 0])
lb.traceplot(chain)
