# Loops and log posteriors as users write them. In Python each job x has a twin x_compiled.

normal_gibbs <- function(y, m) {
  out <- matrix(0, m, 2)
  n <- length(y)
  mu <- mean(y)
  for (i in 1:m) {
    tau <- rgamma(1, n / 2, sum((y - mu)^2) / 2)
    mu <- rnorm(1, mean(y), 1 / sqrt(n * tau))
    out[i, ] <- c(mu, tau)
  }
  out
}

beta_binomial_gibbs <- function(n, a, b, m) {
  out <- matrix(0, m, 2)
  p <- 0.5
  for (i in 1:m) {
    y <- rbinom(1, size = n, prob = p)
    p <- rbeta(1, y + a, n - y + b)
    out[i, ] <- c(y, p)
  }
  out
}

metropolis_by_hand <- function(y, n, m) {
  out <- numeric(m)
  theta <- 0
  current <- dbinom(y, n, plogis(theta), log = TRUE) + dnorm(theta, 0, 2, log = TRUE)
  for (i in 1:m) {
    candidate <- theta + runif(1, -1, 1)
    proposed <- dbinom(y, n, plogis(candidate), log = TRUE) + dnorm(candidate, 0, 2, log = TRUE)
    if (runif(1) < exp(proposed - current)) {
      theta <- candidate
      current <- proposed
    }
    out[i] <- theta
  }
  out
}

markov_chain <- function(P, m) {
  s <- numeric(m)
  s[1] <- 3
  for (j in 2:m) s[j] <- sample(6, size = 1, prob = P[s[j - 1], ])
  s
}

pump_gibbs <- function(y, t, m) {
  k <- length(y)
  out <- matrix(0, m, k + 1)
  beta <- 1
  for (i in 1:m) {
    rates <- rgamma(k, y + 1.8, t + beta)
    beta <- rgamma(1, 0.01 + k * 1.8, 1 + sum(rates))
    out[i, ] <- c(rates, beta)
  }
  out
}

grouped_gibbs <- function(lower, upper, m) {
  n <- length(lower)
  out <- matrix(0, m, 2)
  mu <- 70
  sigma <- 3
  for (i in 1:m) {
    z <- qnorm(runif(n, pnorm(lower, mu, sigma), pnorm(upper, mu, sigma)), mu, sigma)
    mu <- rnorm(1, mean(z), sigma / sqrt(n))
    sigma <- sqrt(rigamma(1, n / 2, sum((z - mu)^2) / 2))
    out[i, ] <- c(mu, sigma)
  }
  out
}

t_posterior <- function(theta, y) {
  sum(dt((y - theta[1]) / exp(theta[2]), 4, log = TRUE) - theta[2]) + dnorm(theta[1], 0, 10, log = TRUE)
}
t_walk <- function(y, m) rwmetrop(t_posterior, list(var = diag(c(0.2, 0.05)), scale = 2), c(0, 0), m, y)$par
t_resampled <- function(y, m) sir(t_posterior, list(m = c(1, 0.5), var = diag(c(0.4, 0.1)), df = 4), m, y)

poisson_posterior <- function(theta, data) {
  rate <- exp(theta[1])
  sum(dpois(data$y, data$t * rate, log = TRUE)) + dgamma(rate, shape = 2, rate = 3, log = TRUE) + theta[1]
}
poisson_walk <- function(y, t, m) rwmetrop(poisson_posterior, list(var = matrix(0.02), scale = 2), -1, m, list(y = y, t = t))$par

logistic_posterior <- function(beta, data) {
  p <- plogis(beta[1] + beta[2] * data$x)
  sum(dbinom(data$y, data$n, p, log = TRUE)) + sum(dnorm(beta, 0, 10, log = TRUE))
}
logistic_within_gibbs <- function(data, m) gibbs(logistic_posterior, c(0, 1), m, c(1.5, 6), data)$par

# Tune on the jobs above, and keep these four aside.

