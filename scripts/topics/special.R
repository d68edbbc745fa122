# Gamma and beta functions, and binomial coefficients.

OF_ONE <- c("gamma", "lgamma", "digamma", "trigamma", "factorial", "lfactorial")

record <- function(name, ..., label = NULL) {
  arguments <- list(...)
  case(do.call(name, arguments), label = label)
}
some <- function(n, low, high) signif(exp(runif(n, log(low), log(high))), 6)

random <- function() {
  for (name in OF_ONE) record(name, c(some(4, 1e-3, 150), -sample(0:40, 2) - runif(2, 0.01, 0.99)))
  for (name in c("beta", "lbeta")) record(name, some(6, 1e-3, 300), some(6, 1e-3, 1e9))
  for (name in c("choose", "lchoose")) {
    record(name, round(some(6, 1, 1e6)), sample(0:40, 6))
    record(name, round(runif(6, -60, 60), sample(0:2, 1)), sample(-1:70, 6))
  }
}

reference <- function() {
  for (round in 1:2) random()
  for (name in OF_ONE) {
    record(name, 4.5)
    record(name, c(1:6, 20, 170, 200, 1e15, Inf, NaN))
    record(name, c(-100.5, -2.5, -0.999, -1e-4, 1e-100))
    record(name, matrix(1:6 / 4, 2))
  }
  for (name in c("lgamma", "trigamma", "lfactorial")) record(name, c(-3, -1, 0))
  for (name in c("beta", "lbeta")) {
    record(name, 2, 3)
    record(name, c(0, 0, 2, Inf, Inf, NaN), c(0, 3, Inf, Inf, 0, 1))
    record(name, c(1e-200, 0.5, 30, 1e8), 1e15)
    record(name, 1:6, c(0.5, 200))
  }
  for (name in c("choose", "lchoose")) {
    for (n in c(0, 5, 50, 1000, -1, -4, 0.5, 7.3, -0.2, -2.5, 0.1 * 3 * 10)) record(name, n, c(-1:8, 25, 40))
    record(name, c(1e9, 1e15), c(1, 1, 2, 2, 19, 19, 31, 20))
    record(name, 1e9, 1e9 - 0:3)
    record(name, 7, c(0.4, 1.5, 2.5, 2.7))
    record(name, c(NaN, 3), c(2, NaN))
  }
  case(choose(Inf, 2))
  fault("lchoose of infinity", lchoose(Inf, 2))
  fault("choose beyond 15 digits", choose(54, 27))
}

benchmark <- function() {
  for (n in c(10, 1e5)) {
    label <- sized(n, 10, "values")
    for (name in OF_ONE) record(name, runif(n, 0.1, 60), label = label)
    for (name in c("beta", "lbeta")) record(name, runif(n, 0.1, 60), runif(n, 0.1, 60), label = label)
    for (name in c("choose", "lchoose")) record(name, sample(40:100, n, TRUE), sample(0:40, n, TRUE), label = label)
  }
}
