# laplace, the samplers and the contour plot, on the models of EXAMPLES and on functions of our own.

own_normal <- function(theta, y) sum(dnorm(y, theta[1], exp(theta[2]), log = TRUE))
own_sd <- function(theta, y) sum(dnorm(y, theta[1], theta[2], log = TRUE)) # NaN for a negative sd
own_gamma <- function(theta, shape, rate) shape * theta[1] - rate * exp(theta[1])
own_banana <- function(theta, bend) -theta[1]^2 / 2 - (theta[2] - bend * theta[1]^2)^2 / 2
own_rosenbrock <- function(theta) -100 * (theta[2] - theta[1]^2)^2 - (1 - theta[1])^2
own_overwriting <- function(theta, y) {
  theta[2] <- exp(theta[2])
  own_sd(theta, y)
}
own_beta <- function(theta, a, b) dbeta(theta[1], a, b, log = TRUE)
own_logistic <- function(beta, X, y) sum(dbinom(y, 1, plogis(X %*% beta), log = TRUE)) - sum(beta^2) / 50
own_bimodal <- function(theta, gap) log(0.3 * prod(dnorm(theta, -gap)) + 0.7 * prod(dnorm(theta, gap, 2)))
own_rugged <- function(theta, k) -sum(theta^2) / 50 + sum(cos(k * theta))
own_noisy <- function(theta, y) -sum((theta - y)^2) / 2 + 0.1 * rnorm(1)
own_sometimes_noisy <- function(theta, y) -sum((theta - y)^2) / 2 - if (theta[1] > 1.5) rgamma(1, 2, 10) else 0
own_noisy_sd <- function(theta, y) own_sd(theta, y) + runif(1)
own_centring <- function(theta, y) {
  y <- y - theta
  -sum(y^2) / 2
}
own_named <- function(theta, y) sum(dnorm(y, theta["mu"], exp(theta["log_sd"]), log = TRUE))
own_noisy_first <- function(theta) theta[1] + rnorm(1)
own_first <- function(theta) theta[1]
own_log_second <- function(theta) log(theta[2])

laplace_mode <- function(...) laplace(...)$mode
laplace_converge <- function(...) laplace(...)$converge
any_seed <- function() sample(1e6, 1)

# The levels, and the heights on the grid, that mycontour hands to contour.
mycontour.drawn <- function(logf, limits, data) {
  seen <- NULL
  drawing <- mycontour
  environment(drawing) <- list2env(list(contour = function(x, y, z, levels, ...) {
    seen <<- list(x = range(x), y = range(y), z = z, levels = levels[levels < -1]) # the level at 0 draws no line
  }))
  drawing(logf, limits, data)
  seen
}

# R's fit, if it is well inside the line that the rule of fidelity draws.
sound_fit <- function(f, start, ...) {
  tryCatch({
    fit <- laplace(f, start, ...)
    sd <- sqrt(diag(fit$var))
    control <- list(fnscale = -1, parscale = sd, reltol = 1e-14)
    offset <- optim(fit$mode, f, gr = NULL, ..., method = "BFGS", control = control)$par - fit$mode
    if (sqrt(sum(offset * solve(fit$var, offset))) < 0.03 && min(sd) > 0.005 && max(sd) < 20) fit
  }, error = function(e) NULL)
}

laplace_cases <- function(f, start, ..., label = NULL) {
  fit <- sound_fit(f, start, ...)
  if (is.null(fit)) return(NULL)
  if (is.null(label)) case(do.call("laplace_mode", list(f, start, ...)), atol = 1e-14, why = "a mode of 0 is rounding noise")
  case(do.call("laplace", list(f, start, ...)), label = label,
       rtol = signif(1e-6 * max(1, fit$var), 1), atol = signif(1e-6 * min(diag(fit$var)), 1),
       why = "second differences with a step of 0.001 magnify rounding in the log posterior a millionfold")
}

