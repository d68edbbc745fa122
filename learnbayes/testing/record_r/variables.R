# Follow the script's variables: where each was last assigned, and how it is used.

# A value's `origins` are those of these functions that it was computed from. They affect how it is
# compared: it has fewer reliable digits, may differ from R's for a known reason, may have been
# rounded, or is named by row numbers.
notable <- c(
  "laplace", "optim", "optimHess", "optimize", "optimise", "nlm", "uniroot", "integrate", "glm",
  "bayes.model.selection", "bayes.probit", "beta.select", "mvrnorm", "rwmetrop", "bayesresiduals", "mnormt.onesided",
  "round", "signif", "format", "formatC", "sprintf", "lm", "subset", "na.omit"
)
internal <- c(".Random.seed", ".Traceback", ".Last.value")

before <- list2env(as.list.environment(globalenv(), all.names = TRUE))  # the last statement's workspace
from_profile <- names(before)
uses <- new.env()  # for each variable, a list of what is known about it
subscripts <- new.env()  # the variables that hold positions, which Python may count from 0
variables_seen <- 0

# The notable functions behind these names.
origins_of <- function(names) {
  inherited <- lapply(mget(names, uses, ifnotfound = list(NULL)), `[[`, "origins")
  intersect(notable, c(names, unlist(inherited)))
}

# The variables that the statement has changed. To keep a long script quick, the whole workspace is
# searched only if the statement may have changed a variable that it does not name.
changed_variables <- function() {
  now <- globalenv()
  is_in <- function(names, where) vapply(names, exists, NA, where, inherits = FALSE)
  differs <- function(name) is_in(name, now) != is_in(name, before) || !identical(now[[name]], before[[name]])
  changed <- Filter(differs, union(reached, internal))
  expected <- length(before) + sum(is_in(changed, now)) - sum(is_in(changed, before))
  if (length(now) != expected || any(c("assign", "data", "load", "source", "list2env", "eval") %in% reached)) {
    changed <- union(changed, Filter(differs, sort(union(names(now), names(before)), method = "radix")))
  }
  changed
}

# Bring `uses` and `before` up to date after a statement, and return the variables that it assigned.
note_variables <- function() {
  now <- globalenv()
  changed <- changed_variables()
  kept <- Filter(function(name) exists(name, now, inherits = FALSE), changed)
  replaces <- called(statement) %in% assignments && is.name(statement[[2]])
  assigned <- setdiff(union(kept, if (replaces) assigned_by(statement)), internal)
  assigned <- assigned[!startsWith(as.character(assigned), ".__")]  # R's own tables of classes and methods
  earlier <- mget(assigned, before, ifnotfound = list(NULL))

  stores <- calls_in(statement, assignments)
  targets <- vapply(stores, assigned_by, "")
  counters <- names_in(statement, "for", assigned_by)
  stepped <- names_in(statement, "while", function(call) all.names(call[[2]]))
  origins <- origins_of(if (replaces) names_reached(statement[[3]]) else reached)
  perturbed <- trace_rounding(assigned, earlier)

  for (name in assigned) {
    own <- stores[targets %in% name]
    given <- lapply(own, `[[`, 3)
    reasons <- unique(lapply(given, reason_to_skip))
    # Storing a time in one part of a list does not excuse the other parts.
    is_whole <- all(vapply(own, function(call) is.name(call[[2]]), NA)) || is.atomic(now[[name]])
    if (is.null(uses[[name]])) variables_seen <<- variables_seen + 1
    uses[[name]] <- list(
      rank = if (is.null(uses[[name]])) variables_seen else uses[[name]]$rank,
      line = place[1],
      counter = name %in% counters,
      position = any(vapply(given, gives_positions, NA)),
      origins = origins,
      skip = if (length(reasons) == 1 && is_whole) reasons[[1]],
      error = rounding_error(now[[name]], perturbed[[name]])
    )
    # A `while` steps a subscript, unless it starts from 0, which makes it a count.
    if (name %in% stepped && !isTRUE(all.equal(earlier[[name]], 0))) subscripts[[name]] <- TRUE
  }
  for (name in subscripts_in(statement)) subscripts[[name]] <- TRUE

  gone <- setdiff(changed, kept)
  rm(list = gone, envir = before)
  suppressWarnings(rm(list = gone, envir = uses))
  list2env(mget(kept, now), before)
  assigned
}

# JSON for the values that `to_json` does not know, or NULL.
special_json <- function(x) {
  if (!is.object(x)) return(NULL)
  if (inherits(x, c("trellis", "ggplot", "recordedplot"))) return(json_skipped("plot"))
  if (inherits(x, c("try-error", "condition"))) return(json_skipped("error"))
  if (inherits(x, c("connection", "txtProgressBar"))) return(json_skipped("session"))
  if (is.function(x) || inherits(x, "family")) return(json_skipped("function"))
  # In a script that never reads the clock, times are data.
  if (!reads_clock && inherits(x, "POSIXt")) return(to_json(format(x)))
  if (!reads_clock && inherits(x, "difftime")) return(to_json(as.numeric(x)))
  if (is.table(x) && is.character(x) && is.matrix(x)) table_summary_json(x)
}

# R holds the summary of a data frame as text, such as "Mean   :31.8". This takes the numbers out.
table_summary_json <- function(x) {
  column_json <- function(cells) {
    cells <- cells[!is.na(cells)]
    if (any(grepl("^Class *:", cells))) return(NULL)  # of a column of text, R says nothing but that
    texts <- trimws(sub(".*:", "", cells))
    numbers <- suppressWarnings(as.numeric(texts))
    if (anyNA(numbers)) return(to_json(lapply(texts, utils::type.convert, as.is = TRUE)))
    decimals <- nchar(gsub("^[^.]*\\.?|e.*", "", texts)) - ifelse(grepl("e", texts), as.numeric(sub(".*e", "", texts)), 0)
    to_json(numbers, error = ifelse(grepl("^(Min|Max|Me|1st|3rd)", cells), 0.5001 * 10^-decimals, 0))
  }
  columns <- lapply(seq_len(ncol(x)), function(j) column_json(x[, j]))
  names <- trimws(colnames(x))[lengths(columns) > 0]
  json_object(list(type = '"list"', names = json_texts(names), values = json_array(columns)))
}

variables_json <- function() {
  describe <- function(name) {
    use <- uses[[name]]
    json_object(list(
      line = json_atoms(use$line),
      counter = if (isTRUE(use$counter)) "true",
      index = if (isTRUE(use$position) || isTRUE(subscripts[[name]])) "true",
      origins = if (length(use$origins)) json_texts(use$origins),
      value = if (is.null(use$skip)) to_json(globalenv()[[name]], special_json, use$error) else json_skipped(use$skip)
    ))
  }
  ranks <- unlist(eapply(uses, `[[`, "rank", all.names = TRUE))
  # What .Rprofile set belongs to the script only if the script names it.
  borrowed <- intersect(intersect(from_profile, script_names), names(before))
  json_object(sapply(union(if (length(ranks)) names(sort(ranks)), borrowed), describe, simplify = FALSE))
}
