# The d, p and q functions of base R.

some <- function(low, high) signif(exp(runif(1, log(low), log(high))), 4)
whole <- function(high) round(some(1, high))
coin <- function() runif(1) < 0.5

# Random parameters for each family, in the range where R is right.
PARAMETERS <- list(
  norm = function() list(rnorm(1, 0, 10), some(0.01, 100)),
  lnorm = function() list(rnorm(1), some(0.05, 3)),
  logis = function() list(rnorm(1, 0, 10), some(0.01, 100)),
  cauchy = function() list(rnorm(1, 0, 10), some(0.01, 100)),
  unif = function() list(-some(0.1, 10), some(0.1, 10)),
  exp = function() list(some(0.001, 1000)),
  weibull = function() list(some(0.3, 20), some(0.01, 100)),
  gamma = function() if (coin()) list(some(0.05, 1e5), some(0.01, 100)) else list(some(0.05, 100), scale = some(0.01, 100)),
  chisq = function() list(some(0.1, 1e4)),
  beta = function() list(some(0.1, 1e4), some(0.7, 1e4)),
  t = function() list(some(1, 1e5)),
  binom = function() list(whole(1e6), runif(1)),
  pois = function() list(some(0.01, 1e6)),
  geom = function() list(some(1e-4, 1)),
  nbinom = function() if (coin()) list(some(0.05, 1e4), runif(1, 0.01, 1)) else list(some(0.05, 1e4), mu = some(0.1, 1e4)),
  hyper = function() {
    items <- list(whole(1e4), whole(1e4))
    c(items, round(runif(1) * do.call(sum, items)))
  }
)
COUNTS <- c("binom", "pois", "geom", "nbinom", "hyper")

call_of <- function(kind, family, first, parameters, ...) list(paste0(kind, family), c(list(first), parameters, list(...)))
record <- function(call, ...) case(do.call(call[[1]], call[[2]]), ...)
value_of <- function(call) do.call(call[[1]], call[[2]])

# One call each of d, p and q, at n points spread over the distribution.
trio <- function(family, parameters, n, lower, log) {
  p <- signif(plogis(runif(n, -9, 9)), 6)
  x <- value_of(call_of("q", family, p, parameters))
  if (!family %in% COUNTS) x <- signif(x, 9)
  record(call_of("d", family, x, parameters, log = log))
  record(call_of("p", family, x, parameters, lower.tail = lower, log.p = log))
  record(call_of("q", family, if (log) log(p) else p, parameters, lower.tail = lower, log.p = log))
}

random <- function() {
  for (family in names(PARAMETERS)) {
    n <- sample(c(1, 5, 300, 5000), 1, prob = c(10, 10, 2, 1))
    parameters <- PARAMETERS[[family]]()
    if (family != "hyper" && coin() && coin()) parameters[[1]] <- parameters[[1]] * sample(3, n, TRUE)
    if (family == "geom") parameters[[1]] <- pmin(parameters[[1]], 1)
    trio(family, parameters, n, coin(), coin())
  }
}

# Parameters at the edge of what is possible, and beyond it.
EDGES <- list(
  norm = list(list(1, 0), list(0, -1), list(NaN, 1)),
  lnorm = list(list(0, 0), list(0, -1)),
  logis = list(list(0, 1), list(0, -1)),
  cauchy = list(list(0, 1), list(0, -1)),
  unif = list(list(0, 1), list(2, 1)),
  exp = list(list(2), list(-1)),
  weibull = list(list(0.5), list(1, 2), list(3), list(0)),
  gamma = list(list(0), list(0.5), list(1, 2), list(3), list(-0.5), list(2, -1)),
  chisq = list(list(0), list(1), list(2), list(-1)),
  beta = list(list(0, 0), list(0, 1), list(2, 0), list(Inf, Inf), list(Inf, 2), list(1, 3), list(3, 1), list(0.5, 0.5), list(-1, 1)),
  t = list(list(1), list(Inf), list(0)),
  binom = list(list(0, 0.3), list(3, 0), list(3, 1), list(3, 0.4), list(3, 1.5), list(-1, 0.5)),
  pois = list(list(0), list(2), list(-1)),
  geom = list(list(1), list(0.3), list(0)),
  nbinom = list(list(0, 0.4), list(3, 1), list(2.5, 0.4), list(Inf, mu = 2), list(2, mu = 0), list(2, 1.5)),
  hyper = list(list(0, 0, 0), list(3, 0, 2), list(3, 2, 5), list(3, 2, 3), list(2, 2, 5))
)

