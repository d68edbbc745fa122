# coda's chains and diagnostics, and acf from stats.

suppressPackageStartupMessages(library(coda))

# JSON holds neither attributes nor arrays of three dimensions, so these spell them out.
window_of <- function(x, ...) {
  kept <- window(x, ...)
  list(draws = as.vector(kept), start = start(kept), end = end(kept), thin = thin(kept))
}
summary_of <- function(x, ...) summary(x, ...)
mcmc.list <- function(...) coda::mcmc.list(lapply(list(...), `attr<-`, "made_by", NULL))
as_printed <- function(x) trimws(capture.output(print(x)), "right")
autocorr <- function(x, ...) {
  found <- coda::autocorr(x, ...)
  list(dim = dim(found), values = as.vector(found), text = paste(as_printed(found), collapse = "\n"))
}
acf <- function(x, ...) {
  found <- stats::acf(x, ..., plot = FALSE)
  list(dim = dim(found$acf), acf = as.vector(found$acf), lag = as.vector(found$lag), n = found$n.used,
       text = paste(as_printed(found), collapse = "\n"))
}

# What a plot draws: its titles, and the points of each line.
drawn <- function(plotter, x, ...) {
  seen <- list(x = list(), y = list())
  note_line <- function(xy, type) if (type != "n" && !any(vapply(sys.calls(), function(call) identical(call[[1]], quote(lines)) && identical(call$type, "h"), NA))) {
    seen$x <<- c(seen$x, list(as.vector(xy$x)))
    seen$y <<- c(seen$y, list(as.vector(xy$y)))
  }
  note_title <- function(...) for (part in ...names()) seen[[part]] <<- c(seen[[part]], Filter(nzchar, list(...)[[part]]))
  graphics <- asNamespace("graphics")
  suppressMessages({
    trace("plot.xy", bquote(.(note_line)(xy, type)), print = FALSE, where = graphics)
    trace("title", bquote(.(note_title)(main = main, xlab = xlab, ylab = ylab)), print = FALSE, where = graphics)
  })
  on.exit(suppressMessages(for (name in c("plot.xy", "title")) untrace(name, where = graphics)))
  plotter(x, ...)
  Filter(length, seen)
}
traceplot.drawn <- function(x) drawn(traceplot, x)
densplot.drawn <- function(x) drawn(densplot, x)
autocorr.plot.drawn <- function(x, ...) drawn(autocorr.plot, x, ...)
plot.drawn <- function(x, ...) drawn(plot, x, ...)

series <- function(n, ...) round(as.numeric(arima.sim(list(ar = c(...)), n)), 3)
table_of <- function(n) cbind(mu = series(n, 0.8), log.sigma = 50 + series(n, -0.4, 0.3), p = round(rbeta(n, 0.7, 0.7), 4))

random <- function() {
  n <- sample(10:400, 1)
  # The quantiles of rounded draws would be ties when they are printed.
  chain <- function() made(mcmc(table_of(n) + runif(3 * n, 0, 1e-3)))
  chains <- made(mcmc.list(chain(), chain()))
  case(effectiveSize(series(n, runif(1, -0.9, 0.99))))
  case(summary_of(chains), printed = TRUE)
  case(gelman.diag(chains), printed = TRUE)
  case(HPDinterval(made(mcmc(rnorm(n))), runif(1)))
  case(batchSE(chains, sample(2:5, 1)))
  case(acf(series(n, 0.5)))
  case(geweke.diag(chain(), 0.4))
}

