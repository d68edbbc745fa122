# Record what the script prints: values as values, and text as text.
#
# The script gets stand-ins for print, cat and their kin. Whatever else writes to the console is
# read back from the file that holds R's output, so nothing is shown without being recorded.

# For each thing printed, `printed` has the start of its JSON, and `texts` the text that ends it, or
# NA. The texts are encoded all at once at the end, which is many times quicker.
printed <- texts <- character()
console <- file(setting("CONSOLE"), "rb")
# What the statement's first thousand printing calls gave: a `value` or a `text`, with its `site`,
# the number of its `call`, and its position `at` in `printed`.
prints <- list()
print_calls <- 0
open_sinks <- 0  # those of the script; any further one belongs to capture.output

# Of these results R prints only some parts, in this order.
parts_shown <- list(
  glm = c("coefficients", "df.null", "df.residual", "null.deviance", "deviance", "aic"),
  lm = "coefficients",
  summary.glm = c("coefficients", "null.deviance", "df.null", "deviance", "df.residual", "aic"),
  summary.lm = c("coefficients", "sigma", "r.squared", "adj.r.squared", "fstatistic"),
  htest = c("statistic", "parameter", "p.value", "conf.int", "estimate"),
  summary.mcmc = c("statistics", "quantiles"),
  gelman.diag = c("psrf", "mpsrf"),
  geweke.diag = "z",
  acf = "acf",
  density = c("x", "y", "bw"),
  integrate = "value"
)

# What has been written to the console since the last look.
new_output <- function() {
  bytes <- raw()
  seek.connection(console, 0, "current")  # forget that the end of the file was reached
  while (length(more <- readBin(console, raw(), max(100, length(bytes))))) bytes <- c(bytes, more)
  if (!length(bytes)) return("")
  text <- rawToChar(bytes[bytes != 0])
  Encoding(text) <- "UTF-8"
  text
}

is_captured <- function() sink.number() > open_sinks

record <- function(site, fields, text = NA, at = length(printed) + 1) {
  force(at)
  printed[at] <<- sprintf('{"site":%d,%s', site$number, fields)
  texts[at] <<- text
}

printed_json <- function() {
  has_text <- !is.na(texts)
  printed[has_text] <- paste0(printed[has_text], json_text(texts[has_text]))
  json_array(sprintf("%s}", printed[!has_text | grepl("[^[:space:]]", texts, useBytes = TRUE)]))
}

# In a `report`, R chose the words and the digits, as it does for the summary of a fit.
record_text <- function(text, site, report = FALSE) record(site, if (report) '"report":true,"text":' else '"text":', text)

record_skipped <- function(reason, site) record(site, paste0('"value":', json_skipped(reason)))

record_value <- function(x, site) {
  is_plain <- is.atomic(x) && !is.object(x) && length(x)
  form <- if (is_plain) list(typeof(x), attributes(x))
  # A loop prints many values of one type and shape, so the JSON before the numbers is reused.
  if (is_plain && identical(form, site$form)) {
    return(record(site, sprintf("%s%s]}", site$opening, paste(json_atoms(as.vector(x)), collapse = ","))))
  }
  fields <- paste0('"value":', to_json(x, special_json))
  site$form <- form
  if (is_plain) site$opening <- substr(fields, 1, regexpr('"values":[', fields, fixed = TRUE) + 9)
  record(site, fields)
}

note_other_output <- function() {
  if (nzchar(text <- new_output())) record_text(text, site_of(), report = TRUE)
}

# The parts of a value that R prints.
printed_parts <- function(x) {
  known <- intersect(class(x), names(parts_shown))
  if (length(known)) Filter(length, unclass(x)[intersect(parts_shown[[known[1]]], names(x))]) else x
}

# Note the record that was just made, so that a second run can add its error.
note_print <- function(site, ...) {
  print <- list(site = site, at = length(printed), call = print_calls, ...)
  if (print_calls <= 1000) prints[[length(prints) + 1]] <<- print
  print
}

forget_prints <- function() {
  prints <<- list()
  print_calls <<- 0
}

statement_printed <- function() lapply(prints, `[`, c("value", "text"))

