# What can be told from the script's code without running it.

assignments <- c("<-", "=", "<<-")
repeaters <- c("apply", "sapply", "lapply", "vapply", "mapply", "Map", "replicate")
clock_functions <- c("Sys.time", "proc.time", "system.time", "date", "Sys.Date")
pasters <- c("paste", "paste0", "sprintf", "noquote", "format", "strrep", "toupper")
printers <- c("cat", "print", "message", "writeLines", "write")

# A call's arguments, without the blank in x[, 1].
arguments_of <- function(call) {
  given <- as.list(call)[-1]
  given[!vapply(given, identical, NA, quote(expr = ))]
}

# Each call of the functions `of` inside code. Function definitions are entered only if asked.
calls_in <- function(code, of, in_functions = FALSE) {
  if (!is.call(code) || !any(of %in% all.names(code))) return(list())
  if (called(code) == "function" && !in_functions) return(list())
  inner <- lapply(Filter(is.call, as.list(code)), calls_in, of, in_functions)
  c(if (called(code) %in% of) list(code), unlist(inner, recursive = FALSE, use.names = FALSE))
}

# The names that `pick` finds in those calls.
names_in <- function(code, of, pick, ...) as.character(unlist(lapply(calls_in(code, of, ...), pick)))

# The variable that an assignment changes: x, in x[i] <- 1 or names(x) <- y.
assigned_by <- function(call) if (is.character(call[[2]])) call[[2]] else c(all.vars(call[[2]]), "")[1]

# The function of this name that the script has defined, or NULL.
own_function <- function(name) {
  found <- if (nzchar(name)) globalenv()[[name]]
  if (is.function(found) && !is.primitive(found) && !isNamespace(environment(found))) found
}

# The names in code, and in the script's functions that it leads to.
names_reached <- function(code) {
  found <- fresh <- unique(all.names(code))
  while (length(fresh)) {
    inner <- lapply(Filter(Negate(is.null), lapply(fresh, own_function)), function(f) all.names(body(f)))
    fresh <- setdiff(unlist(inner), found)
    found <- c(found, fresh)
  }
  found[nzchar(found)]
}

# The expression that gives code its value: the last of a block, of a function, and so on.
final_expression <- function(code, depth = 0) {
  name <- called(code)
  inner <- if (!is.null(own <- own_function(name))) {
    if (length(calls_in(body(own), "return")) <= 1) body(own)
  } else if (!nzchar(name) || length(code) < 2) {
    NULL
  } else if (name %in% c("{", "(", "invisible", "return", "with", assignments)) {
    # An early return may give the value instead.
    if (name != "{" || !length(unlist(lapply(code[-length(code)], calls_in, "return")))) code[[length(code)]]
  } else if (name %in% c("try", "suppressWarnings", "suppressMessages")) {
    code[[2]]
  } else if (name %in% repeaters && length(code) > 2) {
    applied <- code[[min(length(code), switch(name, apply = 4, mapply = , Map = 2, 3))]]
    if (called(applied) == "function") applied[[3]] else if (is.name(applied) && name != "replicate") as.call(list(applied)) else applied
  }
  if (is.null(inner) || depth > 20) code else final_expression(inner, depth + 1)
}

# Why the value of code is no result and needs no partner in Python, or NULL if it is one.
reason_to_skip <- function(code) {
  last <- final_expression(code)
  name <- if (is.null(own_function(called(last)))) called(last) else ""
  about_r <- c(
    "class", "typeof", "mode", "ls", "search", "getwd", "sessionInfo", "packageVersion", "help", "?",
    "args", "library", "require", "data", "options", "gc", "txtProgressBar", "list.files", "file.remove"
  )
  if (name %in% plotting_functions) {
    # With plot = FALSE, hist and its kin only compute.
    flags <- as.character(as.list(last)[intersect(c("plot", "plot.it"), names(last))])
    if (all(flags %in% c("TRUE", "T"))) "plot"
  } else if (name == "readline") {
    "prompt"
  } else if (name %in% about_r) {
    "session"
  } else if (is_note_of_optim(last)) {
    "solver"
  } else if (reads_clock && gives_time(last)) {
    "clock"
  }
}

# Whether code is fit$message or fit$counts, for a result of optim.
is_note_of_optim <- function(code) {
  if (called(code) != "$" || !is.name(code[[2]])) return(FALSE)
  fit <- globalenv()[[as.character(code[[2]])]]
  is_fit <- is.list(fit) && identical(names(fit)[1:3], c("par", "value", "counts"))
  is_fit && as.character(code[[3]]) %in% c("message", "counts")
}

clock_names <- character()  # the variables that hold nothing but clock times

# Whether code gives a clock time, or something made from one. A collection that also holds other
# results is not a time.
gives_time <- function(code) {
  if (is.name(code)) return(as.character(code) %in% clock_names)
  name <- called(code)
  converts <- c("-", "+", "*", "/", "(", "[", "[[", "$", "round", "signif", "format", "as.numeric", "as.double", "difftime")
  collects <- c(pasters, "c", "unname", "print", "sum", "mean")
  if (!name %in% c(converts, collects)) return(name %in% clock_functions)
  are_times <- vapply(Filter(is.language, arguments_of(code)), gives_time, NA)
  any(are_times) && (name %in% converts || all(are_times))
}

find_clock_names <- function(code) {
  stores <- unlist(lapply(code, calls_in, assignments, in_functions = TRUE), recursive = FALSE)
  # Making room for times, as in seconds <- numeric(3), does not count.
  stores <- Filter(function(call) !called(call[[3]]) %in% c("numeric", "vector"), stores)
  targets <- vapply(stores, assigned_by, "")
  repeat {
    are_times <- vapply(stores, function(call) gives_time(call[[3]]), NA)
    found <- setdiff(targets[are_times], c(targets[!are_times], clock_names))
    if (!length(found)) break
    clock_names <<- c(clock_names, found)
  }
}

