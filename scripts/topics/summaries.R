# summary, the nine quantiles, correlations, and the kernels and bandwidths of density.

summary.printed <- function(x) trimws(capture.output(print(summary(x))), "right")
six_numbers <- function(x) c(unclass(summary(x)))
bandwidth <- function(x, bw) density(x, bw)$bw
heights <- function(x, ...) density(x, ...)$y

# Python holds a factor as text.
text.printed <- function(x) summary.printed(factor(x))

smoothed <- function(x, ..., label = NULL) {
  case(do.call("heights", list(x, ...)), label = label, atol = 1e-12 / density(x, ...)$bw,
       why = "the Fourier transform leaves rounding noise in the tails")
}

KERNELS <- c("gaussian", "epanechnikov", "rectangular", "triangular", "biweight", "cosine", "optcosine")
RULES <- c("nrd0", "nrd", "SJ", "SJ-dpi", "ucv", "bcv")

reference <- function() {
  x <- round(rnorm(40), 3)
  ten <- c(1.2, 1.9, 2.3, 2.4, 3.1, 3.3, 4.8, 5.2, 7.9, 8.4)
  m <- cbind(a = x, b = round(x + rexp(40), 1), `a long name` = rpois(40, 3))
  gaps <- replace(m, c(3, 45, 46), NA)

  for (y in list(x, DATA_SETS$studentdata$Haircut, 7, x * 1e6, x / 1e6, 123456 + x, c(1, Inf, NA))) {
    case(six_numbers(y))
    case(summary.printed(y))
  }
  for (y in list(c(-1, 1e-12, 1), c(TRUE, TRUE), m, unname(m), gaps, c(TRUE, FALSE, TRUE), data.frame(x = x, k = 1:40))) case(summary.printed(y))
  for (name in c("studentdata", "birdextinct", "puffin", "sluggerdata")) case(summary.printed(DATA_SETS[[name]]))
  case(text.printed(c("b", "a", NA, "b")))

  for (type in 1:9) {
    for (y in list(ten, x[1:7], 3)) case(quantile(y, c(0, 0.05, 0.1, 0.25, 0.3, 0.35, 0.5, 0.7, 0.99, 1), type = type))
    case(quantile(1:100, seq(0, 1, 0.01), names = FALSE, type = type))
    case(IQR(ten, type = type))
  }
  case(IQR(gaps[, 1], na.rm = TRUE))

  for (method in c("pearson", "spearman", "kendall")) {
    case(cor(x, m[, 3], method = method))
    case(cor(m, method = method))
    case(cor(gaps, use = "complete.obs", method = method))
    case(cor(gaps, use = "pairwise", method = method))
  }
  case(cor(unname(m), x))
  case(cor(m[, 1:2], m))
  case(cor(1e9 + x, x^3), rtol = 1e-6, why = "adding 1e9 leaves x seven digits")
  case(cov(x, m[, 2])); case(cov(m)); case(cov(unname(m), x)); case(cov(gaps, use = "complete")); case(cov(gaps, use = "pair"))

  case(scale(x)); case(scale(m)); case(scale(gaps)); case(scale(m, scale = FALSE)); case(scale(m, center = FALSE))
  case(scale(m, 1:3, c(2, 4, 8)))

  for (rule in RULES) for (y in list(ten, x, x * 1e4 - 300, round(rexp(700), 2))) case(bandwidth(y, rule))
  # Here the search must widen its range: downwards for tight clusters, and upwards for a flat sample.
  for (y in list(c(x, x + 200), c(x, x + 40, x + 80), 1:20)) case(bandwidth(y, "SJ"))
  for (kernel in KERNELS) {
    smoothed(0, bw = 0.1, kernel = kernel, n = 41)
    smoothed(ten, "SJ", 0.8, substr(kernel, 1, 4), (1:10) / 55, from = 0, to = 6, n = 30)
  }
  smoothed(unname(m[1:4, 1:2]), bw = 0.5, weights = (1:8) / 36, n = 20)
}

random <- function() {
  n <- sample(c(5:12, 50, 300, 3000), 1)
  x <- switch(sample(3, 1), rnorm(n), rexp(n), c(rnorm(n), rnorm(n, 6, 0.3)))
  x <- (x + sample(c(0, 0, -20, 500), 1)) * 10^sample(-4:4, 1)
  case(summary.printed(x))
  case(summary.printed(cbind(x, y = rexp(length(x)))))
  case(quantile(x, round(runif(8), sample(1:3, 1)), type = sample(9, 1)))
  case(quantile(seq_len(sample(200, 1)), (0:100) / 100, type = sample(9, 1)))
  case(cor(x, round(x / sd(x) + rnorm(length(x))), method = sample(c("pearson", "spearman", "kendall"), 1)),
       atol = 1e-12, why = "a correlation may cancel to 0")
  for (rule in RULES) case(bandwidth(x, rule))
  smoothed(x, kernel = sample(KERNELS, 1))
}

benchmark <- function() {
  for (n in c(100, 1e5)) {
    label <- sized(n, 100, "values")
    x <- rnorm(n)
    m <- matrix(x, ncol = 10)
    case(six_numbers(x), label = label)
    case(IQR(x), label = label)
    case(cor(m), label = label)
    case(cor(m, method = "spearman"), label = label)
    case(cov(m), label = label)
    case(scale(m), label = label)
    case(bandwidth(x, "SJ"), label = label)
    smoothed(x, kernel = "epanechnikov", label = label)
  }
}