# Write a record again with its error, given what a second run showed in its place.
add_error <- function(print, perturbed) {
  if (is.null(print$text)) {
    error <- rounding_error(print$value, printed_parts(perturbed))
    if (length(error)) record(print$site, paste0('"value":', to_json(print$value, special_json, error)), at = print$at)
  } else if (is.character(perturbed) && validUTF8(print$text) && length(rounding_error(numbers_in(print$text), numbers_in(perturbed)))) {
    # A text has one error. So that noise cannot excuse a density beside it, each gets a record.
    pieces <- cut_after_tiny(print$text, perturbed)
    errors <- error_of_texts(pieces[[1]], pieces[[2]])
    if (is.null(errors)) return()
    starts <- sprintf('{"site":%d,"error":%s,"text":', print$site$number, json_atoms(errors))
    printed[print$at] <<- paste0(starts, c(sprintf("%s}", json_text(pieces[[1]][-length(starts)])), ""), collapse = ",")
    texts[print$at] <<- pieces[[1]][length(starts)]
  }
}

# Add the errors that the statement's second run has found. Its value counts as the last print.
note_printed_errors <- function(again) {
  if (!(print_calls - length(again$shown)) %in% 0:1) return()
  shown <- c(again$shown, list(again$value))
  for (print in prints) add_error(print, shown[[print$call]])
}

# What the code of a printed value gives if it alone is run again. This serves where the whole
# statement cannot be. In a loop, only the first hundred values are looked into.
perturbed_alone <- function(value, code, frame, site) {
  if (identical(code, statement) || site$reruns >= 100 || !may_be_noise(value)) return(value)
  site$reruns <- site$reruns + 1
  # Code that assigns has changed what it would start from.
  if (length(calls_in(code, assignments)) || "<<-" %in% names_reached(code)) return(value)
  again <- run_perturbed(code, frame, long_run)
  if (is.null(again)) value else again$value
}

# Where R finds the method that prints x: "script", "package", or "none" for a plain list or vector.
print_method <- function(x) {
  if (!is.object(x)) return("none")
  if (isS4(x)) return("package")
  for (class in class(x)) {
    # The method for the class "bayes" prints nothing, and returns the probabilities instead.
    if (class == "bayes" || !is.null(own_function(paste0("print.", class)))) return("script")
    if (!is.null(utils::getS3method("print", class, optional = TRUE))) return("package")
  }
  "none"
}

# Record a value as print(x, ...) shows it. `code` is the expression that gave it.
show_value <- function(x, code, frame, site, ...) {
  note_other_output()
  print_calls <<- print_calls + 1
  known <- intersect(class(x), names(parts_shown))
  is_plot <- inherits(x, c("trellis", "ggplot"))
  is_report <- inherits(x, "knitr_kable") || (is.object(x) && !is.atomic(x) && !is.data.frame(x) && !is.language(x) &&
    !inherits(x, "mcmc.list") && !length(known) && is.null(special_json(x)) && print_method(x) == "package")
  text <- if (is_report || is_plot || open_sinks) {
    base::print(x, ...)
    new_output()
  }
  if (is_plot) return(record_plot(class(x)[1], NULL, site))
  if (is.null(site$checked)) site$checked <- list(code = code, skip = reason_to_skip(code))
  skip <- if (identical(code, site$checked$code)) site$checked$skip else reason_to_skip(code)
  if (!is.null(skip)) return(record_skipped(skip, site))
  if (is_report) return(record_text(text, site, report = TRUE))
  if (is.null(x)) return()
  record_value(printed_parts(x), site)
  print <- note_print(site, value = printed_parts(x))
  if (!identical(perturbed <- perturbed_alone(x, code, frame, site), x)) add_error(print, perturbed)
}

# Print the value of a top-level statement.
show_result <- function(x) {
  if (print_method(x) == "script") return(do.call(base::print, list(x), quote = TRUE, envir = globalenv()))
  # sapply(x, print) gives back what it has just printed.
  repeats_itself <- called(statement) %in% repeaters && called(final_expression(statement)) == "print"
  if (!repeats_itself) show_value(x, statement, globalenv(), site_of())
}