# A dmax that covers the m proposals of this seed.
bound <- function(f, tpar, data, m, seed) {
  theta <- under_seed(seed, rmt(m, tpar$m, tpar$var, tpar$df))
  max(apply(theta, 1, f, data) - dmt(theta, tpar$m, tpar$var, tpar$df, log = TRUE), na.rm = TRUE) + 0.1
}

all_samplers <- function(f, start, data, m) {
  fit <- laplace_cases(f, start, data)
  if (is.null(fit)) return()
  sd <- sqrt(diag(fit$var))
  case(rwmetrop(f, list(var = fit$var, scale = runif(1, 0.5, 2)), fit$mode, m, data), seed = any_seed())
  # R's other samplers fail on a density of NaN, so they get the unbounded models only.
  if (any(sapply(c(betabinexch0, normchi2post, howardprior, own_sd), identical, f))) return()
  case(indepmetrop(f, list(mu = fit$mode, var = 2 * fit$var), start, m, data), seed = any_seed())
  case(gibbs(f, fit$mode, m, 2 * sd, data), seed = any_seed())
  tpar <- list(m = fit$mode, var = fit$var, df = 10)
  case(impsampling(f, tpar, own_first, m, data), seed = any_seed())
  case(sir(f, tpar, m, data), seed = any_seed())
  if (length(start) > 2 || max(sd) > 0.5) return()
  seed <- any_seed()
  case(rejectsampling(f, tpar, bound(f, tpar, data, m, seed), m, data), seed = seed)
  if (length(start) != 2 || identical(f, lbinorm)) return()
  limits <- rep(fit$mode, each = 2) + c(-4, 4.3, -4.1, 4) * rep(sd, each = 2)
  case(simcontour(f, limits, data, m), seed = any_seed())
  case(mycontour.drawn(f, limits, data))
}

random <- function() {
  name <- sample(names(EXAMPLES), 1)
  example <- EXAMPLES[[name]](sample(15:40, 1))
  # A long chain on transplantpost can drift out to where R's value has cancelled.
  m <- if (name == "transplantpost") 10 else sample(c(10, 700), 1)
  all_samplers(get(name), example[[1]], example[[2]], m)
  all_samplers(sample(c(own_normal, own_sd, own_overwriting), 1)[[1]], c(0.5, 0.8), rnorm(sample(4:9, 1)), 700)
  p <- sample(2:5, 1)
  laplace_cases(own_logistic, rnorm(p, 0, 2), X = matrix(rnorm(40 * p), 40), y = rbinom(40, 1, 0.5))
  laplace_cases(own_bimodal, rnorm(p, 0, 3), runif(1, 2, 4))
  laplace_cases(own_rugged, rnorm(p, 0, 8), runif(1, 0.5, 3))
  # Wide proposals, many of which have a log posterior of NaN.
  wide <- list(var = diag(2), scale = runif(1, 1, 5))
  case(rwmetrop(sample(c(normchi2post, own_sd), 1)[[1]], wide, c(0, 1), 300, rnorm(5)), seed = any_seed())
}