change_point_gibbs <- function(y, m) {
  n <- length(y)
  totals <- cumsum(y)
  years <- 1:n
  out <- matrix(0, m, 3)
  k <- 20
  for (i in 1:m) {
    early <- rgamma(1, 0.5 + totals[k], rate = 1 + k)
    late <- rgamma(1, 0.5 + totals[n] - totals[k], rate = 1 + n - k)
    logs <- years * (late - early) + totals * log(early / late)
    k <- sample(n, 1, prob = exp(logs - max(logs)))
    out[i, ] <- c(early, late, k)
  }
  out
}

mixture_gibbs <- function(y, m) {
  n <- length(y)
  out <- matrix(0, m, 3)
  p <- 0.5
  mu <- c(-1, 3)
  for (i in 1:m) {
    second <- p * dnorm(y, mu[2], 1)
    z <- rbinom(n, 1, second / (second + (1 - p) * dnorm(y, mu[1], 1)))
    p <- rbeta(1, 1 + sum(z), 1 + n - sum(z))
    precision <- c(n - sum(z), sum(z)) + 0.01
    mu <- rnorm(2, c(sum(y * (1 - z)), sum(y * z)) / precision, 1 / sqrt(precision))
    out[i, ] <- c(p, mu)
  }
  out
}

censored_posterior <- function(theta, time, died) {
  shape <- exp(theta[1])
  scale <- exp(theta[2])
  sum(dweibull(time[died == 1], shape, scale, log = TRUE)) +
    sum(pweibull(time[died == 0], shape, scale, lower.tail = FALSE, log.p = TRUE))
}
censored_independence <- function(time, died, m) {
  indepmetrop(censored_posterior, list(mu = c(0, 7.2), var = diag(c(0.15, 0.2))), c(0, 7), m, time, died)$par
}

rates_posterior <- function(theta, data) {
  a <- exp(theta[1])
  b <- exp(theta[2])
  sum(lbeta(a + data$y, b + data$n - data$y) - lbeta(a, b)) + sum(dcauchy(theta, 0, 2.5, log = TRUE))
}
rates_walk <- function(y, n, m) rwmetrop(rates_posterior, list(var = diag(2), scale = 0.4), c(1, 2), m, list(y = y, n = n))$par

JOBS <- c("normal_gibbs", "beta_binomial_gibbs", "metropolis_by_hand", "markov_chain", "pump_gibbs",
          "grouped_gibbs", "t_walk", "t_resampled", "poisson_walk", "logistic_within_gibbs",
          "change_point_gibbs", "mixture_gibbs", "censored_independence", "rates_walk")
for (job in JOBS) assign(paste0(job, "_compiled"), get(job))

INPUTS <- local({
  y <- round(1 + 2 * qt(ppoints(30), 4), 2)
  failures <- c(5, 1, 5, 14, 3, 19, 1, 1, 4, 22)
  hours <- c(94.3, 15.7, 62.9, 126, 5.24, 31.4, 1.05, 1.05, 2.1, 10.5)
  walk <- matrix(0, 6, 6)
  for (i in 1:6) for (j in c(max(i - 1, 1), i, i, min(i + 1, 6))) walk[i, j] <- walk[i, j] + 0.25
  lower <- rep(c(64, 66, 68, 70, 72, 74), c(2, 4, 7, 9, 5, 3))
  doses <- data.frame(x = c(-0.86, -0.3, -0.05, 0.73), n = 5, y = c(0, 1, 3, 5))
  inputs <- list(list(y), list(20, 5, 5), list(7, 20), list(walk), list(failures, hours),
                 list(lower, lower + 2), list(y), list(y), list(failures, hours), list(doses),
                 list(rep(c(4, 3, 5, 2, 4, 1, 0, 1, 2, 0), each = 6)), list(round(c(qnorm(ppoints(25)), 3 + qnorm(ppoints(15))), 2)),
                 list(chemotherapy$time, chemotherapy$status), list(c(18:7, 14, 11, 10, 4), rep(45, 16)))
  setNames(inputs, JOBS)
})

jobs <- function(m, suffix) {
  for (i in seq_along(JOBS)) {
    case(do.call(paste0(JOBS[i], suffix), c(INPUTS[[i]], m)), seed = i, label = sized(m, 100, "steps"))
  }
}

reference <- function() jobs(50, "")

benchmark <- function() for (suffix in c("", "_compiled")) jobs(20000, suffix)
