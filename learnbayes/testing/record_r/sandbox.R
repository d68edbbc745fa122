# Run code a second time, with the functions of perturbing.R, so that the script sees no trace of it.

second_run <- NULL  # while one lasts, an environment with its `variables` and what it has `shown`

# The functions of these packages compute, draw and plot, all of which can be undone. The exceptions
# use files or settings.
harmless_packages <- c("stats", "graphics", "LearnBayes", "coda", "MASS")
exceptions <- "^(read|write|coda|bugs2|locator|identify)|screen$"

# Base R can do anything, so of its functions the second run sees only these.
harmless <- c(
  "{", "(", "<-", "=", "if", "for", "while", "repeat", "break", "next", "switch", "function", "return", "invisible",
  "[", "[[", "$", "[<-", "[[<-", "$<-", ":", "~", "I", "pi", "T", "F", "missing", "stopifnot", "suppressWarnings",
  "*", "/", "^", "%%", "%/%", "<", ">", "<=", ">=", "==", "!=", "!", "&", "|", "&&", "||", "%in%", "%o%", "%x%",
  "abs", "sign", "sqrt", "exp", "log1p", "expm1", "round", "signif", "floor", "ceiling", "trunc",
  "asin", "acos", "atan", "sinh", "cosh", "tanh", "atanh", "lfactorial",
  "gamma", "digamma", "trigamma", "beta", "lbeta", "choose", "lchoose", "factorial",
  "max", "min", "pmax", "pmin", "range", "prod", "cumprod", "cummax", "cummin", "ifelse", "all", "any",
  "is.na", "is.nan", "is.finite", "is.null", "is.numeric", "isTRUE", "which", "which.max", "which.min", "match",
  "c", "list", "vector", "cbind", "rbind", "matrix", "array", "data.frame", "expand.grid", "factor", "gl", "cut",
  "t", "diag", "diag<-", "upper.tri", "lower.tri", "row", "col", "kronecker", "determinant", "norm", "qr", "aperm",
  "rep", "seq_along", "seq_len", "numeric", "integer", "logical", "character", "append", "replace",
  "length", "nrow", "ncol", "NROW", "NCOL", "nlevels", "rev", "sort", "order", "rank", "unique", "duplicated",
  "table", "tabulate", "prop.table", "proportions", "margin.table", "split", "subset", "transform", "merge",
  "unlist", "unname", "drop", "with", "within", "do.call", "Reduce", "Map", "Filter", "Vectorize", "replicate",
  "sapply", "lapply", "vapply", "mapply", "tapply", "apply", "outer", "sweep", "plot", "expression",
  "paste", "paste0", "sprintf", "format", "formatC", "noquote", "toupper", "strrep",
  paste0("as.", c("numeric", "double", "integer", "logical", "character", "vector", "list", "matrix", "data.frame", "factor", "table")),
  outer(c("names", "colnames", "rownames", "dimnames", "dim", "levels"), c("", "<-"), paste0)
)
sandbox <- list2env(mget(harmless, baseenv()), parent = emptyenv())
list2env(c(perturbed_functions, head = utils::head, tail = utils::tail), sandbox)
list2env(mget(c("binomial", "poisson", "gaussian"), asNamespace("stats")), sandbox)  # glm may get them as text

