# Run one section of one topic and write its records as JSON:
#
#   Rscript harness.R TOPIC_FILE SECTION OUT_FILE SEED ROUNDS FUNCTION_PATTERN
#
# A topic file defines any of these sections, as functions that call case() or fault():
#
#   reference()   fixed cases, kept in reference_outputs/
#   random()      one random case or more for each function; it is called ROUNDS times
#   benchmark()   cases to time

suppressPackageStartupMessages(library(LearnBayes))
given <- as.list(commandArgs(trailingOnly = TRUE))
names(given) <- c("topic", "section", "out", "seed", "rounds", "pattern")
here <- dirname(sub("--file=", "", grep("--file=", commandArgs(), value = TRUE)))
for (file in c("../../learnbayes/testing/record_r/encode.R", "references.R", "examples.R")) source(file.path(here, file))
globalCallingHandlers(warning = function(w) invokeRestart("muffleWarning"))
pdf(NULL)

records <- list(cases = list(), faults = list())

# The name and evaluated arguments of f(...), or of do.call("f", list(...)).
parse_call <- function(call, frame) {
  args <- lapply(as.list(call)[-1], eval, frame)
  if (identical(call[[1]], quote(do.call))) list(name = args[[1]], args = args[[2]])
  else list(name = deparse(call[[1]]), args = args)
}

function_of <- function(call) get(call$name, topic, mode = "function")
run <- function(call) do.call(function_of(call), call$args)

describe <- function(call) {
  named <- if (is.null(names(call$args))) logical(length(call$args)) else names(call$args) != ""
  list(
    fn = json_text(call$name),
    args = json_array(unlist(lapply(call$args[!named], record_json))),
    kwargs = if (any(named)) record_json(call$args[named])
  )
}

# An argument that Python must build by the same call, such as a result with methods.
made <- function(expr) {
  call <- parse_call(substitute(expr), parent.frame())
  structure(run(call), made_by = json_object(list("$call" = json_object(describe(call)))))
}

# Seeded calls leave alone the stream that makes up the inputs.
under_seed <- function(seed, expr) {
  inputs_state <- .Random.seed
  on.exit(assign(".Random.seed", inputs_state, globalenv()))
  if (!is.null(seed)) set.seed(seed)
  expr
}

# The best of five batches, each of at least 20 ms.
seconds_per_call <- function(call) {
  batch <- eval(bquote(function(times) for (i in seq_len(times)) .(as.call(c(as.name(call$name), call$args)))), topic)
  batch <- compiler::cmpfun(batch)
  clock <- function(times) {
    start <- Sys.time()
    batch(times)
    as.numeric(Sys.time() - start, units = "secs")
  }
  times <- 1
  while ((first <- clock(times)) < 0.02) times <- times * 4
  min(first, replicate(if (first > 1) 1 else 4, clock(times))) / times
}

# Record a call and R's result. With a seed, the next uniform is recorded too, to prove where the
# stream stands. `printed` keeps R's printed text. A tolerance other than relative 1e-9 needs `why`.
case <- function(expr, seed = NULL, label = NULL, rtol = NULL, atol = NULL, why = NULL, printed = FALSE) {
  stopifnot(is.null(c(rtol, atol)) || !is.null(why))
  call <- parse_call(substitute(expr), parent.frame())
  if (!grepl(given$pattern, call$name)) return(invisible())
  optional <- Filter(length, list(label = label, seed = seed, rtol = rtol, atol = atol, why = why))
  record <- c(describe(call), lapply(optional, to_json))
  under_seed(seed, {
    value <- if (given$section == "random") try(run(call), silent = TRUE) else run(call)
    if (inherits(value, "try-error")) record$error <- json_text(conditionMessage(attr(value, "condition")))
    else record$expect <- record_json(value, longest = 600)
    if (!is.null(seed)) record$next_uniform <- to_json(runif(1))
    if (printed) record$printed <- json_array(json_text(capture.output(print(value))))
    if (given$section == "benchmark") record$seconds <- to_json(seconds_per_call(call))
  })
  records$cases[[length(records$cases) + 1]] <<- json_object(record)
  invisible(value)
}

# Record a call that R gets wrong: its result, its error, or that it hangs.
fault <- function(label, expr, seed = NULL) {
  call <- parse_call(substitute(expr), parent.frame())
  record <- c(list(label = json_text(label)), describe(call), list(seed = if (!is.null(seed)) to_json(seed)))
  setTimeLimit(cpu = 3)
  value <- under_seed(seed, try(run(call), silent = TRUE))
  setTimeLimit()
  if (inherits(value, "try-error")) record$error <- json_text(conditionMessage(attr(value, "condition")))
  else record$expect <- record_json(value, longest = 600)
  records$faults[[length(records$faults) + 1]] <<- json_object(record)
}

# A benchmark's label, such as "large: 100,000 points".
sized <- function(n, small, unit) {
  paste0(if (n <= small) "small: " else "large: ", format(n, big.mark = ",", scientific = FALSE), " ", unit)
}

topic <- new.env()
sys.source(given$topic, topic)
set.seed(as.integer(given$seed))
section <- get0(given$section, topic, inherits = FALSE)
if (!is.null(section)) for (round_number in seq_len(as.integer(given$rounds))) section()

writeLines(json_object(list(
  r_version = json_text(as.character(getRversion())),
  learnbayes_version = json_text(as.character(packageVersion("LearnBayes"))),
  case_count = length(records$cases),
  cases = json_array(unlist(records$cases)),
  faults = json_array(unlist(records$faults))
)), given$out)
