# beta.select, normal.select, histprior and prior.two.parameters.

at <- function(p, x) list(p = p, x = x)

# The line that the rule of fidelity draws for beta.select.
r_meets <- function(first, second) {
  ab <- try(beta.select(first, second), silent = TRUE)
  p <- c(first$p, second$p)
  is.numeric(ab) && all(ab > 0) &&
    all(abs(pbeta(c(first$x, second$x), ab[1], ab[2]) - p) <= pmin(0.005, 0.1 * pmin(p, 1 - p)))
}

random_beta_select <- function() {
  repeat {
    shapes <- exp(runif(2, -1, 6))
    p <- sample(c(0.001, 0.025, 0.1, 0.25, 0.5, 0.6, 0.75, 0.9, 0.95, 0.999), 2)
    x <- signif(qbeta(p, shapes[1], shapes[2]), 3)
    if (all(x > 0 & x < 1) && x[1] != x[2] && r_meets(at(p[1], x[1]), at(p[2], x[2]))) break
  }
  case(beta.select(at(p[1], x[1]), at(p[2], x[2])))
}

random <- function() {
  random_beta_select()
  p <- sort(runif(2))
  x <- sort(rnorm(2, 0, 10^runif(1, -3, 3)))
  case(normal.select(at(p[2], x[2]), at(p[1], x[1])), printed = TRUE)
  bins <- sample(2:12, 1)
  width <- sample(c(0.01, 0.05, 0.1, 2), 1)
  edges <- round(width * (sample(-5:5, 1) + 0:bins), 4)
  case(histprior(c(edges, runif(5, min(edges), max(edges))), edges[-1] - width / 2, runif(bins)))
  case(prior.two.parameters(seq(0.1, 0.9, length = sample(2:4, 1)), sample(30, sample(2:9, 1))))
}

reference <- function() {
  case(beta.select(at(0.5, 0.075), at(0.9, 0.115)))
  case(beta.select(quantile2 = list(x = 0.3, prob = 0.5), quantile1 = at(0.9, 0.5)))
  for (i in 1:54) random_beta_select()
  for (i in 1:6) random()
  fault("percentages", beta.select(at(50, 0.3), at(90, 0.5)))
  fault("x above 1", beta.select(at(0.5, 30), at(0.9, 50)))
  fault("large total", beta.select(at(0.5, 0.5), at(0.9, 0.51)))
  fault("small total", beta.select(at(0.48, 0.01), at(0.52, 0.95)))
  fault("small shapes", beta.select(at(0.5, 0.01), at(0.75, 0.98)))
  fault("p at the tolerance", beta.select(at(1e-4, 0.1), at(0.5, 0.31)))
  fault("p below the tolerance", beta.select(at(5e-5, 0.1), at(0.5, 0.3)))
  fault("decreasing", normal.select(at(0.5, 100), at(0.9, 80)))
  fault("above the bins", histprior(c(0.5, 0.85), c(0.3, 0.5, 0.7), c(0.2, 0.5, 0.3)))
  fault("below the bins", histprior(c(0.1, 0.5), c(0.3, 0.5, 0.7), c(0.2, 0.5, 0.3)))
  fault("narrow bins", histprior(c(1, 3, 5, 7) * 1e-5, c(1, 3, 5, 7) * 1e-5, 1:4 / 10))
  fault("unequal bins", histprior(0.4, c(0.15, 0.25, 0.55), 1:3))
  fault("too few heights", histprior(c(0.3, 0.7), c(0.3, 0.5, 0.7), c(0.5, 0.5)))
}

benchmark <- function() {
  case(beta.select(at(0.5, 0.075), at(0.9, 0.115)), label = "small: a + b = 93")
  case(beta.select(at(0.25, 0.0012), at(0.95, 0.004)), label = "large: a + b near 2000")
  case(normal.select(at(0.5, 100), at(0.95, 120)), label = "small: two quantiles")
  for (n in c(50, 1e5)) {
    case(histprior(runif(n), seq(0.05, 0.95, 0.1), runif(10)), label = sized(n, 50, "points"))
  }
  for (n in c(9, 1000)) {
    case(prior.two.parameters(1:n / 7, 1:n / 3), label = sized(n, 9, "values a side"))
  }
}
