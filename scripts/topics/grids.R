# Bayes' rule on a grid: discint, pdisc, pdiscp, discrete.bayes and discrete.bayes.2.

labelled <- function(values, weights = runif(length(values))) setNames(weights / sum(weights), values)

own_hyper <- function(y, M, sample_size, pop_size) dhyper(y, M, pop_size - M, sample_size)
own_laplace <- function(y, rate, centre) rate / 2 * exp(-rate * abs(y - centre))
own_two_binomials <- function(y, p1, p2) dbinom(y[1], y[2], p1) * dbinom(y[3], y[4], p2)
own_logistic <- function(y, a, b, spread) dlogis(y, a, b * spread)
own_noisy <- function(y, mean, log = FALSE) dnorm(y, mean + rnorm(1, 0, 0.1), log = log)
own_noisy_two <- function(y, mean, sd) dnorm(y + rnorm(1, 0, 0.1), mean, sd)

random_discint <- function(printed = FALSE) {
  n <- sample(1:25, 1)
  weights <- if (runif(1) < 0.3) sample(4, n, TRUE) else rexp(n)^2
  case(discint(cbind(sample(-20:60, n) / 4, weights / sum(weights)), runif(1)), printed = printed)
}

random_discrete_bayes <- function() {
  n <- sample(c(1, 3, 10, 30), 1)
  rates <- labelled(seq(0.5, by = sample(c(0.1, 0.25, 1), 1), length = sample(2:15, 1)))
  shares <- labelled(seq(0, 1, length = sample(4:12, 1)))
  size <- sample(20, n, TRUE) + 1
  call <- switch(sample(8, 1),
    list(dpois, rates, rpois(n, 1.5)),
    list(dexp, rates, round(rexp(n), 2)),
    list(dnorm, rates, round(rnorm(n, 1), 2), sd = 2.5), # wide enough for R not to underflow
    list(dnorm, rates, round(rnorm(n, 1), 2), mean = 1),
    list(dbinom, shares, 1 + rbinom(n, size - 2, 0.4), size = size),
    list(dgamma, rates, round(rgamma(n, 2), 2) + 0.01, 2),
    list(own_laplace, rates, round(rnorm(n), 2), 0.5),
    list(own_hyper, labelled(0:40), sample(0:10, 1), sample_size = 10, pop_size = 40)
  )
  case(do.call("discrete.bayes", call), printed = TRUE)
  case(summary.bayes(made(do.call("discrete.bayes", call)), runif(1)), printed = TRUE)
}

random <- function() {
  random_discint(printed = TRUE)
  random_discrete_bayes()
  p <- c(0, sort(runif(sample(1:9, 1))), 1)
  probs <- unname(labelled(p))
  case(pdisc(p, probs, sample(0:60, 2)))
  n <- sample(0:30, 1)
  case(pdiscp(p, probs, n, 0:n))
  case(pdiscp(p, probs, n + 0:3, n))
  prior <- prior.two.parameters(1:sample(2:5, 1) / 6, 1:sample(2:8, 1) / 9)
  prior[] <- runif(length(prior))
  y <- round(rnorm(sample(c(1, 5, 25), 1), 0.4, 0.5), 2)
  case(discrete.bayes.2(dnorm, prior, y), printed = TRUE)
  case(discrete.bayes.2(own_logistic, prior, y, spread = 2))
  case(discrete.bayes.2(own_two_binomials, prior, cbind(rbinom(3, 9, 0.3), 9, rbinom(3, 7, 0.6), 7)))
  case(discrete.bayes.2(dnorm, prior))
}

