# The probit, robust, hierarchical and order-restricted samplers, and influence by resampling.

DONNER <- cbind(1, as.matrix(DATA_SETS$donner[1:2]))
SURVIVED <- DATA_SETS$donner$survival
GPA <- unname(as.matrix(DATA_SETS$iowagpa))
DEATHS <- DATA_SETS$cancermortality

design <- function(n, p) cbind(1, matrix(round(rnorm(n * (p - 1)), 2), n))
outcomes <- function(X) rbinom(nrow(X), 1, pnorm(X %*% runif(ncol(X), -.5, .5)))
g_prior <- function(X, c0) list(beta = rep(0, ncol(X)), P = crossprod(X) / c0)
beta_binomial_draws <- function(m) round(cbind(rnorm(m, -6.8, .3), rnorm(m, 7.6, 1.2)), 3)
coefficient_draws <- function(m, p) matrix(round(rnorm(m * p), 3), m)

# Counts are kept small, as R's truncated draws lose their digits in the tails.
gpa_like <- function() cbind(round(GPA[, 1] + rnorm(40, 0, .1), 2), sample(12, 40, TRUE), GPA[, 3:4])

TAILS <- "R's truncated draws lose digits when they invert a probability near 1"

random <- function() {
  seed <- sample(1e6, 1)
  p <- sample(4, 1)
  X <- design(sample(40:60, 1), p)
  y <- outcomes(X)
  case(bayes.probit(y, X, sample(15, 1)), seed = seed, atol = 1e-11, why = TAILS)
  prior <- list(beta = round(rnorm(p, 0, .3), 2), P = crossprod(design(5, p)) / sample(5:50, 1))
  case(bayes.probit(y, X, sample(15, 1), prior), seed = seed, atol = 1e-11, why = TAILS)
  case(bprobit.probs(X[seq_len(sample(4, 1)), , drop = FALSE], coefficient_draws(5, p)))
  case(robustt(round(rt(sample(2:12, 1), 3) * 10, 4), exp(runif(1, -.5, 3)), sample(10, 1)), seed = seed)
  case(hiergibbs(gpa_like()[sample(40, sample(2:20, 1)), ], sample(6, 1)), seed = seed)
  case(ordergibbs(gpa_like()[, 1:2], sample(3, 1)), seed = seed, rtol = 1e-8, why = TAILS)
  case(bayes.influence(beta_binomial_draws(sample(c(10, 40, 230), 1)), as.matrix(DEATHS[sample(20, 4), ])), seed = seed)
}

# One failure lies ten sds among the successes.
probit_with_outlier <- function(n, m) {
  x <- rnorm(n)
  bayes.probit(c(rbinom(n, 1, pnorm(3 * x)), 0), cbind(1, c(x, 4)), m)$beta
}

