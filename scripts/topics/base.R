# seq, cbind, table, quantile, sd, var, density, hist and curve.

# density() and hist() also return their call, which has no counterpart.
estimate <- function(x, ...) density(x, ...)[c("x", "y", "bw", "n")]
histogram <- function(x, ...) hist(x, ..., plot = FALSE)[c("breaks", "counts", "density", "mids")]
estimate.printed <- function(x) trimws(capture.output(print(density(x))), "right")
curve.drawn <- function(f, ...) curve(f(x), ...)
bump <- function(x) x^2 * exp(-x)

estimated <- function(x, ..., label = NULL) {
  case(do.call("estimate", list(x, ...)), label = label, atol = 1e-12 / density(x, ...)$bw,
       why = "the Fourier transform leaves rounding noise in the tails")
}

any_sample <- function(n = sample(c(2:12, 50, 300, 3000), 1)) {
  x <- switch(sample(4, 1), rnorm(n), rexp(n), rpois(n, 4), round(rt(n, 3), 1))
  (x + sample(c(0, 0, -20, 500), 1)) * 10^sample(-4:4, 1)
}

reference <- function() {
  # Widths that fall on a cut-off between two units.
  for (high in c(3.1, 8, 17.8)) case(histogram(c(-1.8, rep(0, 48), high)))
  for (args in list(
    list(5), list(0), list(c(4, 5, 6)), list(0, 85), list(5, 1.5), list(1, 2.99999995), list(1, 2.9999998),
    list(0.05, 0.5, 0.05), list(0, 1, by = 0.1), list(1, -1, by = -0.3), list(10, 100, by = 15), list(2, 2, by = 0),
    list(0, 0.3, by = 0.1), list(3.3, 7.5, length.out = 100), list(0, 1, length = 7), list(0, 1, length.out = 2.2),
    list(0, 1, length.out = 1), list(length.out = 4), list(2, by = 0.5, length.out = 3), list(to = 10, length.out = 4),
    list(to = 10, by = 2, length.out = 4), list(from = 5, by = -1), list(0, 1, along.with = c(7, 8, 9)),
    list(1e9, 1e10, by = 1e9)
  )) case(do.call("seq", args))

  case(cbind(1:3, c(0.2, 0.5, 0.3)))
  case(cbind(1, c(2, 3, 5)))
  case(cbind(1:4, 1:2))
  case(cbind(matrix(1:6, 3), 7:9, 0))
  case(cbind(y = 0:1, prob = c(0.3, 0.7)))
  case(cbind(1, x = c(2.5, NA)))
  case(cbind(data.frame(a = 1:2, b = 3:4), z = 5:6))
  case(cbind(NULL, 1:2, 3:4))

  case(table(c(3, 1, 3, 3)))
  case(table(c(0.1 + 0.2, 0.3, NA, 2)))
  case(table(c("b", "a", "b", "c")))
  case(table(rpois(100, 30)))
  case(table(c(-1.5, 1e5, 1e-7, -1.5)))
  case(table(c(1, 1, 2, 2, 2, NA), c(5, 6, 5, 5, 7, 5)))
  case(table(data.frame(a = c(1, 1, 2, 2, 2), b = c(5, 6, 5, 5, 7))))

  x <- round(rnorm(40), 3)
  case(quantile(x))
  case(quantile(x, 0.3))
  case(quantile(x, c(0.975, 0.025, 1 / 3, 0.99999999, 1e-7, 0.123456789)))
  case(quantile(x, c(-1e-16, 1 + 1e-15)))
  case(quantile(7, c(0, 0.5, 1)))
  case(quantile(c(-Inf, 1, Inf, Inf)))
  case(quantile(c(1, NA, 4, 9), c(0.1, 0.9), na.rm = TRUE))
  case(quantile(matrix(x, 10), c(0.05, 0.95)))

  for (y in list(x, c(1, 2), rep(0.1, 7), 1e9 + 1:10, matrix(x, 10))) {
    case(sd(y))
    case(var(y))
  }
  case(sd(c(1, NA, 4, 9), na.rm = TRUE))
  case(var(c(1, NA, 4, 9), c(3, 2, NA, 8), na.rm = TRUE))
  case(var(x, rev(x)))
  fault("sd of huge values", sd(c(1e200, 3e200, 5e200)))
  fault("sd of tiny values", sd(c(1e-200, 3e-200, 5e-200)))

  estimated(x)
  estimated(c(1, 2, 2, 3, 7), n = 50)
  estimated(x, adjust = 2, n = 1000)
  estimated(x, bw = 0.1, from = -0.5, to = 0.25, n = 30)
  estimated(c(x, Inf, NA), na.rm = TRUE, cut = 0, n = 30)
  estimated(x, weights = abs(x) / sum(abs(x)), n = 30)
  for (y in list(c(0, 0), c(3, 3, 3), c(1, 1, 1, 1, 1, 9))) estimated(y, n = 20)
  for (y in list(x, x * 1e5, x / 1e4, 1000 + x / 100, c(1, 1, 1), c(x, 12))) case(estimate.printed(y))

  for (y in list(x, c(1, 2, 2, 3, 7, 9), 0, -5.5, c(1000, 1000), c(-1, -1), 123.4, c(1, 2, Inf, NA),
                 seq(0, 1, 0.1), 1e6 + x, x / 1e8)) case(histogram(y))
  case(histogram(x, breaks = 30))
  case(histogram(x, breaks = 1))
  case(histogram(x, breaks = c(-4, 0, 0.5, 4)))
  case(histogram(seq(0, 1, 0.1), right = FALSE))

  case(curve.drawn(bump))
  case(curve.drawn(bump, 0, 15))
  case(curve.drawn(bump, from = -1, to = 3, n = 11))
  case(curve.drawn(bump, xlim = c(2, 4), n = 5))
  case(curve.drawn(bump, 3, 1, n = 5))
}

random <- function() {
  x <- any_sample()
  from <- round(runif(1, -5, 5), sample(0:2, 1))
  by <- sample(c(1, 2, 0.1, 0.05, 0.3, 0.01), 1) * sample(c(-1, 1), 1)
  to <- round(from + by * sample(0:200, 1) + sample(c(0, by / 3), 1), 6)
  case(seq(from, to, by))
  case(seq(from, to))
  case(seq(from, to, length.out = sample(60, 1)))
  case(cbind(1, x, rev(x)))
  case(table(x))
  case(quantile(x, round(runif(sample(8, 1)), sample(1:9, 1))))
  case(sd(x))
  case(var(cbind(x, x + any_sample(length(x)), deparse.level = 0)))
  estimated(x, adjust = runif(1, 0.5, 2), n = sample(c(512, 100, 700), 1))
  case(estimate.printed(x))
  case(histogram(x))
  case(histogram(x, breaks = sample(60, 1), right = runif(1) < 0.5))
}

benchmark <- function() {
  for (n in c(100, 1e5)) {
    label <- sprintf("%s: %d values", if (n == 100) "small" else "large", n)
    x <- rnorm(n)
    case(seq(0, 1, by = 1 / n), label = label)
    case(cbind(x, rev(x)), label = label)
    case(table(rpois(n, 30)), label = label)
    case(quantile(x, c(0.025, 0.5, 0.975)), label = label)
    case(sd(x), label = label)
    case(var(x), label = label)
    estimated(x, label = label)
    case(histogram(x), label = label)
  }
}
