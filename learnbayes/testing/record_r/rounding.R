# Tell a tiny result from what cancellation leaves of 0.
#
# sum(x - mean(x)) may be 4e-16 in R and 0 in Python, and both are right. A density of 4e-16 must
# agree digit for digit. To tell them apart, the code is run again, with each result in which terms
# may cancel perturbed by a little more than rounding could change it. Noise then moves by more than
# its own size, and a density does not.
#
# What is found is a value's `error`: a number for each of its numbers, or for a list a list of
# errors. It is NULL if nothing is in doubt, and also if the code cannot be run again.

tiny <- 1e-8
most_operations <- 1e5  # a second run is slow, and is given up after so many
operations <- 0

# The relative size of the next perturbation. Equal ones could cancel, as in sum(x / sum(x)) - 1.
next_perturbation <- function() {
  if ((operations <<- operations + 1) > most_operations) stop("the second run is too long")
  1e-14 * (1 + (0.618 * operations) %% 1)
}

has_fraction <- function(x) {
  if (is.data.frame(x)) any(vapply(x, has_fraction, NA)) else is.double(x) && any(x != round(x), na.rm = TRUE)
}

largest <- function(x) max(abs(x[is.finite(x)]), 0)

# `f`, perturbed in proportion to the size of its terms. `size` finds that from their absolute values.
by_terms <- function(f, size = f, is_exact_for_whole_numbers = TRUE) function(...) {
  perturbation <- next_perturbation()
  terms <- list(...)
  if (is_exact_for_whole_numbers && !any(vapply(terms, has_fraction, NA))) return(f(...))
  f(...) + perturbation * do.call(size, lapply(terms, function(x) if (is.numeric(x) || is.data.frame(x)) abs(x) else x))
}

# A result of linear algebra, whose terms are not seen. Each entry may be off in proportion to the
# largest, or in a covariance matrix to the two standard deviations.
perturbed_result <- function(x) {
  if (is.list(x)) return(replace(x, seq_along(x), lapply(x, perturbed_result)))
  if (!is.double(x)) return(x)
  is_covariance <- is.matrix(x) && isSymmetric(unname(unclass(x))) && isTRUE(all(diag(x) > 0))
  x + 10 * next_perturbation() * if (is_covariance) sqrt(diag(x) %o% diag(x)) else largest(x)
}

by_result <- function(f) function(...) perturbed_result(f(...))

# A fit, as if rounding had changed its response.
perturbed_lm <- function(...) {
  call <- sys.call()
  call[[1]] <- stats::lm
  fit <- eval(call, parent.frame())
  change <- 10 * next_perturbation() * sqrt(sum(fit$fitted.values^2, fit$residuals^2))
  estimated <- !is.na(fit$coefficients)
  fit$coefficients[estimated] <- fit$coefficients[estimated] + change * sqrt(diag(summary(fit)$cov.unscaled))
  for (part in c("fitted.values", "residuals")) fit[[part]] <- fit[[part]] + change
  fit
}

perturbed_summary <- function(object, ...) {
  result <- summary(object, ...)
  if (inherits(result, "summary.lm")) {
    result$cov.unscaled <- perturbed_result(result$cov.unscaled)
  } else if (is.double(result) && min(object, na.rm = TRUE) < 0) {
    centre <- c("Median", "Mean")
    result[centre] <- result[centre] + next_perturbation() * largest(object)
  }
  result
}

# Terms cancel only where a sequence passes through 0.
perturbed_seq <- function(...) {
  x <- seq(...)
  if (has_fraction(x) && min(x) < 0) perturbed_result(x) else x
}

perturbed_functions <- local({
  from_r <- function(...) mget(c(...), asNamespace("stats"), inherits = TRUE)
  c(
    lapply(from_r("+", "sum", "mean", "cumsum", "colSums", "rowSums", "colMeans", "rowMeans", "weighted.mean"), by_terms),
    lapply(from_r("%*%", "crossprod", "tcrossprod"), by_terms),
    "-" = by_terms(`-`, `+`),
    diff = by_terms(diff, function(x, ...) max(x)),
    sd = by_terms(stats::sd, max),
    det = by_terms(det, function(x) prod(rowSums(x)), FALSE),
    cov = by_terms(stats::cov, function(...) max(...)^2, FALSE),
    cor = by_terms(stats::cor, function(...) 1, FALSE),
    lapply(from_r("solve", "qr.solve", "backsolve", "forwardsolve", "chol", "chol2inv", "eigen", "svd"), by_result),
    lapply(from_r("scale", "poly", "var", "vcov"), by_result),
    lm = perturbed_lm,
    summary = perturbed_summary,
    seq = perturbed_seq
  )
})

