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
solvers <- c("optim", "optimize", "optimise", "uniroot", "laplace")

# The size below which a number of this statement is looked into. A solver stops well short of 0.
small <- tiny
set_small <- function() small <<- if (any(solvers %in% origins_of(reached))) 1e-4 else tiny

# How long a second run may be. Exact zeros are common, as at the start of a chain, and are seldom
# noise, so a simulation that has only those gets a short one.
long_run <- 2e5
short_run <- 5e3

number_pattern <- "-?[0-9]+\\.?[0-9]*(e[-+]?[0-9]+)?"
numbers_in <- function(text) as.numeric(unlist(regmatches(text, gregexpr(number_pattern, text, useBytes = TRUE))))
shows_small_number <- function(text) grepl("e-[0-9]|0\\.0000|(^|[ =:(])0($|[^.0-9])", text, useBytes = TRUE)

# The numbers of a value that may be noise. An exact 0 counts too, since Python may have noise in its
# place. So does a total of exactly 1, which a later line may subtract from 1.
suspects_in <- function(x) {
  if (is.list(x)) return(unlist(lapply(unclass(x), suspects_in), use.names = FALSE))
  if (is.character(x)) x <- numbers_in(x[shows_small_number(x)])
  if (!is.double(x)) return(NULL)
  x <- as.vector(unclass(x))
  if (isTRUE(all(x == 1))) x else x[which(abs(x) < small)]
}

may_be_noise <- function(x) length(suspects_in(x)) > 0

# The error of a value, from what the second run gave in its place.
rounding_error <- function(value, perturbed) {
  if (typeof(perturbed) != typeof(value) || length(perturbed) != length(value)) return(NULL)
  if (is.list(value)) {
    errors <- Map(rounding_error, unclass(value), unclass(perturbed))
    return(if (any(lengths(errors) > 0)) errors)
  }
  if (is.character(value)) return(error_of_texts(as.vector(value), as.vector(perturbed)))
  if (!is.double(value)) return(NULL)
  value <- as.vector(unclass(value))
  error <- abs(as.vector(unclass(perturbed)) - value)
  is_lost <- abs(value) < small & error > 1e-7 * abs(value)
  is_one_by_chance <- isTRUE(all(value == 1)) & error > 0
  # A large change is no rounding: the second run took another branch.
  in_doubt <- is.finite(error) & error < 100 * tiny & (is_lost | is_one_by_chance)
  # A power of 2 keeps the golden file the same on every processor.
  if (any(in_doubt)) ifelse(in_doubt, 2^ceiling(log2(pmin(error, tiny))), 0)
}

# A text has one error for all its numbers, so it gets none if that would excuse a true tiny number.
error_of_texts <- function(texts, perturbed) {
  errors <- numeric(length(texts))
  for (i in which(texts != perturbed & shows_small_number(texts))) {
    numbers <- numbers_in(texts[i])
    error <- rounding_error(numbers, numbers_in(perturbed[i]))
    if (!any(error == 0 & numbers != 0 & abs(numbers) < 1e6 * max(error, 0))) errors[i] <- max(error, 0)
  }
  if (any(errors > 0)) errors
}

# A text in pieces, each of which ends after a tiny number or at the end. `perturbed` is cut likewise.
cut_after_tiny <- function(text, perturbed) {
  cuts <- which(abs(numbers_in(text)) < small)
  cuts <- cuts[-length(cuts)]
  lapply(c(text, perturbed), function(one) {
    found <- gregexpr(number_pattern, one)[[1]]
    ends <- (found + attr(found, "match.length") - 1)[cuts]
    substring(one, c(1, ends + 1), c(ends, nchar(one)))
  })
}

# Run the statement again if anything that it has assigned, printed or plotted may be noise, and note
# the errors of what it printed and plotted. The result is the second run's variables.
trace_rounding <- function(assigned, earlier) {
  suspects <- suspects_in(list(mget(assigned, globalenv()), statement_printed(), lapply(statement_plots(), `[[`, "numbers")))
  if (!length(suspects)) return(NULL)
  has_drawn <- !identical(stream_state(), last_state)
  operations <- if (has_drawn && all(suspects %in% 0:1)) short_run else long_run
  again <- run_perturbed(statement, globalenv(), operations, earlier, last_state)
  if (is.null(again)) return(NULL)
  note_printed_errors(again)
  note_plot_errors(again$plotted)
  again$variables
}
