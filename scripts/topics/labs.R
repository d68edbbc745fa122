# The two labs, reconstructed in R from their slides, and the demos that draw.

pairs <- function(...) matrix(c(...), ncol = 2, byrow = TRUE)

placenta <- function(y = 437, n = 980,
                     priors = pairs(0, 0.5, 0, 0.485, 10, 0.485, 100, 0.485, 1000, 0.485, 10000, 0.485)) {
  a <- (priors[, 1] + 2) * priors[, 2]
  b <- (priors[, 1] + 2) * (1 - priors[, 2])
  list(table = data.frame(
    information = priors[, 1], prior_mean = priors[, 2], a, b, posterior_mean = (a + y) / (a + b + n),
    lower = qbeta(0.025, a + y, b + n - y), upper = qbeta(0.975, a + y, b + n - y)
  ))
}

betabin <- function(y = 150, n = 751, priors = pairs(1, 1, 0.001, 0.001, 1, 0.11, 1.8, 0.2, 4.5, 0.5, 45, 5),
                    m = 10000) {
  a <- priors[, 1]
  b <- priors[, 2]
  ends <- c(0.025, 0.975)
  draws <- mapply(rbeta, m, a + y, b + (n - y))
  intervals <- t(sapply(seq_along(a), function(i) {
    p <- draws[, i]
    c(qbeta(ends, y + 1, n - y + 1), qbeta(ends, a[i] + y, b[i] + (n - y)),
      qnorm(ends, mean(p), sd(p)), plogis(qnorm(ends, mean(qlogis(p)), sd(qlogis(p)))))
  }))
  colnames(intervals) <- paste0(rep(c("uniform", "exact", "normal", "logit"), each = 2), c("_lower", "_upper"))
  summaries <- data.frame(a, b, information = a + b - 2, mean = colMeans(draws), sd = apply(draws, 2, sd))
  list(table = cbind(summaries, intervals), draws = draws)
}

# The middle of each curve that the lab's comparison of priors draws, and where the curve starts.
prior.densities <- function(priors, m) {
  t(apply(priors, 1, function(ab) with(density(rbeta(m, ab[1], ab[2])), c(x[1], x[256], max(y)))))
}

# The simulated numbers that a demo prints.
demo.numbers <- function(name) {
  ends <- function(x) unname(quantile(x, c(0.05, 0.95)))
  if (name == "texting-posterior") {
    totals <- rpois(1000, 30 * rgamma(1000, 44.4 + 98, 4.4 + 7))
    round(mean(totals >= 310 & totals <= 450), 3)
  } else if (name == "brute-force") {
    grid <- seq(0, 5, by = 0.1)
    post <- dnorm(grid, 3, 1) * sapply(grid, function(mean) prod(dpois(c(0, 0, 1, 3, 2, 2), mean)))
    draws <- sample(grid, 1000, replace = TRUE, prob = post)
    c(round(mean(draws), 4), round(ends(draws), 2))
  } else {
    grid <- seq(3.3, 7.5, length.out = 100)
    rates <- sample(grid, 1000, replace = TRUE, prob = dnorm(grid, 10, 2) * dpois(158, 30 * grid))
    calls <- rpois(1000, 7 * rates)
    c(round(c(mean(rates), sd(rates)), 4), round(mean(calls), 3), ends(calls))
  }
}

reference <- function() {
  case(placenta())
  case(placenta(1, 5))
  case(placenta(0, 12))
  case(placenta(y = 30, n = 30, priors = pairs(-1, 0.5, 8, 0.9)))
  case(placenta(4370, 9800, pairs(1e6, 0.485)))

  case(betabin(), seed = 1)
  case(betabin(), seed = 2002)
  case(betabin(1, 5), seed = 1)
  case(betabin(0, 20, pairs(1, 1, 0.5, 0.5), 1000), seed = 3)
  case(betabin(y = 9, n = 9, priors = pairs(2, 3), m = 50), seed = 4)
  fault("no successes, near-Haldane prior", betabin(0, 5, pairs(0.001, 0.001)), seed = 1)
  fault("no failures, near-Haldane prior", betabin(5, 5, pairs(0.001, 0.001)), seed = 1)

  case(prior.densities(pairs(0.001, 0.001, 1, 1, 45, 5), 50000), seed = 1)
  for (name in c("texting-posterior", "brute-force", "fire-calls")) for (seed in c(1, 123)) {
    case(demo.numbers(name), seed = seed)
  }
}

random <- function() {
  n <- sample(c(5, 30, 1000), 1)
  y <- sample(n - 1, 1)
  case(placenta(y, n, cbind(exp(runif(3, 0, 9)) - 2, runif(3, 0.05, 0.95))))
  case(betabin(y, n, matrix(exp(runif(4, -7, 4)), 2), 400), seed = sample(1e6, 1))
}

benchmark <- function() {
  case(placenta(), label = "small: 6 priors")
  case(placenta(437, 980, cbind(1:2000, 0.485)), label = "large: 2000 priors")
  case(betabin(m = 100), seed = 1, label = "small: 6 priors, 100 draws")
  case(betabin(), seed = 1, label = "large: 6 priors, 10000 draws")
}
