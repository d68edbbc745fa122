# Laplace's approximation, and three samplers built on it.
library(LearnBayes)
data(cancermortality)
fit <- laplace(betabinexch, c(-7, 6), cancermortality)
se <- sqrt(diag(fit$var))
bounds <- cbind(fit$mode - 1.645 * se, fit$mode + 1.645 * se)

set.seed(5)
walk <- rwmetrop(betabinexch, list(var = fit$var, scale = 2), fit$mode, 400, cancermortality)
kept <- walk$par[101:400, ]
centred <- kept[, 1] - mean(kept[, 1])
sds <- apply(kept, 2, sd)
tpar <- list(m = fit$mode, var = 2 * fit$var, df = 4)
resampled <- sir(betabinexch, tpar, 200, cancermortality)
estimate <- impsampling(betabinexch, tpar, function(theta) theta[2], 200, cancermortality)$est
mycontour(betabinexch, c(-8, -4.5, 3, 16.5), cancermortality)
points(kept)