# Whether code gives positions, as which.max(x), order(x)[1:3] and apply(x, 1, which.min) do.
# Arithmetic on them does not: which.max(p) - 1 is a count, and is the same in both languages.
gives_positions <- function(code) {
  finders <- c("which", "which.max", "which.min", "order", "match", "max.col")
  keepers <- c("[", "[[", "(", "as.integer", "as.numeric", "unname", "head", "tail", "min", "max", "rev", "sort")
  if (is.name(code)) return(isTRUE(uses[[as.character(code)]]$position))
  if (!is.call(code) || length(code) < 2) return(FALSE)
  applies_finder <- called(code) %in% c("apply", "sapply") && any(as.character(Filter(is.name, arguments_of(code))) %in% finders)
  called(code) %in% finders || applies_finder || (called(code) %in% keepers && gives_positions(code[[2]]))
}

# The variables that code uses as subscripts: i in x[i], x[-i] and x[-c(i, j)].
subscripts_in <- function(code) {
  bare <- function(part) {
    if (is.name(part)) return(as.character(part))
    leaves_out <- called(part) == "-" && length(part) == 2
    if (leaves_out || called(part) %in% c("c", "(")) unlist(lapply(arguments_of(part), bare))
  }
  pick <- function(call) lapply(arguments_of(call)[-1], bare)
  parameters <- names_in(code, "function", function(call) names(call[[2]]), in_functions = TRUE)
  assigned <- names_in(code, c("for", assignments), assigned_by, in_functions = TRUE)
  in_functions <- setdiff(names_in(code, c("[", "[["), pick, in_functions = TRUE), c(parameters, assigned))
  union(names_in(code, c("[", "[["), pick), in_functions)
}

# The strings in code, by the part that they play when they are printed:
#   wording   is written in the printing call, as in cat("mean:", m). Python may use other words.
#   branches  is such wording in a short branch of an `if`, where it may be the script's verdict.
#   choices   is any other string, as in c("low", "high")[k]. It is a value like any other.
phrases_in <- function(code) {
  own <- unlist(lapply(code, names_in, assignments, function(call) if (called(call[[3]]) == "function") assigned_by(call)))
  # A string that is `part` itself gets `role`. One in a printing call inside `part` gets `role_if_printed`.
  walk <- function(part, role, role_if_printed) {
    if (is.character(part)) return(structure(part, names = role))
    if (!is.call(part)) return(NULL)
    name <- called(part)
    given <- unname(arguments_of(part))
    if (name %in% c("if", "ifelse", "switch")) {
      is_short <- function(branch) called(branch) != "{" || length(branch) <= 4
      return(unlist(lapply(given, function(branch) walk(branch, "choices", if (is_short(branch)) "branches" else role_if_printed))))
    }
    if (name == "function") given <- c(Filter(is.character, unname(as.list(part[[2]]))), part[[3]])
    prints <- name %in% c(printers, pasters, own) || (name %in% c("c", "rep", "list") && role != "choices") ||
      (name == "do.call" && any(printers %in% all.names(part[1:2])))
    unlist(lapply(given, walk, if (prints) role_if_printed else "choices", role_if_printed))
  }
  by_statement <- lapply(code, walk, "wording", "wording")
  found <- unlist(by_statement)
  statements <- rep(seq_along(code), lengths(by_statement))
  # For each string of a role, by name, the number of the first statement that has it.
  with_role <- function(role) {
    chosen <- which(names(found) == role & !is.na(found) & nzchar(found))
    chosen <- chosen[!duplicated(found[chosen])]
    structure(statements[chosen], names = as.character(found[chosen]))
  }
  list(
    wording = setdiff(names(with_role("wording")), names(with_role("choices"))),
    branches = with_role("branches"),
    choices = with_role("choices")
  )
}

phrases_json <- function(code) {
  phrases <- phrases_in(code)
  lines <- vapply(attr(code, "srcref"), `[`, 0, 1)
  with_lines <- function(statements) json_object(lapply(statements, function(i) json_atoms(lines[i])))
  json_object(list(
    wording = json_texts(as.character(phrases$wording)),
    branches = with_lines(phrases$branches),
    choices = with_lines(phrases$choices)
  ))
}

# How code may round what it prints: to so many decimals, or to so many significant digits.
rounding_in <- function(code, frame) {
  digits_of <- function(call, default) {
    given <- arguments_of(call)
    unnamed <- if (is.null(names(given))) given else given[!nzchar(names(given))]
    digits <- c(given[names(given) %in% c("digits", "dig", "d")], unnamed[-1], default)[[1]]
    if (is.name(digits)) digits <- get0(as.character(digits), frame)
    if (is.numeric(digits) && length(digits) == 1) digits
  }
  asked <- function(of, default) unlist(lapply(calls_in(code, of, TRUE), digits_of, default))
  formats <- unlist(lapply(calls_in(code, "sprintf", TRUE), function(call) Filter(is.character, arguments_of(call))))
  fields <- unlist(regmatches(formats, gregexpr("%[-+ 0-9#]*(\\.[0-9]+)?[feEgG]", formats)))
  precision <- as.numeric(ifelse(grepl(".", fields, fixed = TRUE), gsub(".*\\.|[a-zA-Z]", "", fields), 6))
  kind <- tolower(substring(fields, nchar(fields)))
  list(
    decimals = unique(c(asked("round", 0), asked("formatC", 4), precision[kind == "f"])),
    digits = unique(c(asked("signif", 6), asked(c("format", "prettyNum"), 7), asked("formatC", 4), (precision + (kind == "e"))[kind != "f"]))
  )
}