reference <- function() {
  for (i in 1:6) random()
  case(bayes.probit(SURVIVED, DONNER, 2000), seed = 1)
  case(bayes.probit(SURVIVED, DONNER, 2000, g_prior(DONNER, 100)), seed = 2)
  case(bayes.probit(SURVIVED, DONNER, 2000, list(beta = 0, P = diag(3) / 4)), seed = 3)
  case(bayes.probit(SURVIVED, DONNER, 5, list(beta = 0, P = 0)), seed = 4)
  case(robustt(DATA_SETS$darwin$difference, 4, 3000), seed = 1)
  case(hiergibbs(DATA_SETS$iowagpa, 2000), seed = 1)
  case(hiergibbs(replace(GPA, 41, 0), 2), seed = 2)
  case(ordergibbs(DATA_SETS$iowagpa, 1000), seed = 1)
  case(bayes.influence(beta_binomial_draws(500), DEATHS), seed = 1)

  line <- cbind(1, 1:10)
  split <- rep(0:1, each = 5)
  mixed <- c(0, 1, 0, 0, 1, 0, 1, 1, 0, 1)
  fault("separated", bayes.probit(split, line, 4000, list(beta = c(0, 0), P = diag(c(.5, 10)))), seed = 1)
  fault("all successes", bayes.probit(rep(1, 10), line, 4000, list(beta = c(0, 0), P = diag(c(1, 10)))), seed = 1)
  fault("separated and flat", bayes.probit(split, line, 5), seed = 1)
  fault("prior against the data", bayes.probit(mixed, line, 4000, list(beta = c(-12, 0), P = diag(1000, 2))), seed = 1)
  case(probit_with_outlier(2000, 5), seed = 7)
  case(bayes.probit(donner$survival, cbind(1, donner$age, donner$male), 2000, list(beta = c(0, 0, 0), P = diag(3, 3))),
       seed = 7, label = "a noisy log.marg is still R's")
  rare <- cbind(line, c(rep(0, 9), 1))
  case(bayes.probit(mixed, rare, 2000, list(beta = c(0, 0, 0), P = diag(3) / 9)), seed = 1, rtol = 1e-6, atol = 1e-7,
       why = "glm's last steps, towards infinity, magnify rounding", label = "separated, and R is right")
  wide <- matrix(round(sin((1:4500)^2), 2), 150)
  fault("many columns", bayes.probit(as.numeric(wide[, 1] + cos((1:150)^2) / 2 > 0), wide, 500, list(beta = 0, P = diag(30))), seed = 1)
  fault("prior away from the estimate", bayes.probit(mixed, line, 4000, list(beta = c(4, -1), P = diag(c(50, 200)))), seed = 1)
  fault("collinear with a proper prior", bayes.probit(mixed, cbind(1, rep(2, 10)), 4000, list(beta = c(0, 0), P = diag(2))), seed = 1)
  fault("flat intercept", bayes.probit(mixed, line, 4000, list(beta = c(0, 0), P = diag(c(0, 25)))), seed = 1)
  fault("negative df", robustt(1:5, -1, 3), seed = 1)
  fault("constant data", robustt(rep(2, 5), 4, 3), seed = 1)
  fault("mostly ties", robustt(c(rep(2, 9), 3), 4, 1000), seed = 1)
  fault("far from the start", ordergibbs(cbind(GPA[, 1] - 2, GPA[, 2]), 5), seed = 1)
  fault("39 rows", ordergibbs(GPA[-1, ], 2), seed = 1)
  theta <- round(cbind(rnorm(200, 0, .02), rnorm(200, 7, .5)), 3)
  fault("large counts", bayes.influence(theta, cbind(c(990, 1010, 1030), 2000)), seed = 1)
}

benchmark <- function() {
  X <- design(2000, 6)
  case(bayes.probit(SURVIVED, DONNER, 10), seed = 1, label = "small: 45×3, 10 draws")
  case(bayes.probit(SURVIVED, DONNER, 2000), seed = 1, label = "large: 45×3, 2000 draws")
  case(bayes.probit(SURVIVED, DONNER, 1000, g_prior(DONNER, 100)), seed = 1, label = "large: 45×3, a prior, 1000 draws")
  case(bayes.probit(outcomes(X), X, 200), seed = 1, label = "large: 2000×6, 200 draws")
  case(bayes.probit(outcomes(X), X, 200, g_prior(X, 100)), seed = 1, label = "large: 2000×6, a prior, 200 draws")
  case(bprobit.probs(X[1:4, ], coefficient_draws(100, 6)), label = "small: 4 cases, 100 draws")
  case(bprobit.probs(X[1:50, ], coefficient_draws(10000, 6) / 2), label = "large: 50 cases, 10,000 draws")
  case(robustt(DATA_SETS$darwin$difference, 4, 20), seed = 1, label = "small: 15 values, 20 draws")
  case(robustt(DATA_SETS$darwin$difference, 4, 10000), seed = 1, label = "large: 15 values, 10,000 draws")
  case(robustt(rt(1000, 4), 4, 500), seed = 1, label = "large: 1000 values, 500 draws")
  case(hiergibbs(GPA, 5), seed = 1, label = "small: 5 draws")
  case(hiergibbs(GPA, 2000), seed = 1, label = "large: 2000 draws")
  case(ordergibbs(GPA, 2), seed = 1, label = "small: 2 draws")
  case(ordergibbs(GPA, 500), seed = 1, label = "large: 500 draws")
  case(bayes.influence(beta_binomial_draws(100), as.matrix(DEATHS[1:3, ])), seed = 1, label = "small: 3 rows, 100 draws")
  case(bayes.influence(beta_binomial_draws(10000), as.matrix(DEATHS)), seed = 1, label = "large: 20 rows, 10,000 draws")
}