# The value of f(...), and how often it warns of NaN.
watched <- function(f, ...) {
  count <- 0
  value <- withCallingHandlers(f(...), warning = function(w) count <<- count + grepl("NaN", conditionMessage(w)))
  list(value = value, warnings = count)
}
watch <- function(call) case(do.call("watched", c(get(call[[1]]), call[[2]])))

edges <- function(family, parameters) {
  x <- c(-Inf, -1, 0, 0.5, 1, 3 - 1e-12, Inf, NaN)
  possible <- !is.nan(value_of(call_of("p", family, 1, parameters)))
  if (!possible) x <- 1  # R answers for some x without looking at the parameters
  if (family == "beta" && parameters[[1]] == 0) x <- x[-(1:2)]  # see the faults
  p <- if (possible) c(-0.1, 0, 0.3, 0.8, 1, 1.1, NaN) else 0.3
  if (family %in% c("pois", "geom", "nbinom") && possible) p <- p[2:5]
  watch(call_of("d", family, x, parameters))
  watch(call_of("p", family, x, parameters))
  watch(call_of("p", family, x, parameters, lower.tail = FALSE, log.p = TRUE))
  watch(call_of("q", family, p, parameters))
}

on_steps <- function(family, x, parameters) {
  for (lower in c(TRUE, FALSE)) for (log in c(FALSE, TRUE)) {
    p <- value_of(call_of("p", family, x, parameters, lower.tail = lower, log.p = log))
    record(call_of("q", family, p, parameters, lower.tail = lower, log.p = log))
  }
}

