# Tell a tiny result from what cancellation leaves of 0.
#
# sum(x - mean(x)) may be 4e-16 in R and 0 in Python, and both are right. A density of 4e-16 must
# agree digit for digit. To tell them apart, the code is run again with each sum and difference
# pushed off by a little more than rounding could push it. Noise moves, and a density does not.

tiny <- 1e-8
push <- 1e-14
pushes <- 0

pushed_arithmetic <- local({
  is_fraction <- function(x) is.double(x) && any(x != round(x), na.rm = TRUE)
  # `bound` is the size of the terms that went into the result.
  pushed <- function(f, bound = f) function(...) {
    terms <- list(...)
    if (!any(vapply(terms, is_fraction, NA))) return(f(...))
    # Pushes of one size could cancel each other, as in sum(x / sum(x)).
    pushes <<- pushes + 1
    f(...) + push * (1 + (0.618 * pushes) %% 1) * do.call(bound, lapply(terms, function(x) if (is.double(x)) abs(x) else x))
  }
  sums <- c("+", "sum", "mean", "cumsum", "colSums", "rowSums", "colMeans", "rowMeans", "%*%", "crossprod")
  c(
    lapply(mget(sums, baseenv()), pushed),
    "-" = pushed(`-`, `+`),
    diff = pushed(diff, function(x, ...) max(x)),
    det = pushed(det, function(x) prod(rowSums(x))),
    weighted.mean = pushed(stats::weighted.mean),
    cov = pushed(stats::cov, function(...) max(...)^2),
    cor = pushed(stats::cor, function(...) 1),
    sd = pushed(stats::sd, max)
  )
})

# The second run sees these functions only. They draw nothing, write nothing and change nothing.
harmless <- c(
  "{", "(", "<-", "=", "if", "for", "function", "return", "[", "[[", "$", "[<-", "[[<-", "$<-", ":",
  "*", "/", "^", "%%", "%/%", "<", ">", "<=", ">=", "==", "!=", "!", "&", "|", "&&", "||", "pi", "T", "F",
  "abs", "sqrt", "exp", "log", "log1p", "expm1", "sin", "cos", "gamma", "lgamma", "beta", "lbeta", "choose",
  "max", "min", "range", "prod", "c", "list", "cbind", "rbind", "matrix", "t", "diag", "solve", "chol",
  "rep", "seq", "seq_along", "seq_len", "numeric", "length", "nrow", "ncol", "dim", "as.numeric",
  "as.vector", "as.matrix", "unname", "drop", "sapply", "apply", "outer", "scale", "sweep", "ifelse",
  "var", "median", "quantile", "coef", "fitted", "resid", "residuals", "predict", "lm", "~",
  outer(c("d", "p", "q"), c("beta", "binom", "chisq", "exp", "gamma", "norm", "pois", "t", "unif"), paste0)
)
sandbox <- list2env(mget(harmless, asNamespace("stats"), inherits = TRUE), parent = emptyenv())
list2env(pushed_arithmetic, sandbox)
sandbox$print <- function(x, ...) x
sandbox$`::` <- function(package, name) switch(as.character(substitute(name)), model.frame = stats::model.frame)  # for lm

may_be_noise <- function(x) {
  if (!is.double(x) || is.object(x) || !length(x)) return(FALSE)
  small <- abs(x) < tiny
  any(small & x != 0, na.rm = TRUE) || (length(x) <= 100 && isTRUE(all(small)))
}

# Run code again with pushed arithmetic. `earlier` holds the old values of what it has changed.
# The result is its value and its variables, or NULL if it needs a function that is not harmless.
run_pushed <- function(code, frame, earlier = list()) {
  pushes <<- 0
  copy <- new.env(parent = sandbox)
  for (name in names_reached(code)) {
    value <- if (name %in% names(earlier)) earlier[[name]] else tryCatch(get0(name, frame), error = function(e) NULL)
    if (is.function(value)) {
      if (!identical(environment(value), globalenv())) next
      environment(value) <- copy
    }
    if (!is.null(error <- uses[[name]]$error) && identical(value, before[[name]])) value <- value + error
    if (!is.null(value)) copy[[name]] <- value
  }
  tryCatch(list(value = suppressWarnings(eval(code, copy)), variables = copy), error = function(e) NULL)
}

# How far each tiny number may be off by rounding, or NULL if none of them is in doubt.
rounding_error <- function(value, pushed) {
  if (!is.double(pushed) || length(pushed) != length(value)) return(NULL)
  error <- abs(as.vector(pushed) - as.vector(value))
  # A large change is no rounding: the second run took another branch.
  in_doubt <- is.finite(error) & error < 100 * tiny & error > 1e-7 * abs(value) & abs(value) < tiny
  # A power of 2 keeps the golden file the same on every processor.
  if (any(in_doubt)) ifelse(as.vector(in_doubt), 2^ceiling(log2(pmin(error, tiny))), 0)
}
