# optim, optimize and integrate.

own_valley <- function(x) 100 * (x[2] - x[1]^2)^2 + (1 - x[1])^2
own_valley_gradient <- function(x) c(-400 * x[1] * (x[2] - x[1]^2) - 2 * (1 - x[1]), 200 * (x[2] - x[1]^2))
own_loglik <- function(theta, y) sum(dnorm(y, theta[1], exp(theta[2]), log = TRUE))
own_named <- function(theta, y) -sum(dnorm(y, theta["mu"], theta["sd"], log = TRUE))
own_logistic <- function(beta, X, y) -sum(dbinom(y, 1, plogis(X %*% beta), log = TRUE)) + sum(beta^2) / 50
own_wavy <- function(x, k) (x - 0.3)^2 + sin(k * x) / 10
own_likelihood <- function(p, s, n) p^s * (1 - p)^(n - s)
own_rescaled <- function(x) exp(-x^2 - max(-x^2))
own_tail <- function(x) 1 / ((x + 1) * sqrt(x))

area <- function(...) integrate(...)[c("value", "subdivisions")]
area.printed <- function(...) capture.output(print(integrate(...)))
bounded <- function(...) optim(...)[c("par", "value", "convergence")]

differences <- "differences over a step of 0.001 magnify the function's rounding"

random <- function() {
  y <- rnorm(sample(5:40, 1), runif(1, -2, 2), runif(1, 0.5, 3))
  start <- rnorm(2)
  case(optim(start, own_loglik, y = y, control = list(fnscale = -1)))
  case(optim(start, own_loglik, y = y, control = list(fnscale = -1), hessian = TRUE), rtol = 1e-6, atol = 1e-6, why = differences)
  case(bounded(c(mean(y) + 1, 0), own_loglik, y = y, method = "BFGS", control = list(fnscale = -1)), rtol = 1e-6, atol = 1e-6, why = differences)
  case(optimize(own_wavy, c(-2, 3), k = runif(1, 0.5, 4)), rtol = 1e-7, why = "the last parabola is fitted to rounding noise")
  case(area(dbeta, runif(1, 0, 0.2), runif(1, 0.5, 1), runif(1, 1, 9), runif(1, 1, 9)))
}

reference <- function() {
  for (i in 1:5) random()
  y <- c(1.2, 0.4, 2.2, 1.7, 0.9)
  case(optim(c(-1.2, 1), own_valley))
  case(optim(c(-1.2, 1), own_valley, control = list(maxit = 40)))
  case(optim(c(-1.2, 1), own_valley, control = list(reltol = 1e-4, parscale = c(1, 10))))
  case(optim(c(-1.2, 1), own_valley, control = list(abstol = 0.01)))
  case(optim(c(mu = 1, sd = 1), own_named, NULL, y))
  case(optim(c(-1.2, 1), own_valley, own_valley_gradient, method = "BFGS", hessian = TRUE), rtol = 1e-6, atol = 1e-12, why = differences)
  case(optim(c(-1.2, 1), own_valley, method = "BFGS", control = list(maxit = 10)), rtol = 1e-6, why = differences)
  case(optim(c(0, 0), own_loglik, y = y, method = "BFGS", control = list(fnscale = -1)), rtol = 1e-6, why = differences)
  case(optim(c(0, 0, 0), own_logistic, X = cbind(1, y, y^2), y = c(0, 1, 1, 0, 1), method = "BFGS"), rtol = 1e-6, why = differences)
  for (upper in c(1, 10)) {
    case(bounded(c(mu = 0.5, sd = 1), own_named, y = y, method = "L-BFGS-B", lower = c(-5, 0.01), upper = upper),
         rtol = 1e-4, why = "SciPy has a later version of L-BFGS-B, which stops within the same tolerance")
  }
  case(optimize(dbeta, c(0, 1), 3, 9, maximum = TRUE), printed = TRUE)
  case(optimize(own_wavy, lower = -1, upper = 0, k = 1, tol = 1e-3))
  case(area(dnorm, -Inf, Inf))
  case(area(dnorm, 1.96, -1.96))
  case(area(dgamma, 2, Inf, shape = 3, rate = 2))
  case(area(own_tail, 0, Inf))
  case(area(own_likelihood, 0, 1, 3, 8))
  case(area(own_rescaled, -5, 4))
  case(area.printed(dnorm, -Inf, Inf))
  fault("integrate: wide interval", area(dnorm, 0, 20000))
  fault("integrate: far peak", area(dnorm, -Inf, Inf, 300, 5))
  fault("integrate: small likelihood", area(own_likelihood, 0, 1, 300, 1200))
}

benchmark <- function() {
  for (n in c(30, 20000)) {
    y <- rnorm(n, 1, 2)
    case(bounded(c(0, 0), own_loglik, y = y, control = list(fnscale = -1)), label = sized(n, 30, "rows"))
  }
  case(optimize(dbeta, c(0, 1), 3, 9, maximum = TRUE), label = "small: a beta density")
  case(area(dnorm, -Inf, Inf), label = "small: a normal density")
}