keep_shown <- function(x) {
  force(x)
  second_run$shown[length(second_run$shown) + 1] <- list(x)
  invisible(x)
}
sandbox$print <- function(x, ...) keep_shown(x)
sandbox$cat <- function(..., file, sep = " ", fill, labels, append) keep_shown(text_of(list(...), sep))
sandbox$message <- function(..., domain, appendLF) keep_shown(text_of(lapply(list(...), as.character), ""))
sandbox$writeLines <- function(text, ...) keep_shown(text_of(list(text), "\n"))
sandbox$write <- sandbox$write.table <- sandbox$write.csv <- sandbox$print
sandbox$par <- sandbox$layout <- function(...) NULL
sandbox$set.seed <- function(...) {
  was_tracing <- tracingState(FALSE)  # stream.R has seen this seed already
  on.exit(tracingState(was_tracing))
  set.seed(...)
}
# R's <<- would make a new variable in the real workspace, so it is first made in the copy.
sandbox$`<<-` <- function(target, value) {
  call <- sys.call()
  call[[1]] <- `<<-`
  copy <- second_run$variables
  if (!exists(assigned_by(call), copy, inherits = FALSE)) copy[[assigned_by(call)]] <- NULL
  frame <- parent.frame()
  eval(call, if (identical(frame, copy)) new.env(parent = copy) else frame)
}
sandbox$`::` <- function(package, name) {
  name <- as.character(substitute(name))
  if (is.null(sandbox[[name]])) confined(getExportedValue(substitute(package), name), name = name) else sandbox[[name]]
}

# Whether the script may have written a method for the class of x. It need not be harmless.
has_own_method <- function(x) {
  methods <- lapply(oldClass(x), function(class) grep(paste0(".", class), script_names, fixed = TRUE, value = TRUE))
  any(lengths(lapply(unlist(methods), own_function)) > 0)
}

# A value through which the second run cannot reach the script's workspace. The script's functions
# and formulas see only `copy`. Whatever else could lead out becomes NULL.
confined <- function(x, copy, name = "") {
  if (is.environment(x) || has_own_method(x)) return(NULL)
  if (is.function(x) || inherits(x, "formula")) {
    home <- environment(x)
    if (identical(home, globalenv())) {
      environment(x) <- copy
    } else if (is.null(home) || !environmentName(topenv(home)) %in% harmless_packages) {
      return(NULL)
    } else if (grepl(exceptions, name) || name %in% names(sandbox)) {
      return(NULL)
    }
  } else if (is.list(x)) {
    x <- `attributes<-`(lapply(unclass(x), confined, copy), attributes(x))
  }
  x
}

# A value with its error added, unevenly, so that the errors of two entries do not cancel.
plus_error <- function(value, error) {
  if (is.character(value)) return(value)
  if (!is.list(error)) return(value + error * (1 - 0.4 * uneven(seq_along(error))))
  for (i in which(lengths(error) > 0)) value[[i]] <- plus_error(value[[i]], error[[i]])
  value
}

# Copies of the variables that code uses, with their errors. `earlier` holds the old values of those
# that it has changed.
sandbox_for <- function(code, frame, earlier) {
  copy <- new.env(parent = sandbox)
  for (name in names_reached(code)) {
    value <- if (name %in% names(earlier)) earlier[[name]] else tryCatch(get0(name, frame), error = function(e) NULL)
    if (!is.null(error <- uses[[name]]$error) && identical(value, before[[name]])) value <- plus_error(value, error)
    if (!is.null(value <- confined(value, copy, name))) copy[[name]] <- value
  }
  copy
}

# Run code again, with the random stream at `start`. The result has its `value` and `variables`, and
# what it has `shown` and `plotted`. It is NULL if the code cannot run in the sandbox, takes more than
# so many `operations`, or leaves the stream elsewhere than the first run did.
run_perturbed <- function(code, frame, operations, earlier = list(), start = stream_state()) {
  copy <- sandbox_for(code, frame, earlier)
  first <- list(state = stream_state(), plots = plots, pages = pages)
  move_stream(start)
  plots <<- list()
  second_run <<- list2env(list(variables = copy, shown = list()))
  operations_left <<- operations
  sink(nullfile())
  on.exit({
    sink()
    second_run <<- NULL
    plots <<- first$plots
    pages <<- first$pages
    move_stream(first$state)
  })
  result <- tryCatch(list(value = suppressMessages(suppressWarnings(eval(code, copy)))), error = function(e) NULL)
  if (is.null(result) || !identical(stream_state(), first$state)) return(NULL)
  c(result, list(variables = copy, shown = second_run$shown, plotted = plots))
}