# Besides those, the second run sees only these functions. They draw, write and change nothing.
distributions <- c("beta", "binom", "cauchy", "chisq", "exp", "gamma", "lnorm", "logis", "norm", "pois", "t", "unif")
harmless <- c(
  "{", "(", "<-", "=", "if", "for", "function", "return", "invisible", "[", "[[", "$", "[<-", "[[<-", "$<-", ":",
  "*", "/", "^", "%%", "%/%", "<", ">", "<=", ">=", "==", "!=", "!", "&", "|", "&&", "||", "pi", "T", "F",
  "abs", "sqrt", "exp", "log", "log1p", "expm1", "sin", "cos", "gamma", "lgamma", "beta", "lbeta", "choose",
  "max", "min", "pmax", "pmin", "range", "prod", "cumprod", "median", "quantile", "ifelse", "round", "signif",
  "c", "list", "cbind", "rbind", "matrix", "array", "data.frame", "factor", "t", "diag", "diag<-", "cov2cor",
  "rep", "seq_along", "seq_len", "numeric", "length", "nrow", "ncol", "dim", "rev", "sort",
  "as.numeric", "as.vector", "as.matrix", "as.data.frame", "as.factor", "unlist", "unname", "drop", "with",
  "sapply", "lapply", "tapply", "apply", "outer", "%o%", "sweep", "setNames",
  "coef", "coefficients", "fitted", "resid", "residuals", "predict", "~", "I",
  outer(c("names", "colnames", "rownames", "dimnames"), c("", "<-"), paste0),
  outer(c("d", "p", "q"), distributions, paste0)
)
sandbox <- list2env(mget(harmless, asNamespace("stats"), inherits = TRUE), parent = emptyenv())
list2env(c(perturbed_functions, head = utils::head, tail = utils::tail), sandbox)
sandbox$print <- function(x, ...) x
sandbox$`::` <- function(package, name) switch(as.character(substitute(name)), model.frame = stats::model.frame)  # for lm

# Whether the script may have written a method for the class of x. It need not be harmless.
has_own_method <- function(x) {
  methods <- lapply(oldClass(x), function(class) grep(paste0(".", class), script_names, fixed = TRUE, value = TRUE))
  any(lengths(lapply(unlist(methods), own_function)) > 0)
}

# A value through which the second run cannot reach the script's workspace or its random stream.
# The script's functions and formulas see only `copy`. Whatever else could lead out becomes NULL.
confined <- function(x, copy) {
  if (is.environment(x) || has_own_method(x)) return(NULL)
  if (is.function(x) || inherits(x, "formula")) {
    if (!identical(environment(x), globalenv())) return(NULL)
    environment(x) <- copy
  } else if (is.list(x)) {
    x <- `attributes<-`(lapply(unclass(x), confined, copy), attributes(x))
  }
  x
}

# An exact 0 counts too, since Python may have noise in its place.
may_be_noise <- function(x) {
  if (is.double(x)) any(abs(unclass(x)) < tiny, na.rm = TRUE) else is.list(x) && any(vapply(unclass(x), may_be_noise, NA))
}

# A value with its error added.
plus_error <- function(value, error) {
  if (!is.list(error)) return(value + error)
  for (i in which(lengths(error) > 0)) value[[i]] <- plus_error(value[[i]], error[[i]])
  value
}

# Run code again in the sandbox, on copies of its variables. `earlier` holds the old values of those
# that it has changed. The result is its value and its variables, or NULL if it cannot run there.
run_perturbed <- function(code, frame, earlier = list()) {
  operations <<- 0
  copy <- new.env(parent = sandbox)
  for (name in names_reached(code)) {
    value <- if (name %in% names(earlier)) earlier[[name]] else tryCatch(get0(name, frame), error = function(e) NULL)
    if (!is.null(error <- uses[[name]]$error) && identical(value, before[[name]])) value <- plus_error(value, error)
    if (!is.null(value <- confined(value, copy))) copy[[name]] <- value
  }
  tryCatch(list(value = suppressWarnings(eval(code, copy)), variables = copy), error = function(e) NULL)
}

# The error of a value, from what the second run gave in its place.
rounding_error <- function(value, perturbed) {
  if (typeof(perturbed) != typeof(value) || length(perturbed) != length(value)) return(NULL)
  if (is.list(value)) {
    errors <- Map(rounding_error, unclass(value), unclass(perturbed))
    return(if (any(lengths(errors) > 0)) errors)
  }
  if (!is.double(value)) return(NULL)
  value <- as.vector(unclass(value))
  error <- abs(as.vector(unclass(perturbed)) - value)
  # A large change is no rounding: the second run took another branch.
  in_doubt <- is.finite(error) & error < 100 * tiny & error > 1e-7 * abs(value) & abs(value) < tiny
  # A power of 2 keeps the golden file the same on every processor.
  if (any(in_doubt)) ifelse(in_doubt, 2^ceiling(log2(pmin(error, tiny))), 0)
}
