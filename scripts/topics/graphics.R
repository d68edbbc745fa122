# The numbers behind plots: boxes, cells, the places of bars, limits, ticks, levels and colours.

boxes <- function(...) boxplot(..., plot = FALSE)[c("stats", "n", "conf", "out", "group")]
boxes.by <- function(y, g) boxplot(y ~ g, plot = FALSE)
cells <- function(x, ...) hist(x, ..., plot = FALSE)[c("breaks", "counts", "density", "mids")]
middles <- function(...) barplot(..., plot = FALSE)

# Draw, add something far outside, and read the limits and the ticks.
frame.of <- function(kind, ...) {
  get(kind)(...)
  points(1e6, 1e6)
  list(usr = par("usr"), x = axTicks(1), y = axTicks(2))
}
limits.of <- function(...) frame.of(...)$usr

added.range <- function(...) {
  plot(...)
  range(curve(x + 0, add = TRUE)$x)
}

# The points of one plot of a fit, and then its smooth curve if it has one.
fit.drawn <- function(formula, data, which, family = NULL) {
  formula <- as.formula(formula)
  fit <- if (is.null(family)) lm(formula, data, weights = w) else glm(formula, family, data, w)
  dev.control("enable")
  plot(fit, which)
  calls <- lapply(recordPlot()[[1]], `[[`, 2)
  calls <- Filter(function(call) identical(call[[1]]$name, "C_plotXY") && call[[3]] != "n", calls)
  drawn <- function(i) cbind(unname(calls[[i]][[2]]$x), unname(calls[[i]][[2]]$y))
  list(points = drawn(1), smooth = if (which %in% c(1, 3, 5)) drawn(2) else 0)
}

boxes.of <- function(formula, data, ...) boxplot(as.formula(formula), data, ..., plot = FALSE)

# For each level, the number of points on its contour lines.
contour.sizes <- function(z, levels) {
  lines <- contourLines(z = z, levels = levels)
  sapply(levels, function(level) sum(vapply(lines, function(l) (l$level == level) * length(l$x), 0)))
}

reference <- function() {
  for (n in c(1:8, 25, 100)) case(boxes(round(rt(n, 2), 2)))
  case(boxes(c(1, 2, 3, 4, 5, 9.5, NA, -2.5)))
  case(boxes(c(1, 2, 3, 4, 7)))
  case(boxes(c(1:9, Inf)))
  case(boxes(c(3, 3, 3, 3, 3, 8)))
  for (reach in c(0, 0.5, 3)) case(boxes(rcauchy(40), range = reach))
  case(boxes(rnorm(9), rexp(20), rcauchy(15)))
  case(boxes(list(a = rcauchy(12), b = rcauchy(30))))
  case(boxes(matrix(rcauchy(60), 20)))
  case(boxes.by(rcauchy(60), sample(c("b", "C", "a", "B"), 60, TRUE)))
  case(boxes.by(c(NA, rcauchy(59)), sample(c(10, 2, 0.5), 60, TRUE)))

  for (x in list(rnorm(50), rexp(2000), c(rep(0, 40), 1:5), c(rep(1, 2000), 2), 1e6 + runif(30)))
    for (rule in c("Scott", "FD")) case(cells(x, breaks = rule))
  case(cells(rnorm(100), nclass = 20))

  m <- matrix(1:6, 2)
  case(middles(c(3, NA, 2)))
  case(middles(1:4, width = c(1, 3), space = 0.5))
  case(middles(1:3, space = c(0, 1, 2)))
  case(middles(m))
  case(middles(m, beside = TRUE))
  case(middles(m, beside = TRUE, space = c(0.1, 2), width = c(1, 2)))

  for (i in 1:25) case(frame.of("plot", rnorm(5, sd = 10^runif(1, -2, 3)), runif(5) * i))
  case(frame.of("plot", 1:3, c(5, 6, 9), type = "h"))
  case(frame.of("plot", 1:3, c(5, 6, 9), type = "n", xlim = c(0, 10), yaxs = "i"))
  case(frame.of("plot", c(1, 30), c(0.5, 2000), log = "xy"))
  case(frame.of("plot", c(2, 9), c(1e-3, 1e9), log = "xy"))
  case(frame.of("hist", rnorm(100)))
  case(frame.of("matplot", 1:4, matrix(rnorm(12), 4)))
  case(frame.of("contour", 1:3, c(2, 4, 8, 9), matrix(rnorm(12), 3)))
  case(limits.of("plot", 1:3, 1:3, ylim = c(4, 0), log = "x", xlim = c(1, 100)))
  case(limits.of("boxplot", rnorm(20), rcauchy(20)))
  case(limits.of("boxplot", rnorm(20), horizontal = TRUE, ylim = c(-5, 5)))

  case(added.range(c(3, 25), 1:2))
  case(added.range(c(3, 25), 1:2, xlim = c(1, 30)))
  case(added.range(c(3, 25), 1:2, log = "x"))

  case(rgb(runif(9), runif(9), runif(9)))
  case(rgb(1, 0, 0, c(0.25, 0.5)))
  case(rgb(12, 200, 255, maxColorValue = 255))
  case(gray(0:10 / 10))
  case(gray(0.3, 0.5))

  d <- data.frame(x = rnorm(24), z = rexp(24), k = rpois(24, 4), w = 1, y = rexp(24))
  d <- cbind(d, g = sample(c("b", "C", "a"), 24, TRUE), h = sample(c(10, 2), 24, TRUE))
  weighted <- transform(d, w = c(0, runif(23)))
  for (which in 1:5) {
    case(fit.drawn("log(y) ~ x + z", weighted, which))
    case(fit.drawn("y ~ x - 1", d[1:9, ], which))
    case(fit.drawn("k ~ x + z + I(2 * z)", d, which, "poisson"))
  }
  case(fit.drawn("y ~ g", d, 1))
  case(fit.drawn("y ~ I(k > 6)", d, 3))
  case(fit.drawn("y ~ x", transform(d[rep(1:24, 8), ], x = sin(1:192), y = y + cos(1:192)), 1))
  for (formula in c("log(y) ~ g * h", "y ~ h + g", "y / z ~ I(x > 0):h", "y ~ g * k"))
    case(boxes.of(formula, d))
  case(boxes.of("y ~ h * k", d, drop = TRUE, sep = "/"))
  case(middles(matrix(1:3, 1), beside = TRUE))
  case(middles(matrix(1:3, 3)))
  case(middles(matrix(1:3, 3), beside = TRUE))
  case(limits.of("plot", 0, 5))
  case(limits.of("plot", c(1, 2, 9), c(3, 4, NA)))
  bell <- dnorm(seq(-60, 60, 4), 1, 1.3)
  case(contour.sizes(outer(bell, bell), c(0, 0.01)))
  case(contour.sizes(outer(c(0, 0, 1, 1, 0, 0), c(0, 1, 1, 1, 0)), c(0, 0.5, 1)))
}

random <- function() {
  x <- round(rt(sample(200, 1), 2), sample(3, 1))
  case(boxes(x, range = runif(1, 0, 3)))
  case(cells(c(x, 0, 1), breaks = sample(c("Scott", "FD"), 1)))
}

benchmark <- function() {
  for (n in c(100, 1e6)) {
    x <- rnorm(n)
    case(boxes(x), label = sized(n, 100, "values"))
    case(cells(x, breaks = "FD"), label = sized(n, 100, "values"))
  }
}
