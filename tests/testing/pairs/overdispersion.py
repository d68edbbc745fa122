import numpy as np

import learnbayes as lb

cancermortality = lb.data("cancermortality")
fit = lb.laplace(lb.betabinexch, lb.c(-7, 6), cancermortality)
se = np.sqrt(lb.diag(fit.var))
bounds = lb.cbind(fit.mode - 1.645 * se, fit.mode + 1.645 * se)

lb.set_seed(5)
walk = lb.rwmetrop(lb.betabinexch, {"var": fit.var, "scale": 2}, fit.mode, 400, cancermortality)
kept = walk.par[100:400]
centred = kept[:, 0] - np.mean(kept[:, 0])
sds = lb.apply(kept, 2, lb.sd)
tpar = {"m": fit.mode, "var": 2 * fit.var, "df": 4}
resampled = lb.sir(lb.betabinexch, tpar, 200, cancermortality)
estimate = lb.impsampling(lb.betabinexch, tpar, lambda theta: theta[1], 200, cancermortality).est
lb.mycontour(lb.betabinexch, lb.c(-8, -4.5, 3, 16.5), cancermortality)
lb.points(kept)
