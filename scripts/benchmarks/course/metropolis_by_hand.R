# Metropolis for the slope of a logistic regression
set.seed(7)
dose <- c(-1.5, -0.8, -0.2, 0.3, 0.9, 1.6)
n <- rep(20, 6)
dead <- c(2, 5, 8, 13, 16, 19)

log.target <- function(beta) {
  p <- 1 / (1 + exp(-beta[1] - beta[2] * dose))
  sum(dbinom(dead, n, p, log = TRUE)) + sum(dnorm(beta, 0, 10, log = TRUE))
}

m <- 10000
chain <- matrix(0, m, 2)
current <- c(0, 1)
accepted <- 0
for (i in 1:m) {
  candidate <- current + rnorm(2, 0, 0.35)
  if (log(runif(1)) < log.target(candidate) - log.target(current)) {
    current <- candidate
    accepted <- accepted + 1
  }
  chain[i, ] <- current
}
accepted / m
kept <- chain[-(1:1000), ]
colMeans(kept)
plot(kept[, 2], type = "l", ylab = "slope")
hist(-kept[, 1] / kept[, 2], main = "LD50", xlab = "dose")
