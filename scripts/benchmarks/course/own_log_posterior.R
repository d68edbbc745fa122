# Lifetimes of bulbs, with a Weibull model on the log scale
library(LearnBayes)
hours <- c(412, 608, 215, 930, 1210, 740, 366, 521, 845, 1034, 289, 677, 793, 458)

logpost <- function(theta, y) {
  shape <- exp(theta[1])
  scale <- exp(theta[2])
  sum(dweibull(y, shape, scale, log = TRUE)) + dnorm(theta[1], 0, 2, log = TRUE)
}

fit <- laplace(logpost, c(0.8, 6.5), hours)
fit$mode
set.seed(5)
s <- rwmetrop(logpost, list(var = fit$var, scale = 2), fit$mode, 10000, hours)
s$accept
par(mfrow = c(2, 2))
for (j in 1:2) {
  plot(s$par[, j], type = "l")
  plot(density(s$par[, j]), main = paste("theta", j))
}
quantile(exp(s$par[, 2]), c(.05, .95))