reference <- function() {
  for (content in c(0.5, 0.9)) for (a in c(45.26, 45.66)) {
    case(discint(cbind(0:85, pbetap(c(a, 587.77), 85, 0:85)), content), printed = TRUE)
  }
  case(discint(cbind(1:4, rep(0.25, 4)), 0.5))
  case(discint(data.frame(mu = c(20, 30, 40), p = c(0.2, 0.5, 0.3)), prob = 0))
  y <- c(6.2, 5.0, 1.2, 10.2, 5.9, 2.3, 1.1, 19.0, 4.2, 27.5)
  case(discrete.bayes(dexp, labelled(seq(0.05, 0.5, by = 0.05), rep(1, 10)), y), printed = TRUE)
  case(discrete.bayes(dbinom, labelled(1:5 / 10, c(1, 2, 5, 10, 5)), 11, size = 25), printed = TRUE)
  case(discrete.bayes(dnorm, labelled(c(1e-4, 1e5, 123456)), 1e5, sd = 1e5), printed = TRUE)
  for (i in 1:34) random_discint()
  for (i in 1:34) random_discrete_bayes()
  for (i in 1:6) random()
  for (count in 1:5) case(print.bayes.printed(made(discrete.bayes(dpois, labelled(1:(4 * count)), count))))
  for (n in 2:6) {
    case(plot.bayes.drawn(made(discrete.bayes(dpois, labelled(1:n), n))))
    posterior <- made(discrete.bayes.2(dnorm, prior.two.parameters(1:n, 1:3), runif(2, 1, n)))
    for (marginal in 0:2) case(plot.bayes2.drawn(posterior, marginal))
  }
  case(discrete.bayes(own_noisy, labelled(1:20 / 4), c(2, 3, 2.5)), seed = 1)
  case(discrete.bayes.2(own_noisy_two, prior.two.parameters(1:3, 1:2), c(2, 3, 2.5)), seed = 1)
  by_columns <- matrix(c(1, 7, 2, 3, 9, 4), 2)
  for (sd in list(c(1, 4, 1, 2, 5, 2), 2:4, 2:3, 2:5, 1:7)) case(discrete.bayes(dnorm, labelled(1:3), by_columns, sd = sd))
  case(discrete.bayes(dbinom, labelled(1:3 / 4), 2, size = 3:5))

  near_three <- labelled(c(2.9, 3, 3.1, 3.2), rep(1, 4))
  fault("underflow", discrete.bayes(dpois, near_three, rep(1:5, 100)))
  fault("overflow", discrete.bayes(dnorm, labelled(c(0.999, 1, 1.001), rep(1, 3)), rep(c(0.99, 1, 1.011), 100), sd = 0.01))
  fault("underflow, own density", discrete.bayes(own_laplace, near_three, rep(1:5, 100), 3))
  fault("underflow, two parameters", discrete.bayes.2(dnorm, prior.two.parameters(c(99, 100), c(14, 15)), rep(c(85, 115), 150)))
  fault("log 0", pdisc(0:4 / 4, rep(0.2, 5), c(750, 750)))
  fault("no prior at the best fit", pdisc(c(0.1, 0.11, 0.5), c(0.5, 0.5, 0), c(1000, 1000)))
  fault("rounded total", discint(cbind(1:3, c(0.7, 0.2, 0.1)), 0.9))
  fault("content 1", discint(cbind(1:3, c(0.7, 0.29, 0.01)), 1))
  fault("weights", discint(cbind(1:3, c(7, 2, 1)), 0.9))
  fault("negative probability", pdiscp(c(0.2, 0.5, 0.8), c(0.6, -0.2, 0.6), 4, 0:1))
  fault("impossible data", pdisc(0:1, c(0.5, 0.5), c(3, 2)))
  fault("lengths", pdisc(1:4 / 5, c(0.3, 0.7), c(3, 2)))
  fault("no labels", discrete.bayes(dpois, c(0.5, 0.5), 1))
  fault("no labels, two parameters", discrete.bayes.2(dnorm, matrix(0.25, 2, 2), 1))
  fault("labels in percent", discrete.bayes(dbinom, labelled(c(20, 40), 1:2), 3, size = 5))
  fault("missing", discrete.bayes(dpois, near_three, c(1, NA)))
}

print.bayes.printed <- function(x) trimws(capture.output(print.bayes(x)), "right")

# The heights of the bars, or the shades (the larger, the darker), that a plot hands to R's graphics.
heights_drawn <- function(plotting, ...) {
  seen <- NULL
  environment(plotting) <- list2env(list(
    barplot = function(height, ...) seen <<- as.vector(height),
    image = function(x, y, z, col, ...) seen <<- unname(z)
  ))
  plotting(...)
  seen
}
plot.bayes.drawn <- function(x) heights_drawn(plot.bayes, x)
plot.bayes2.drawn <- function(x, marginal) heights_drawn(plot.bayes2, x, marginal)

benchmark <- function() {
  for (n in c(86, 1e5)) {
    case(discint(cbind(1:n, pbetap(c(4, 9), n - 1, 1:n - 1)), 0.9), label = sized(n, 100, "values"))
    p <- seq(0.01, 0.99, length = n)
    case(pdisc(p, rep(1 / n, n), c(30, 70)), label = sized(n, 100, "values"))
    posterior <- made(discrete.bayes(dbinom, labelled(p), 11, size = 25))
    case(summary.bayes(posterior), label = sized(n, 100, "values"))
  }
  for (n in c(10, 1000)) {
    p <- (1:n - 0.5) / n
    case(pdiscp(p, rep(1 / n, n), n, 0:n), label = sized(n, 10, "values and trials"))
    rates <- labelled(2 + 2 * p)
    y <- rpois(min(n, 150), 3)
    label <- sized(n, 10, paste("values,", length(y), "observations,"))
    case(discrete.bayes(dpois, rates, y), label = paste(label, "dpois"))
    case(discrete.bayes(dgamma, rates, rgamma(length(y), 3)), label = paste(label, "dgamma"))
    case(discrete.bayes(own_laplace, rates, rnorm(length(y), 0, 0.3), 0), label = paste(label, "own density"))
  }
  for (n in c(9, 100)) {
    prior <- prior.two.parameters(1:n / (n + 1), 1:n / (n + 1))
    y <- rnorm(n, 0.5, 0.3)
    label <- sized(n, 9, "values a side and observations,")
    case(discrete.bayes.2(dnorm, prior, y), label = paste(label, "dnorm"))
    case(discrete.bayes.2(own_logistic, prior, y, spread = 2), label = paste(label, "own density"))
  }
}
