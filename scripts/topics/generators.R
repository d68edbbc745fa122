# The r functions of base R.

# Each generator in each of its regimes: a name, then the parameters.
REGIMES <- list(
  list("runif"), list("runif", -2, 5), list("runif", c(0, 1), c(1, 2, 7.5)),
  list("rnorm"), list("rnorm", 100, 15), list("rnorm", c(0, 10), c(1, 0, 3)),
  list("rlnorm"), list("rlnorm", 1, 2), list("rlnorm", c(0, 1), c(1, 0, 0.5)),
  list("rcauchy"), list("rcauchy", 3, 2), list("rcauchy", c(0, 5), c(1, 0, 2)),
  list("rlogis"), list("rlogis", 3, 2), list("rlogis", c(0, 5), c(1, 0, 2)),
  list("rexp"), list("rexp", 0.2), list("rexp", c(0.5, 3, Inf)),
  list("rweibull", 2), list("rweibull", 0.5, 3), list("rweibull", c(0.5, 2), c(1, 0, 3)),
  list("rgamma", 0.02), list("rgamma", 0.7, 2), list("rgamma", 1), list("rgamma", 3.686, scale = 2),
  list("rgamma", 13.022, rate = 3), list("rgamma", 50), list("rgamma", c(0.3, 2, 0, 8, 1e9), c(1, Inf, 2)),
  list("rchisq", 1), list("rchisq", 5), list("rchisq", c(1, 2, 0, 30)),
  list("rt", 0.5), list("rt", 4), list("rt", c(1, Inf, 30)),
  list("rbeta", 2, 7), list("rbeta", 7, 2), list("rbeta", 3, 3), list("rbeta", 0.3, 0.7),
  list("rbeta", 3, 1), list("rbeta", 1, 1), list("rbeta", 0.001, 0.001), list("rbeta", 5, 0.003),
  list("rbeta", 4e4, 7e5), list("rbeta", c(2, 0.5, 0, 500, Inf), c(3, 0, Inf)),
  list("rpois", 0.01), list("rpois", 9.99), list("rpois", 10), list("rpois", 1000),
  list("rpois", c(0.5, 0, 25.5, 3, 3e9)),
  list("rbinom", 1, 0.5), list("rbinom", 59, 0.5), list("rbinom", 10, 0.8), list("rbinom", 60, 0.5),
  list("rbinom", 300, 0.9), list("rbinom", 400, 0.4), list("rbinom", 1e6, 0.7),
  list("rbinom", c(90, 4000), c(0.4, 0.6, 0.02)), list("rbinom", 3e9, 0.3), list("rbinom", c(5, 3e9), c(1e-9, 0.5, 1 - 1e-8)),
  list("rbinom", c(1, 0, 20, 500), c(0.3, 0, 0.9, 1, 0.5)),
  list("rnbinom", 2.5, 0.2), list("rnbinom", 0.5, mu = 7), list("rnbinom", Inf, mu = 4),
  list("rnbinom", c(1, 30), c(0.5, 1, 0.1)),
  list("rgeom", 0.1), list("rgeom", 0.9), list("rgeom", c(0.5, 1, 0.01)),
  list("rhyper", 10, 7, 8), list("rhyper", 7, 10, 9), list("rhyper", 20, 21, 20), list("rhyper", 2000, 1000, 2500),
  list("rhyper", 1000, 3000, 900), list("rhyper", c(5, 0, 300), c(5, 200), c(0, 5, 3, 4)), list("rhyper", 3e9, 4e9, c(1, 6))
)

# Generators that feed each other, as in a user's script.
mixed_script <- function(n) {
  rate <- rgamma(n, 3, 0.2)
  y <- rpois(n, rate)
  p <- rbeta(n, y + 0.5, 4)
  c(rbinom(n, 10 * y, p), sample(rate, n, TRUE, p), rt(n, y + 1), rnorm(n, rexp(n)), sample(y))
}

# A hand-written sampler, which draws one number at a time.
single_draws <- function(n) {
  x <- numeric(n)
  for (i in seq_len(n)) {
    x[i] <- rnorm(1, runif(1), rgamma(1, 2)) + rbinom(1, rpois(1, 40), rbeta(1, 2, 2)) + sample(6, 1)
  }
  x
}

sd_of_binomials <- function(n, size, prob) sd(rbinom(n, size, prob))

library(MASS)

reseeded_by_kind <- function(n) {
  RNGkind("Mersenne-Twister")
  runif(n)
}

draw <- function(regime, n, ...) case(do.call(regime[[1]], c(n, regime[-1])), ...)

