# Versions of R's functions whose results are off by a little more than rounding could make them.
# The second run uses them; rounding.R says why.

operations_left <- 0  # a second run is slow, and is given up when this reaches 0

# Fractions in [0, 1), each far from the one before. Equal perturbations could cancel, as in
# sum(x / sum(x)) - 1.
uneven <- function(i) (0.618 * i) %% 1

# The relative size of the next perturbation.
next_perturbation <- function() {
  if ((operations_left <<- operations_left - 1) < 0) stop("the second run is too long")
  1e-14 * (1 + uneven(operations_left))
}

has_fraction <- function(x) {
  if (is.double(x)) any(x != floor(x), na.rm = TRUE) else is.data.frame(x) && any(vapply(x, has_fraction, NA))
}

largest <- function(x) max(abs(x[is.finite(x)]), 0)

# `f`, perturbed in proportion to the size of its terms. `size` finds that from their absolute values.
by_terms <- function(f, size = f, is_exact_for_whole_numbers = TRUE) function(...) {
  perturbation <- next_perturbation()
  terms <- list(...)
  if (is_exact_for_whole_numbers && !any(vapply(terms, has_fraction, NA))) return(f(...))
  f(...) + perturbation * do.call(size, lapply(terms, function(x) if (is.numeric(x) || is.data.frame(x)) abs(x) else x))
}

# + and -, which loops use too often for `by_terms`.
by_two_terms <- function(f) function(e1, e2) {
  if (missing(e2)) return(f(e1))
  perturbation <- next_perturbation()
  if (has_fraction(e1) || has_fraction(e2)) f(e1, e2) + perturbation * (abs(e1) + abs(e2)) else f(e1, e2)
}

# `f`, at an argument that rounding has changed. That shows where `f` crosses 0, as log does at 1.
by_argument <- function(f) function(...) {
  given <- list(...)
  given[[1]] <- given[[1]] * (1 - 10 * next_perturbation())
  do.call(f, given)
}

# `f`, changed in its last digits only. That shows where two equal probabilities are compared.
by_last_digits <- function(f) function(...) f(...) * (1 - next_perturbation())

# A result of linear algebra, whose terms are not seen. Each entry may be off in proportion to the
# largest, or in a covariance matrix to the two standard deviations.
perturbed_result <- function(x) {
  if (is.list(x)) return(replace(x, seq_along(x), lapply(x, perturbed_result)))
  if (!is.double(x)) return(x)
  is_covariance <- is.matrix(x) && isSymmetric(unname(unclass(x))) && isTRUE(all(diag(x) > 0))
  x + 10 * next_perturbation() * if (is_covariance) sqrt(diag(x) %o% diag(x)) else largest(x)
}

by_result <- function(f) function(...) perturbed_result(f(...))

# A fit by lm or glm, as if rounding had changed its response.
by_response <- function(f) function(...) {
  call <- sys.call()
  call[[1]] <- f
  fit <- eval(call, parent.frame())
  size <- 10 * next_perturbation()
  change <- size * sqrt(sum(fit$fitted.values^2, fit$residuals^2))
  estimated <- !is.na(fit$coefficients)
  fit$coefficients[estimated] <- fit$coefficients[estimated] + change * sqrt(diag(summary(fit)$cov.unscaled))
  # The fitted values of a glm are probabilities or rates, which may be truly tiny.
  on_linear_scale <- if (inherits(fit, "glm")) "linear.predictors" else "fitted.values"
  for (part in c(on_linear_scale, "residuals")) fit[[part]] <- fit[[part]] + change * (1 + uneven(seq_along(fit[[part]])))
  fit
}

# A solver, whose solution may be off in proportion to the place where its search began. The value
# that it reports is taken a little further off, at a distance that no solver resolves. A minimum
# of 0 then changes by more than its own size, and the maximum of a tiny likelihood hardly at all.
by_solution <- function(solver) function(...) {
  given <- as.list(match.call(solver, as.call(c(solver, list(...)))))[-1]
  among <- function(x, ...) intersect(c(...), names(x))[1]
  objective <- among(given, "fn", "f", "logpost")
  f <- given[[objective]]
  value_at <- NULL
  given[[objective]] <- function(x, ...) {
    value_at <<- function(x) f(x, ...)
    f(x, ...) * (1 + next_perturbation())
  }
  result <- do.call(solver, given)
  solution <- among(result, "par", "mode", "minimum", "maximum", "root")
  found <- result[[solution]]
  size <- largest(c(found, given[[among(given, "par", "mode", "interval", "lower")]], if (solution != "par") given$upper))
  result[[solution]] <- found + 100 * next_perturbation() * size
  if (!is.na(value <- among(result, "value", "objective"))) result[[value]] <- value_at(found + 1e-6 * abs(found) + 1e-7 * size)
  result
}