reference <- function() {
  for (name in names(EXAMPLES)) {
    example <- EXAMPLES[[name]](if (name == "transplantpost") 60 else 16)
    all_samplers(get(name), example[[1]], example[[2]], 700)
  }
  y <- c(1.2, 0.4, 2.2, 1.7, 0.9)
  for (f in c(own_normal, own_sd, own_overwriting)) all_samplers(f, c(1, 0.5), y, 12)
  all_samplers(betabinexch, c(-7, 6), cancermortality, 2000)
  laplace_cases(own_rosenbrock, c(-1.2, 1))
  laplace_cases(own_banana, c(1, 1), bend = 0.5)
  laplace_cases(own_gamma, 0, 2, shape = 5)
  laplace_cases(transplantpost, c(0, 3, -1), data = stanfordheart)
  case(rwmetrop(own_gamma, list(var = 1, scale = 1), 0, 8, 2, shape = 5), seed = 1, printed = TRUE)
  case(rwmetrop(own_banana, list(var = diag(2), scale = c(1, 3)), c(0, 0), 8, 0.5), seed = 1, printed = TRUE)
  case(gibbs(own_gamma, 0, 8, 1, rate = 2, shape = 5), seed = 1)
  # Many of these proposals have a negative variance, and so use no uniform.
  for (m in c(1:8, 60000)) case(rwmetrop(normchi2post, list(var = diag(2), scale = 2), c(1, 0.5), m, y), seed = m)
  case(rwmetrop(own_sd, list(var = diag(2), scale = 1), c(1, 0.5), 2000, y), seed = 2)
  ovarian <- with(chemotherapy, unname(cbind(time, status, treat - 1, age)))
  fit <- laplace(weibullregpost, c(-0.5, 9, 0.5, -0.05), ovarian)
  case(rwmetrop(weibullregpost, list(var = fit$var, scale = 0.5), fit$mode, 2000, ovarian), seed = 1)
  # At a few wide proposals R's value underflows to NaN, and then it draws no uniform.
  fault("rwmetrop: underflow", rwmetrop(weibullregpost, list(var = fit$var, scale = 8), fit$mode, 150, ovarian), seed = 1)

  # On these the simplex grows before it first shrinks.
  laplace_cases(own_bimodal, c(-5.74, 1.31, 2.94, -5.66), 2.79)
  for (i in 1:20) laplace_cases(own_rugged, rnorm(3, 0, 8), runif(1, 0.5, 3))

  unruly_functions()
  laplace_faults()
  tpar <- list(m = c(1.3, 0.5), var = diag(c(0.2, 0.3)), df = 4)
  fault("gibbs: NaN", gibbs(normchi2post, c(1.3, 0.5), 100, c(0.5, 1), y), seed = 1)
  fault("gibbs: one scale", gibbs(own_banana, c(0, 0), 20, 1, 0.5), seed = 1)
  fault("indepmetrop: NaN", indepmetrop(normchi2post, list(mu = tpar$m, var = tpar$var), tpar$m, 100, y), seed = 1)
  fault("sir: NaN", sir(normchi2post, tpar, 100, y), seed = 1)
  fault("rejectsampling: NaN", rejectsampling(normchi2post, replace(tpar, "df", 1), 1.78, 200, y), seed = 1)
  fault("impsampling: NaN", impsampling(normchi2post, tpar, own_log_second, 100, y), seed = 1)
  fault("simcontour: NaN", simcontour(normchi2post, c(0, 3, -1, 4), y, 50), seed = 1)
  fault("mycontour: NaN", mycontour.drawn(normchi2post, c(0, 3, -1, 4), y))
  fault("rwmetrop: start", rwmetrop(normchi2post, list(var = diag(2), scale = 0.1), c(1, -50), 5, y), seed = 1)
  fault("gibbs: start", gibbs(normchi2post, c(1, -50), 5, c(0.1, 0.1), y), seed = 1)
  fault("indepmetrop: start", indepmetrop(normchi2post, list(mu = tpar$m, var = tpar$var), c(1, -50), 5, y), seed = 1)
  tpar <- list(m = c(-6.82, 7.58), var = matrix(c(0.158, -0.298, -0.298, 2.698), 2), df = 4)
  fault("small dmax", rejectsampling(betabinexch, tpar, -580, 100, cancermortality), seed = 1)
}

# Functions that draw, overwrite their data, or read the parameters by name.
unruly_functions <- function() {
  tpar <- list(m = c(0, 0), var = 2 * diag(2), df = 5)
  for (f in c(own_noisy, own_sometimes_noisy, own_centring)) {
    data <- c(0.1, 0.3)
    case(rwmetrop(f, list(var = diag(2), scale = 1), c(0, 0), 200, data), seed = 4)
    case(indepmetrop(f, list(mu = c(0, 0), var = 2 * diag(2)), c(0, 0), 200, data), seed = 4)
    case(gibbs(f, c(0, 0), 200, c(1, 2), data), seed = 4)
    case(rejectsampling(f, tpar, 6, 200, data), seed = 4)
    case(impsampling(f, tpar, own_noisy_first, 200, data), seed = 4)
    case(sir(f, tpar, 200, data), seed = 4)
    case(simcontour(f, c(-4, 4.3, -4.1, 4), data, 200), seed = 4)
    case(mycontour.drawn(f, c(-4, 4.3, -4.1, 4), data), seed = 4)
  }
  case(rwmetrop(own_noisy_sd, list(var = diag(2), scale = 1), c(1, 0.5), 200, c(1.2, 0.4, 2.2)), seed = 4)
  case(laplace_mode(own_named, c(mu = 1, log_sd = 0.5), c(1.2, 0.4, 2.2)))
  # R's search runs out of steps here, at a point that is close enough.
  case(laplace_converge(dmnorm, rep(1, 6), 1:6 / 4, diag(6), TRUE))
}