reference <- function() {
  for (family in names(PARAMETERS)) {
    for (n in c(1, 5)) for (lower in c(TRUE, FALSE)) for (log in c(FALSE, TRUE)) {
      trio(family, PARAMETERS[[family]](), n, lower, log)
    }
    for (parameters in EDGES[[family]]) edges(family, parameters)
  }
  on_steps("binom", 0:19, list(20, 0.3))
  on_steps("binom", seq(4800, 5200, 25), list(1e4, 0.5))
  on_steps("pois", 0:20, list(3))
  on_steps("geom", 0:15, list(0.3))
  on_steps("nbinom", 0:20, list(2.5, 0.4))
  on_steps("hyper", 3:12, list(30, 20, 15))

  # Tails that underflow, or that round to 1.
  for (lower in c(TRUE, FALSE)) {
    case(pbeta(c(1e-200, 0.01, 0.6, 0.99), 400, 900, lower.tail = lower, log.p = TRUE))
    case(pgamma(c(1e-200, 30, 800, 1e6), 2, lower.tail = lower, log.p = TRUE))
    case(pchisq(c(1, 500, 1e4), 1000, lower.tail = lower, log.p = TRUE))
    case(pt(c(-1e200, -1e4, -60, 1e200), 300, lower.tail = lower, log.p = TRUE))
    case(pbinom(c(100, 2000, 4900), 5000, 0.5, lower.tail = lower, log.p = TRUE))
    case(ppois(c(0, 700, 1300, 5000), 1000, lower.tail = lower, log.p = TRUE))
    case(pnbinom(c(100, 1500, 1e4), 2000, 0.5, lower.tail = lower, log.p = TRUE))
    case(phyper(c(5, 800, 1990), 2000, 2000, 2000, lower.tail = lower, log.p = TRUE))
    case(qgamma(c(-1200, -800, -1e-30), 2, lower.tail = lower, log.p = TRUE))
    case(qbeta(c(-1200, -800, -1e-30), 400, 900, lower.tail = lower, log.p = TRUE))
    case(qpois(c(-900, -1e-30), 1000, lower.tail = lower, log.p = TRUE))
  }
  case(qbinom(c(1e-20, 1e-100), 1000, 0.3, lower.tail = FALSE))
  case(qpois(c(1e-20, 1e-300), 3, lower.tail = FALSE))
  case(qbeta(0.025, 0.001, 0.001))
  case(qbeta(1e-300, 5, 0.001))
  case(dt(c(-1e200, 1e200), 0.5, log = TRUE))
  case(pt(c(-1e200, 1e200), 0.5))
  case(qt(c(1e-20, 0.01, 0.7), 0.1))
  case(punif(0:2, 1, 1))
  case(qunif(c(0, 0.3, 1), 1, 1))

  # Huge sizes.
  z <- c(-5, -1, 0, 5)
  for (size in c(1e6, 1e7, 1e9)) {
    x <- round(size + z * sqrt(size))
    case(dgamma(x, size, log = TRUE))
    case(dchisq(x, size, log = TRUE))
    case(dpois(x, size))
    case(dbinom(x, 2 * size, 0.5, log = TRUE))
    case(dnbinom(x, size, 0.5, log = TRUE))
    case(dhyper(x, 2 * size, 2 * size, 2 * size))
    case(dbeta(x / (4 * size), size, 3 * size, log = TRUE))
    case(pgamma(x, size))
    case(pgamma(x, size, lower.tail = FALSE))
    case(ppois(x, size, lower.tail = FALSE))
    case(pbinom(x, 2 * size, 0.5))
    case(phyper(x, 2 * size, 2 * size, 2 * size))
    case(qgamma(pnorm(z), size))
    case(qpois(pnorm(z), size, lower.tail = FALSE))
  }

  # Shorter arguments are recycled, and a matrix by columns.
  for (family in names(TYPICAL)) {
    parameters <- TYPICAL[[family]]
    parameters[[1]] <- parameters[[1]] * c(1, 2, 3)
    x <- value_of(call_of("q", family, ppoints(4), parameters))
    record(call_of("d", family, x, parameters))
    record(call_of("p", family, matrix(x, 2), parameters))
    record(call_of("q", family, c(0.2, 0.9), parameters))
  }

  # Limits at infinite and zero parameters.
  x <- c(-1, 0, 1, 2, Inf)
  p <- c(0, 0.3, 1)
  case(dnorm(x, 0, Inf))
  case(dlnorm(c(0, 1), 0, Inf))
  case(dlogis(1, 0, Inf))
  case(dcauchy(1, 0, Inf))
  case(qlogis(p, 2, 0))
  case(qcauchy(p, 2, 0))
  case(qnorm(c(0, 1), c(Inf, -Inf)))
  case(pnorm(c(-Inf, 1, Inf), 0, Inf))
  case(pexp(x, Inf))
  case(qexp(c(0, 0.3), Inf))
  case(dweibull(c(-1, 1, Inf), Inf))
  case(pweibull(x, Inf))
  case(pweibull(1, 2, Inf))
  case(qweibull(p, Inf, 2))
  case(qweibull(p, 2, Inf))
  case(dgamma(x, 2, 0))
  case(qgamma(p, 2, 0))
  case(dgamma(2, 3, rate = 4, scale = 0.25))
  case(dbinom(c(0, 0, 1), Inf, c(0, 0.3, 0)))
  case(dnbinom(x, 2, mu = Inf))
  case(dnbinom(x, Inf, 0.5))

  fault("dnbinom at a huge size", dnbinom(4, 1e9, mu = 2))
  fault("dbeta at a huge shape", dbeta(1 - 2^-28, 6e9, 5))
  fault("pbeta below a point mass", pbeta(-1, 0, 1))
  fault("dcauchy far out", dcauchy(1e200, log = TRUE))
  fault("log pbinom far out", pbinom(30, 5000, 0.5, log.p = TRUE))
  fault("log punif near 1", punif(1e-20, lower.tail = FALSE, log.p = TRUE))
  fault("log pweibull far out", pweibull(1e-200, 3, log.p = TRUE))
  fault("qt far out", qt(1e-300, 4))
  fault("qt with df below 1", qt(1e-20, 0.5, lower.tail = FALSE))
  fault("qbeta far out", qbeta(-6000, 3000, 1.2, log.p = TRUE))
  fault("qhyper far out", qhyper(1e-74, 6018, 870446, 773642, lower.tail = FALSE))
}

TYPICAL <- list(
  norm = list(1, 2), lnorm = list(1, 0.5), logis = list(1, 2), cauchy = list(1, 2), unif = list(1, 4),
  exp = list(2), weibull = list(1.5, 2), gamma = list(3.3, 2), chisq = list(5), beta = list(3.3, 7.1),
  t = list(5), binom = list(100, 0.3), pois = list(12), geom = list(0.2), nbinom = list(4.5, 0.3),
  hyper = list(60, 40, 30)
)

benchmark <- function() {
  for (family in names(TYPICAL)) for (n in c(10, 1e5)) {
    label <- if (n == 10) "small: 10 values" else "large: 100,000 values"
    p <- runif(n)
    x <- value_of(call_of("q", family, p, TYPICAL[[family]]))
    for (kind in c("d", "p", "q")) record(call_of(kind, family, if (kind == "q") p else x, TYPICAL[[family]]), label = label)
  }
}
