# What triplot and predplot really draw, read from R's display list.

# The lines, spikes and points of a plot, in the order of drawing.
drawn <- function(expr) {
  dev.control("enable")
  expr
  calls <- lapply(recordPlot()[[1]], `[[`, 2)
  calls <- Filter(function(call) identical(call[[1]]$name, "C_plotXY"), calls)
  lapply(calls, function(call) list(x = call[[2]]$x, y = call[[2]]$y, lty = call[[5]], col = call[[6]]))
}

triplot.drawn <- function(...) {
  lines <- setNames(drawn(triplot(...)), c("Posterior", "Likelihood", "Prior"))
  c(list(p = lines$Prior$x), lapply(lines, `[`, c("y", "lty", "col")))
}

predplot.drawn <- function(...) {
  setNames(lapply(drawn(predplot(...)), `[`, c("x", "y", "col")), c("spikes", "mark"))
}

reference <- function() {
  case(triplot.drawn(c(3, 10), c(10, 6)))
  case(triplot.drawn(c(7.26, 85.77), c(38, 502)))
  case(triplot.drawn(c(1, 1), c(0, 0), "top"))
  case(triplot.drawn(c(0.5, 0.5), c(0, 12), where = "bottomleft"))
  case(triplot.drawn(prior = c(45, 5), data = c(1, 4)))
  fault("triplot with a narrow peak", triplot.drawn(c(1, 1), c(5e6, 5e6)))
  fault("triplot with a rare event", triplot.drawn(c(1, 1), c(5, 20000)))

  case(predplot.drawn(c(3, 10), 20, 10))
  case(predplot.drawn(c(7.26, 85.77), 85, 4))
  case(predplot.drawn(c(1, 1), 1, 0))
  case(predplot.drawn(c(0.5, 0.5), 12, 12))
  case(predplot.drawn(prior = c(45, 5), n = 200, yobs = 40))
}

random <- function() {
  prior <- exp(runif(2, -1, 4))
  n <- sample(100, 1)
  y <- sample(0:n, 1)
  case(triplot.drawn(prior, c(y, n - y)), atol = 1e-300, why = "subnormal numbers have few digits")
  case(predplot.drawn(prior, n, y))
}
