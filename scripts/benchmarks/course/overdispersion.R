library(LearnBayes)
data(cancermortality)
fit = laplace(betabinexch, c(-6.5, 7), cancermortality)
fit
limits = c(-8.2, -4.4, 2.5, 16)
mycontour(betabinexch, limits, cancermortality, xlab = "logit eta", ylab = "log K")
set.seed(4)
chain = rwmetrop(betabinexch, list(var = fit$var, scale = 1.8), fit$mode, 10000, cancermortality)
chain$accept
points(chain$par[5001:10000, 1], chain$par[5001:10000, 2])
apply(chain$par, 2, quantile, c(.05, .5, .95))
tpar = list(m = fit$mode, var = 2 * fit$var, df = 4)
resampled = sir(betabinexch, tpar, 5000, cancermortality)
apply(resampled, 2, mean)
