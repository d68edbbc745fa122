# A Gibbs sampler for a normal mean and precision, as a loop.
y <- c(9.1, 11.4, 10.2, 8.7, 12.3, 10.9, 9.8, 10.4)
n <- length(y)
s <- sd(y)
m <- 250
draws <- matrix(0, m, 2)
mu <- mean(y)
set.seed(8)
for (i in 1:m) {
  tau <- rgamma(1, n / 2, sum((y - mu)^2) / 2)
  mu <- rnorm(1, mean(y), 1 / sqrt(n * tau))
  draws[i, ] <- c(mu, tau)
}
last.mu <- draws[m, 1]
quartiles <- apply(draws, 2, quantile, c(0.25, 0.5, 0.75))
y.new <- rnorm(m, draws[, 1], 1 / sqrt(draws[, 2]))
balance <- mean(y - mean(y))