reference <- function() {
  x <- table_of(61)
  named <- made(mcmc(x))
  thinned <- made(mcmc(x[, 1:2], start = 101, thin = 5))
  unnamed <- made(mcmc(unname(x[, 2:3])))
  single <- made(mcmc(series(200, 0.5, 0.3)))
  counts <- made(mcmc(rbinom(150, 1, 0.05)))
  several <- made(mcmc.list(named, made(mcmc(table_of(61) + 0.01)), made(mcmc(table_of(61) * 1.1))))
  singles <- made(mcmc.list(made(mcmc(rexp(40), thin = 2)), made(mcmc(rexp(40, 0.3), thin = 2))))
  unit <- function() made(mcmc(cbind(a = runif(30), b = rexp(30)), start = 501))
  late <- made(mcmc.list(unit(), unit()))

  small <- x[1:4, ]
  case(mcmc(small), printed = TRUE)
  case(mcmc(small[, 1], start = 11, thin = 2), printed = TRUE)
  case(mcmc(unname(small), end = 100), printed = TRUE)
  case(mcmc(small, start = 5, end = 12, thin = 3), printed = TRUE)
  case(mcmc(x[1:12, ], 0), printed = TRUE)
  for (rows in 2:6) case(as.mcmc(x[1:rows, 1:(1 + rows %% 3)]), printed = TRUE)
  for (rows in 2:6) case(mcmc.list(made(mcmc(x[1:rows, 1:2])), made(mcmc(x[rows + 1:rows, 1:2]))), printed = TRUE)
  case(window(named, start = 55), printed = TRUE)
  case(window(thinned, 113, 140), printed = TRUE)
  case(window(thinned, start = 108, thin = 50), printed = TRUE)
  case(window(single, end = 20, thin = 3), printed = TRUE)
  case(window(singles, start = 70), printed = TRUE)

  for (chain in list(named, thinned, unnamed, single, counts, several, singles)) {
    case(effectiveSize(chain))
    case(HPDinterval(chain))
  }
  for (chain in list(named, thinned, single, several, singles)) case(summary_of(chain), printed = TRUE)
  case(summary_of(unnamed, quantiles = c(0.05, 0.999)), printed = TRUE)
  for (y in list(c(1, 5, 2, 4, 3), c(2, 1, 4), rep(3, 20), 1:50, cumsum(series(300, 0.5)))) case(effectiveSize(y))
  case(effectiveSize(as.data.frame(x)))
  case(HPDinterval(named, prob = 0.5))
  case(HPDinterval(single, 1))
  fault("ess-tiny-units", effectiveSize(x[, 1] * 1e-10))
  fault("ess-stuck", effectiveSize(c(rep(0.5, 199), 0.7)))
  fault("batchSE-one-variable", batchSE(single, 20))

  for (size in c(1, 7, 30)) case(batchSE(named, size))
  case(batchSE(unnamed, batchSize = 10))
  case(batchSE(several, 25))
  case(batchSE(made(mcmc(table_of(230)))))

  for (chains in list(several, singles, late)) {
    case(gelman.diag(chains), printed = TRUE)
    case(gelman.diag(chains, transform = TRUE, autoburnin = FALSE))
  }
  case(gelman.diag(several, confidence = 0.8, multivariate = FALSE), printed = TRUE)

  for (chain in list(named, thinned, unnamed, single)) case(autocorr(chain))
  case(autocorr(thinned, lags = c(5, 20), relative = FALSE))
  case(autocorr(single, c(3, 1, 500)))
  for (chain in list(named, thinned, several, late)) case(autocorr.diag(chain))
  case(autocorr.diag(named, lags = 1:3))

  case(acf(x[, 1]))
  case(acf(x[, 2], 5, "covariance"))
  case(acf(x[, 2], type = "partial"))
  case(acf(x[1:6, 1], lag.max = 20, demean = FALSE))
  case(acf(x, 3))
  case(acf(thinned, 2))

  for (chain in list(named, thinned, single, singles, late)) {
    case(traceplot.drawn(chain))
    case(autocorr.plot.drawn(chain))
  }
  case(autocorr.plot.drawn(thinned, lag.max = 4))
  bounded <- made(mcmc(cbind(p = x[, 3])))
  for (chain in list(bounded, made(mcmc(x[, 1])), made(mcmc(abs(x[, 1]))), made(mcmc(x[, 3] / 10)), singles)) {
    case(densplot.drawn(chain), atol = 1e-12, why = "far from the draws, a density is the FFT's rounding noise")
  }
  case(plot.drawn(unnamed, density = FALSE))

  for (chain in list(named, thinned, unnamed, single)) case(geweke.diag(chain), printed = TRUE)
  case(geweke.diag(thinned, 0.33, 0.41), printed = TRUE)
  case(geweke.diag(single, frac2 = 0.25))
  case(geweke.diag(several))
}

benchmark <- function() {
  for (n in c(1000, 100000)) {
    chain <- made(mcmc(table_of(n)))
    chains <- made(mcmc.list(chain, made(mcmc(table_of(n)))))
    label <- sized(n, 1000, "draws of 3")
    case(effectiveSize(chain), label = label)
    case(summary_of(chain), label = label)
    case(batchSE(chain), label = label)
    case(HPDinterval(chain), label = label)
    case(gelman.diag(chains), label = label)
    case(autocorr.diag(chain), label = label)
    case(autocorr(chain), label = label)
    case(acf(chain), label = label)
    case(window_of(chain, start = n / 2, thin = 10), label = label)
    case(geweke.diag(chain), label = label)
  }
}