# The text that cat makes of values, with 7 digits or more whatever the script's options.
text_of <- function(values, sep) {
  if (getOption("digits") < 7 || getOption("OutDec") != ".") {
    old <- options(digits = 7, OutDec = ".")
    on.exit(options(old))
  }
  buffer <- rawConnection(raw(), "w")
  on.exit(close(buffer), add = TRUE)
  do.call(base::cat, c(unname(values), list(file = buffer, sep = sep)), quote = TRUE)
  text <- rawToChar(rawConnectionValue(buffer))
  Encoding(text) <- "UTF-8"
  text
}

# Record the values of a call as text, wherever it sends them. `original` is the call of R's own
# function, which is evaluated here, or FALSE if there is no need for it.
show_text <- function(values, sep, original, call, frame) {
  force(values)
  if (is_captured()) return(invisible(original))
  note_other_output()
  if (!identical(original, FALSE)) new_output()
  site <- site_of(call, frame)
  print_calls <<- print_calls + 1
  perturbed <- values
  if (reads_clock || (site$reruns < 100 && may_be_noise(Filter(is.double, values)))) {
    codes <- as.list(call)[-1]
    codes[intersect(names(codes), c("sep", "file", "fill", "append", "con"))] <- NULL
    for (i in seq_len(if (length(codes) == length(values)) length(codes) else 0)) {
      if (reads_clock && gives_time(codes[[i]])) {
        record_skipped("clock", site)
        values[[i]] <- ""
      }
      perturbed[i] <- list(perturbed_alone(values[[i]], codes[[i]], frame, site))
    }
  }
  record_text(text <- text_of(values, sep), site)
  print <- note_print(site, text = text)
  if (!identical(perturbed, values)) add_error(print, text_of(perturbed, sep))
  invisible()
}

# A stand-in for a function that writes the value `x` as a table.
table_writer <- function(original) function(x, ...) {
  force(x)
  note_other_output()
  original(x, ...)
  new_output()
  if (is_captured()) return(invisible())
  print_calls <<- print_calls + 1
  record_value(x, site <- site_of(sys.call(), parent.frame()))
  note_print(site, value = x)
  invisible()
}

print_stand_in <- function(x, ...) {
  if (print_method(x) == "script" || is_captured()) return(base::print(x, ...))
  show_value(x, substitute(x), parent.frame(), site_of(sys.call(), parent.frame()), ...)
  invisible(x)
}

printing_stand_ins <- list(
  print = print_stand_in,
  cat = function(..., file = "", sep = " ", fill = FALSE, labels = NULL, append = FALSE) {
    # On the plain console there is nobody to read it.
    is_read <- !identical(file, "") || sink.number() > 0
    show_text(list(...), sep, if (is_read) base::cat(..., file = file, sep = sep, fill = fill, labels = labels, append = append) else FALSE,
      sys.call(), parent.frame())
  },
  writeLines = function(text, ...) show_text(list(text), "\n", base::writeLines(text, ...), sys.call()[1:2], parent.frame()),
  message = function(..., domain = NULL, appendLF = TRUE) {
    text <- .makeMessage(...)
    if ("suppressMessages" %in% vapply(sys.calls(), called, "")) return(invisible())
    show_text(lapply(list(...), as.character), "", base::message(text, appendLF = appendLF), sys.call(), parent.frame())
  },
  write = table_writer(base::write),
  write.table = table_writer(utils::write.table),
  write.csv = table_writer(utils::write.csv),
  # What a sink takes also goes to the console, where it is recorded.
  sink = function(file = NULL, append = FALSE, type = "output", split = FALSE) {
    base::sink(file, append, type, split = !is.null(file) && startsWith("output", type))
    open_sinks <<- sink.number()
    invisible()
  },
  closeAllConnections = function() {
    read_so_far <- seek(console)
    base::closeAllConnections()
    open_sinks <<- 0
    console <<- file(setting("CONSOLE"), "rb")
    invisible(seek(console, read_so_far))
  },
  # These describe R's session, or talk to whoever sits at it.
  str = function(object, ...) {
    force(object)
    if (is_captured()) utils::str(object, ...) else record_skipped("session", site_of(sys.call(), parent.frame()))
    invisible()
  },
  View = function(x, ...) invisible(is.null(x)),
  readline = function(prompt = "") "",
  txtProgressBar = function(..., file) utils::txtProgressBar(..., file = base::file(nullfile(), "w"))
)