# An integral is a sum, whose terms cancel if the function takes both signs.
perturbed_integrate <- function(f, ...) {
  result <- stats::integrate(f, ...)
  f <- match.fun(f)
  size <- stats::integrate(function(...) abs(f(...)), ...)$value
  result$value <- result$value + 10 * next_perturbation() * size
  result
}

perturbed_summary <- function(object, ...) {
  result <- summary(object, ...)
  if (inherits(result, c("summary.lm", "summary.glm"))) {
    covariances <- intersect(c("cov.unscaled", "cov.scaled"), names(result))
    result[covariances] <- perturbed_result(result[covariances])
  } else if (inherits(result, "summary.mcmc")) {
    means <- seq_len(coda::nvar(object))  # they come first, in a vector or a matrix
    result$statistics[means] <- result$statistics[means] + next_perturbation() * colMeans(abs(as.matrix(object)))
  } else if (is.double(result) && min(object, na.rm = TRUE) < 0) {
    centre <- c("Median", "Mean")
    result[centre] <- result[centre] + next_perturbation() * largest(object)
  }
  result
}

perturbed_t_test <- function(x, ...) {
  stats::t.test(if (is.numeric(x)) x + next_perturbation() * abs(x) else x, ...)
}

# Terms cancel only where a sequence passes through 0.
perturbed_seq <- function(...) {
  x <- seq(...)
  if (has_fraction(x) && min(x) < 0) perturbed_result(x) else x
}

# Draws must be those of the first run. Which numbers are drawn may depend on whether two
# probabilities are equal, or one is exactly 1/2, so the parameters lose their perturbed digits.
with_same_draws <- function(f) function(...) {
  do.call(f, lapply(list(...), function(x) if (is.double(x)) signif(x, 11) else x))
}

perturbed_functions <- local({
  from_r <- function(...) mget(c(...), asNamespace("stats"), inherits = TRUE)
  continuous <- c("beta", "cauchy", "chisq", "exp", "f", "gamma", "lnorm", "logis", "norm", "t", "unif", "weibull")
  distributions <- c(continuous, "binom", "geom", "hyper", "nbinom", "pois")
  c(
    lapply(from_r("+", "-"), by_two_terms),
    lapply(from_r("sum", "mean", "cumsum", "colSums", "rowSums", "colMeans", "rowMeans", "weighted.mean"), by_terms),
    lapply(from_r("%*%", "crossprod", "tcrossprod"), by_terms),
    diff = by_terms(diff, function(x, ...) max(x)),
    sd = by_terms(stats::sd, max),
    det = by_terms(det, function(x) prod(rowSums(x)), FALSE),
    cov = by_terms(stats::cov, function(...) max(...)^2, FALSE),
    cor = by_terms(stats::cor, function(...) 1, FALSE),
    lapply(from_r("solve", "qr.solve", "backsolve", "forwardsolve", "chol", "chol2inv", "eigen", "svd"), by_result),
    lapply(from_r("scale", "poly", "var", "vcov"), by_result),
    lapply(from_r("log", "log2", "log10", "lgamma", "sin", "cos", "tan", "qnorm", "qt", "qlogis", "qcauchy"), by_argument),
    lapply(from_r(outer(c("d", "p"), distributions, paste0)), by_last_digits),
    lapply(from_r(paste0("r", distributions), "rmultinom", "sample", "sample.int"), with_same_draws),
    lapply(from_r("lm", "glm"), by_response),
    lapply(from_r("optim", "optimize", "optimise", "uniroot"), by_solution),
    laplace = function(...) by_solution(LearnBayes::laplace)(...),
    integrate = perturbed_integrate,
    summary = perturbed_summary,
    t.test = perturbed_t_test,
    seq = perturbed_seq
  )
})
