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

# A test is kept without the name of its data, and printed with its long lines unbroken.
as_test <- function(f) function(...) {
  test <- f(...)
  test$data.name <- "x"
  parts <- lapply(unclass(test)[names(test) != "data.name"], function(part) if (is.matrix(part)) matrix(part, nrow(part)) else as.vector(part))
  structure(parts, test = test, class = "kept_test")
}
registerS3method("print", "kept_test", function(x, ...) {
  before <- options(width = 200)
  on.exit(options(before))
  writeLines(grep("^data:", capture.output(print(attr(x, "test"))), value = TRUE, invert = TRUE))
})
chisq.test <- as_test(stats::chisq.test)
binom.test <- as_test(stats::binom.test)
t.test <- as_test(function(x, ...) stats::t.test(if (is.character(x)) as.formula(x) else x, ...))

# For timing: given the values themselves, a test would spell them all out as its data's name.
t_test_p <- function(x, y) stats::t.test(x, y)$p.value
chisq_test_p <- function(x) stats::chisq.test(x)$p.value

qqline.drawn <- function(y, ...) {
  line <- NULL
  draw <- stats::qqline
  environment(draw) <- list2env(list(abline = function(a, b, ...) line <<- unname(c(a, b))), parent = environment(draw))
  draw(y, ...)
  line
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

  counts <- matrix(c(11, 9, 68, 23, 3, 5), 2)
  two <- matrix(c(12, 5, 7, 19), 2)
  students <- DATA_SETS$studentdata
  for (y in list(counts, t(counts) * 900, two, matrix(c(10, 10, 11, 10), 2), matrix(6, 2, 2), c(18, 22, 35), matrix(c(18, 22, 35), 1))) {
    case(chisq.test(y), printed = TRUE)
  }
  case(chisq.test(two, correct = FALSE), printed = TRUE)
  case(chisq.test(c(18, 22, 35), p = c(0.25, 0.25, 0.5)), printed = TRUE)
  case(chisq.test(c(18, 22, 35), p = 1:3, rescale.p = TRUE))
  case(chisq.test(c(m[, 3] %% 2, 7), c(m[, 3] %% 3, NA)), printed = TRUE)

  for (side in c("two.sided", "less", "g")) {
    for (s in c(0, 6, 10)) case(binom.test(s, 10, 0.25, side), printed = TRUE)
    case(t.test(ten, alternative = side, mu = 3), printed = TRUE)
    case(t.test(ten, gaps[, 2], side, conf.level = 0.9), printed = TRUE)
  }
  case(binom.test(c(22, 7), conf.level = 0.9), printed = TRUE)
  case(binom.test(5, 20)); case(binom.test(10, 20)); case(binom.test(0, 5, 0)); case(binom.test(4, 5, 1))
  case(binom.test(49500, 120000, 0.41), printed = TRUE)
  case(t.test(x, ten, var.equal = TRUE), printed = TRUE)
  case(t.test(ten, 3, var.equal = TRUE))
  case(t.test(gaps[, 1], gaps[, 2], paired = TRUE, mu = -0.5), printed = TRUE)
  case(t.test("Height ~ Gender", data = students), printed = TRUE)
  case(t.test("time ~ size", data = DATA_SETS$birdextinct, var.equal = TRUE), printed = TRUE)

  for (y in list(x, ten, gaps[, 1], m[, 3], c(2, 1))) {
    case(qqnorm(y, plot.it = FALSE))
    case(qqline.drawn(y))
    case(weighted.mean(y, seq_along(y)))
  }
  case(qqline.drawn(x, probs = c(0.1, 0.6)))
  case(weighted.mean(ten)); case(weighted.mean(gaps[, 1], m[, 3], na.rm = TRUE)); case(weighted.mean(c(1, NA, 4), c(1, 0, 2)))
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
  side <- sample(c("two.sided", "less", "greater"), 1)
  case(chisq.test(matrix(1 + rpois(6, n), sample(1:3, 1))), atol = 1e-12, why = "a residual may cancel to 0")
  case(binom.test(rbinom(1, n, 0.4), n, round(runif(1, 0.2, 0.6), 2), side))
  case(t.test(x, sample(x, 4), side, var.equal = runif(1) < 0.5))
  case(qqnorm(x, plot.it = FALSE))
  case(weighted.mean(x, rexp(length(x))))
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
    case(t_test_p(x, x + 3 / sqrt(n)), label = label)
    case(chisq_test_p(round(20 + m)), label = label)
    case(binom.test(round(n / 2 - sqrt(n)), n), label = label)
    case(qqnorm(x, plot.it = FALSE), label = label)
    case(weighted.mean(x, x^2), label = label)
  }
}