reference <- function() {
  for (i in seq_along(REGIMES)) {
    draw(REGIMES[[i]], 1, seed = -i)
    draw(REGIMES[[i]], 7, seed = 0)
    draw(REGIMES[[i]], 1000, seed = 2147483647 - i)
    draw(REGIMES[[i]], 1e5, seed = i)
  }
  case(rnorm(0), seed = 1)
  case(rpois(12, matrix(1:6, 2)^2), seed = 1)
  case(rnorm(c(7, 7, 7)), seed = 2)
  case(rnorm(2.9, 1:5), seed = 3.7)
  for (regime in list(list("runif", 2, 2), list("rnorm", 1, 0), list("rgamma", 0), list("rpois", 0),
                      list("rbeta", 0, 0), list("rbeta", 2, 0), list("rbeta", Inf, Inf),
                      list("rbinom", 9, 1), list("rgeom", 1), list("rnbinom", 3, mu = 0))) {
    draw(regime, 12, seed = 4)
  }
  for (seed in 1:5) {
    case(mixed_script(10 * seed^3), seed = seed)
    case(single_draws(20), seed = seed)
  }

  case(RNGkind())
  case(rhyper(500, 1e9, 1e9, 1e8), seed = 1)
  for (seed in 1:3) {
    case(reseeded_by_kind(3), seed = seed)
    for (prob in list(c(0.2, 0.3, 0.5), rep(0.1, 10), c(0, 1, 1, 0, 7, 1, 0), 1)) {
      case(rmultinom(c(1, 5, 40)[seed], c(500, 1, 30)[seed], prob), seed = seed)
    }
  }
  case(rmultinom(2, 0, c(1, 2)), seed = 1)
  for (x in list(c(1, 1, 2, 2), c(5, 5), c(0, 0), c(1, NA, Inf, 3), matrix(c(1, 5, 2, 9, 2, 2), 2),
                 c(0.0005, 0.0015, 0.0025, 1.0005, 3), c(1e7, 1.00001e7, 3.3e9))) {
    case(jitter(x), seed = 1)
  }
  case(jitter(c(1, 2, 4), 3), seed = 2)
  case(jitter(c(1, 2, 4), 2, 0), seed = 2)
  case(jitter(c(1, 2, 4), amount = 0.1), seed = 2)
  # Beyond two variables, the signs of R's own eigenvectors can depend on the processor.
  for (Sigma in list(matrix(c(4, 1, 1, 2), 2), matrix(c(1, -0.9, -0.9, 1), 2), diag(2), diag(c(1, 3, 2)), matrix(4))) {
    for (n in c(1, 6)) case(mvrnorm(n, seq_len(nrow(Sigma)), Sigma), seed = n)
  }
  case(mvrnorm(6, c(1, 2), matrix(c(4, 1, 1, 2), 2), empirical = TRUE), seed = 1)

  fault("binomial overflow", sd_of_binomials(1e5, 2e9, 0.5), seed = 1)
  fault("beta cancellation", rbeta(1e5, 1, 1e18), seed = 1)
  fault("t underflow", rt(500, 0.01), seed = 1)
  fault("negative sd", rnorm(3, 0, -1), seed = 1)
}

random <- function() {
  n <- sample(c(1, 5, 40, 700), 1)
  some <- function(low, high) exp(runif(sample(c(1, 1, 3, n), 1), log(low), log(high)))
  for (regime in list(
    list("runif", -some(0.1, 9), some(0.1, 9)), list("rnorm", some(0.1, 9), some(0.01, 99)),
    list("rlnorm", some(0.1, 9), some(0.01, 5)), list("rcauchy", some(0.1, 9), some(0.01, 99)),
    list("rlogis", some(0.1, 9), some(0.01, 99)), list("rexp", some(0.01, 99)),
    list("rweibull", some(0.1, 20), some(0.01, 99)), list("rgamma", some(0.05, 500), some(0.01, 99)),
    list("rchisq", some(0.1, 500)), list("rt", some(0.2, 500)),
    list("rbeta", some(0.02, 500), some(0.02, 500)), list("rpois", some(0.01, 1e5)),
    list("rbinom", round(some(0.3, 1e5)), 1 - some(0.001, 1)), list("rgeom", some(0.001, 1)),
    list("rnbinom", some(0.05, 500), some(0.001, 1)), list("rnbinom", some(0.05, 500), mu = some(0.1, 500)),
    list("rhyper", 50 + round(some(1, 1e4)), round(some(1, 1e4)), round(some(1, 50)))
  )) draw(regime, n, seed = sample(1e9, 1))
  case(rmultinom(n, sample(500, 1), runif(sample(2:6, 1))), seed = sample(1e9, 1))
  case(jitter(round(rnorm(n + 1), sample(0:5, 1))), seed = sample(1e9, 1))
  case(mvrnorm(n, rnorm(2), crossprod(matrix(rnorm(10), 5))), seed = sample(1e9, 1))
}

benchmark <- function() {
  spread <- seq(0.01, 0.99, length.out = 1e5)
  for (regime in list(
    list("runif"), list("rnorm", 2, 3), list("rlnorm"), list("rcauchy"), list("rlogis"), list("rexp", 2),
    list("rweibull", 1.5, 2), list("rgamma", 3, 2), list("rgamma", 0.5), list("rchisq", 5), list("rt", 4),
    list("rbeta", 2, 7), list("rbeta", 0.5, 0.5), list("rpois", 3), list("rpois", 50),
    list("rbinom", 10, 0.3), list("rbinom", 200, 0.3), list("rgeom", 0.2), list("rnbinom", 3, 0.2),
    list("rhyper", 10, 7, 8), list("rhyper", 300, 200, 100)
  )) {
    shown <- if (length(regime) > 1) sprintf(" (%s)", toString(regime[-1])) else ""
    draw(regime, 1000, seed = 1, label = paste0("small: 1,000 draws", shown))
    draw(regime, 3e5, seed = 1, label = paste0("large: 300,000 draws", shown))
  }
  for (n in c(100, 1e5)) {
    case(rmultinom(n, 20, c(0.2, 0.3, 0.5)), seed = 1, label = sized(n, 100, "draws"))
    case(mvrnorm(n, c(1, 2), matrix(c(4, 1, 1, 2), 2)), seed = 1, label = sized(n, 100, "draws"))
    case(jitter(rpois(n, 5)), seed = 1, label = sized(n, 100, "values"))
  }
  case(single_draws(2000), seed = 1, label = "large: a loop of 2,000 steps")
  for (name in c("runif", "rnorm")) draw(list(name), 1, seed = 1, label = "small: 1 draw")
  for (regime in list(
    list("rnorm", spread, spread), list("rgamma", 10 * spread), list("rbeta", 10 * spread, 3),
    list("rpois", 20 * spread), list("rbinom", 20, spread)
  )) draw(regime, 1e5, seed = 1, label = "large: 10^5 draws, vector parameters")
}
