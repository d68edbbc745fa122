# Made-up data for each built-in log posterior, with a point near its mode.
# Each entry takes the number of rows, where the model has rows.

binomials <- function(n) {
  trials <- sample(20:200, n, TRUE)
  cbind(rbinom(n, trials, rbeta(n, 3, 9)), trials, deparse.level = 0)
}

EXAMPLES <- list(
  betabinexch = function(n) list(c(-1, 2.5), binomials(n)),
  betabinexch0 = function(n) list(c(0.25, 12), binomials(n)),
  bfexch = function(n) list(-1, list(data = binomials(n), K = runif(1, 2, 50))),
  poissgamexch = function(n) {
    e <- round(runif(n, 500, 9000))
    list(c(1, -6), list(data = cbind(e, rpois(n, e * rgamma(n, 3, 1200)), deparse.level = 0), z0 = 0.53))
  },
  normnormexch = function(n) list(c(3, 0.7), cbind(rnorm(n, 3, 2.2), runif(n, 0.5, 1.5))),
  normchi2post = function(n) list(c(5, 4), rnorm(n, 5, 2)),
  cauchyerrorpost = function(n) list(c(20, 1.6), rcauchy(n, 20, 5)),
  groupeddatapost = function(n) {
    cuts <- seq(66, 74, length = ceiling(n / 4))
    f <- rpois(length(cuts) + 1, 10 * n * diff(pnorm(c(-Inf, cuts, Inf), 70, 2.7)))
    list(c(70, 1), list(int.lo = c(-Inf, cuts), int.hi = c(cuts, Inf), f = f))
  },
  logpoissgamma = function(n) list(1, list(data = rpois(n, exp(1)), par = runif(2, 1, 5))),
  logpoissnormal = function(n) list(1, list(data = rpois(n, exp(1)), par = runif(2, 0.5, 2))),
  logisticpost = function(n) {
    x <- rnorm(n)
    list(c(0.5, 1), cbind(x, 9, rbinom(n, 9, plogis(0.5 + x)), deparse.level = 0))
  },
  logctablepost = function(n) list(c(0.3, 0.2), sample(3:30, 4)),
  howardprior = function(n) list(c(0.45, 0.55), c(runif(4, 3, 9), runif(1, 0.5, 2))),
  lbinorm = function(n) list(c(0.5, 1), list(m = rnorm(2), v = matrix(c(1, 0.6, 0.6, runif(1, 1, 3)), 2))),
  bradley.terry.post = function(n) {
    talents <- c(-1.5, 0, 0.3, 1.2)
    teams <- t(replicate(n, sample(4, 2)))
    wins <- rbinom(n, 12, plogis(talents[teams[, 1]] - talents[teams[, 2]]))
    list(c(talents, 0.1), cbind(teams, wins, 12 - wins, deparse.level = 0))
  },
  reg.gprior.post = function(n) {
    X <- cbind(1, rnorm(n))
    data <- list(y = drop(X %*% 1:2) + rnorm(n), X = X)
    list(c(1, 2, 0.1), list(data = data, prior = list(b0 = c(0, 1), c0 = 100)))
  },
  weibullregpost = function(n) {
    x <- rnorm(n)
    list(c(-0.5, 2, 0.5), cbind(exp(2 + 0.5 * x + 0.6 * log(rexp(n))), rbinom(n, 1, 0.85), x, deparse.level = 0))
  },
  transplantpost = function(n) {
    transplanted <- rep(0:1, length = n)
    time <- ceiling(30 * (runif(n)^-1.5 - 1))
    list(c(0.2, 3.4, -0.6), cbind(time, transplanted, transplanted * rpois(n, 20), rbinom(n, 1, 0.2), deparse.level = 0))
  }
)