laplace_faults <- function() {
  fault("laplace: one dimension", laplace(dmnorm, 10, 10.5, 0.0025, TRUE))
  fault("laplace: twelve dimensions", laplace(dmnorm, rep(0, 12), 1:12 / 4, diag(0.7, 12) + 0.3, TRUE))
  for (unit in c(1e-5, 1e4)) {
    fault(paste("laplace: unit", unit), laplace(cauchyerrorpost, c(20 * unit, log(20 * unit)), darwin$difference * unit))
  }
  months <- as.matrix(transform(chemotherapy[, -1], age = 12 * age))
  fault("laplace: age in months", laplace(weibullregpost, c(-0.5, 9, 0.5, -0.05 / 12), months))
  fault("laplace: near an edge", laplace(own_beta, 0.01, 2, 3000))
  fault("laplace: separated", laplace(logisticpost, c(0, 1), cbind(c(-2, -1, 1, 2), 5, c(0, 0, 5, 5))))
}

time_samplers <- function(f, start, data, m, what) {
  fit <- laplace(f, start, data)
  sd <- sqrt(diag(fit$var))
  tpar <- list(m = fit$mode, var = fit$var, df = 10)
  label <- sized(m, 100, paste("draws,", what))
  case(rwmetrop(f, list(var = fit$var, scale = 2), fit$mode, m, data), seed = 1, label = label)
  case(indepmetrop(f, list(mu = fit$mode, var = fit$var), fit$mode, m, data), seed = 1, label = label)
  case(gibbs(f, fit$mode, m, 2 * sd, data), seed = 1, label = label)
  case(sir(f, tpar, m, data), seed = 1, label = label)
  case(impsampling(f, tpar, own_first, m, data), seed = 1, label = label)
  case(rejectsampling(f, tpar, bound(f, tpar, data, m, 1) + 4, m, data), seed = 1, label = label)
  limits <- rep(fit$mode, each = 2) + c(-4, 4.3, -4.1, 4) * rep(sd, each = 2)
  case(simcontour(f, limits, data, m), seed = 1, label = label)
}

benchmark <- function() {
  deaths <- unname(as.matrix(cancermortality))
  y <- rnorm(30)
  for (m in c(100, 10000)) time_samplers(betabinexch, c(-7, 6), deaths, m, "betabinexch")
  time_samplers(own_normal, c(0, 0.1), y, 10000, "own log posterior")
  laplace_cases(betabinexch, c(-7, 6), deaths, label = "small: 20 rows, betabinexch")
  laplace_cases(own_normal, c(0.5, 0.5), y, label = "small: 30 rows, own log posterior")
  laplace_cases(transplantpost, c(0, 3, -1), unname(as.matrix(stanfordheart)), label = "small: 82 rows, transplantpost")
  laplace_cases(logisticpost, c(0, 0.5), EXAMPLES$logisticpost(5000)[[2]], label = "large: 5,000 rows, logisticpost")
  for (name in setdiff(names(EXAMPLES), "betabinexch")) {
    example <- EXAMPLES[[name]](30)
    proposal <- list(var = diag(length(example[[1]])), scale = 0.2)
    case(rwmetrop(get(name), proposal, example[[1]], 5000, example[[2]]), seed = 1, label = paste("large: 5,000 draws,", name))
  }
}
