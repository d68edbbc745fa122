# Parse a script, run it under the watchers of watchers.R, and write its tree and what they saw.
#
# The folder LEARNBAYES_FOLDER holds the script in chunks, 1.R, 2.R and so on, and chunks.txt, which
# gives the plan of each, as in observing.py. This code sees base R only, so the script may clear
# the workspace or redefine anything.

main <- function() {
  rm("main", envir = globalenv())
  if (!l10n_info()[["UTF-8"]]) suppressWarnings(Sys.setlocale("LC_CTYPE", "C.UTF-8"))
  folder <- Sys.getenv("LEARNBAYES_FOLDER")
  max_depth <- as.integer(Sys.getenv("LEARNBAYES_MAX_DEPTH"))
  for (file in c("common.R", "encode.R")) sys.source(file.path(Sys.getenv("LEARNBAYES_RECORDER"), file), environment())
  sys.source(Sys.getenv("LEARNBAYES_WATCHERS"), environment())

  # These read their arguments as code, so no watcher may go inside.
  QUOTING <- c(
    "~", "quote", "bquote", "substitute", "expression", "library", "require", "data", "rm", "remove", "detach",
    "missing", "match.arg", "help", "?", "::", ":::", "save", "binomial", "poisson", "gaussian", "Gamma", "@"
  )
  # A bare name given to these must stay bare, and is looked at before the call. Some take a label
  # from it.
  NAMING <- c("cbind", "rbind", "data.frame", "table", "attach", "curve")
  # Others look past a variable to the function of the same name.
  NAMING <- c(NAMING, "apply", "sapply", "lapply", "vapply", "tapply", "mapply", "outer", "sweep", "aggregate")
  CONTROL <- c("{", "if", "for", "while", "repeat", "break", "next", "return", "<-", "=", "<<-")
  # Code that calls only these may be evaluated a second time.
  HARMLESS <- c("$", "[", "[[", "(", "+", "-", "*", ":", "c", "length", "names", "dimnames", "colnames", "rownames")
  exports <- function(package) tryCatch(getNamespaceExports(package), error = function(error) NULL)
  # Besides R's own functions, those whose arguments may be watched. Another package's might quote them.
  known <- list2env(sapply(c(exports("LearnBayes"), exports("coda"), "mvrnorm", "ginv", "kable"), function(name) TRUE, simplify = FALSE))
  nodes <- 0L
  mentioned <- new.env()  # every name in the script

  is_empty <- function(parts, i) is.name(parts[[i]]) && !nzchar(as.character(parts[[i]]))
  is_harmless <- function(code) all(setdiff(all.names(code), all.vars(code)) %in% HARMLESS)
  lines_of <- function(places) json_array(vapply(places, function(at) sprintf("[%d,%d]", at[1], at[3]), ""))

  # A node as JSON, and as code with watchers. `role` is "value", "last" (its visibility matters),
  # "target" (of an assignment) or "quoted" (not to be touched).
  visit <- function(code, role, depth) {
    if (depth > max_depth) stop(sprintf("the code is nested more than %d deep", max_depth), call. = FALSE)
    id <- nodes <<- nodes + 1L
    watch <- function(code, watcher = ".note") switch(role, value = call(watcher, id, code), last = call(".note_last", id, code), code)
    node <- function(code, ...) list(id = id, code = code, json = paste0("{", paste(sprintf('"id":%d', id), ..., sep = ","), "}"))
    if (is.name(code)) {
      name <- as.character(code)
      mentioned[[name]] <- TRUE
      return(node(if (startsWith(name, "..")) code else watch(code), paste0('"name":', json_text(name))))
    }
    if (!is.call(code)) {
      value <- if (is.null(code) || is.complex(code)) "null" else json_atoms(code)
      return(node(code, sprintf('"type":"%s","value":%s', typeof(code), value)))
    }
    name <- called(code)
    is_foreign <- nzchar(name) && !exists(name, known, inherits = FALSE) && !exists(name, globalenv())
    inner <- if (role == "quoted" || name %in% QUOTING || is_foreign) "quoted" else "value"
    parts <- if (name == "function") c(as.list(code[[2]]), list(code[[3]])) else as.list(code)[-1]
    roles <- if (inner == "quoted") rep(inner, length(parts)) else roles_in(name, length(parts), role)
    keywords <- if (is.null(names(parts))) character(length(parts)) else names(parts)
    seen <- lapply(seq_along(parts), function(i) if (!is_empty(parts, i)) visit(parts[[i]], roles[i], depth + 1L))
    head <- if (!nzchar(name)) visit(code[[1]], inner, depth + 1L)
    arguments <- vapply(seen, function(part) if (is.null(part)) "null" else part$json, "")
    places <- if (name == "{") c(attr(code, "srcref")[-1], list(attr(code, "wholeSrcref")))
    json <- c(
      paste0('"call":', if (is.null(head)) json_text(name) else head$json),
      if (any(nzchar(keywords))) paste0('"keywords":', json_array(json_text(keywords))),
      paste0('"args":', json_array(arguments)),
      if (length(places)) paste0('"lines":', lines_of(places))
    )
    if (inner != "quoted") code <- rebuilt(code, id, name, parts, keywords, seen, head)
    if (!name %in% CONTROL && role != "target") code <- watch(code, if (name == ":") ".note_range" else ".note")
    node(code, paste(json, collapse = ","))
  }

  # The role of each of the `count` arguments of a call that itself has `role`.
  roles_in <- function(name, count, role) {
    roles <- rep("value", count)
    passed_on <- if (role == "last") "last" else "value"
    if (name %in% c("function", "return")) roles[count] <- "last"
    if (name == "{") roles[count] <- passed_on
    if (name %in% c("if", "switch", "with", "suppressWarnings", "suppressMessages")) roles[-1] <- passed_on
    if (name %in% c("tryCatch", "try", "local")) roles[1] <- passed_on
    if (name == "for") roles[1] <- "quoted"
    if (name == "$") roles[2] <- "quoted"
    if (name %in% c("<-", "=", "<<-")) roles[1] <- "target"
    roles
  }

  # A call with watchers in its arguments.
  rebuilt <- function(code, id, name, parts, keywords, seen, head) {
    watched <- parts
    for (i in which(lengths(seen) > 0)) {
      is_repeated <- name %in% c("{", "if", "while") || (name %in% c("for", "function", "repeat") && i == length(parts))
      is_simple <- is.call(parts[[i]]) && !any(c("{", "if", "for", "while", "repeat", "function") %in% all.names(parts[[i]]))
      own <- seen[[i]]$code
      watched[i] <- list(if (is_repeated && is_simple) call("if", call(".is_watched", seen[[i]]$id), own, parts[[i]]) else own)
    }
    if (name == "function") {
      return(call("function", as.pairlist(watched[-length(watched)]), watched[[length(watched)]]))
    }
    if (name %in% c("<-", "=", "<<-") && is.call(parts[[1]])) {
      target <- watched[[1]]
      whole <- target[[2]]
      watched[[1]][[2]] <- parts[[1]][[2]]
      assignment <- as.call(c(code[[1]], watched))
      if (!is_harmless(parts[[1]][[2]])) return(assignment)
      return(call(".note_change", id, call(".size", whole), assignment, call(".size", parts[[1]][[2]])))
    }
    if (name == "eigen" && length(watched)) watched[[1]] <- call(".note_symmetry", id, watched[[1]])
    first <- list()
    for (i in if (name %in% NAMING) which(lengths(seen) > 0 & keywords %in% c("", "expr", "FUN"))) {
      if (is.name(parts[[i]]) && !identical(parts[[i]], quote(...))) {
        first <- c(first, call(".peek", seen[[i]]$id, parts[[i]]), if (name == "attach") call(".hidden", id, parts[[i]]))
        watched[i] <- parts[i]
      } else if (is.call(parts[[i]]) && name == "data.frame") {
        watched[[i]] <- call(".column", watched[[i]], deparse(parts[[i]])[1])
      }
    }
    code <- as.call(c(if (is.null(head)) code[[1]] else head$code, watched))
    if (length(first)) as.call(c(quote(`{`), first, code)) else code
  }

  # data.frame names a column after its code, which must not show the watchers.
  .column <- function(x, label) if (is.atomic(x) && is.null(dim(x)) && length(x)) structure(list(x), names = label) else x

  # A chunk of the script, with the files that it takes in by source("name").
  read_chunk <- function(path, depth = 0L) {
    text <- readLines(path, warn = FALSE)
    text <- iconv(text, if (all(validUTF8(text))) "UTF-8" else "latin1", "UTF-8")
    code <- parse(text = text, srcfile = srcfilecopy("", text), keep.source = TRUE, encoding = "UTF-8")
    tokens <- utils::getParseData(code)
    for (own in unique(tokens$text[tokens$token %in% c("SYMBOL", "SYMBOL_FORMALS")])) known[[gsub("`", "", own)]] <- TRUE
    comments <- tokens[tokens$token == "COMMENT", ]
    statements <- lapply(code, function(statement) {
      seen <- visit(statement, "last", depth)
      file <- if (is.call(statement) && called(statement) == "source" && length(statement) > 1) statement[[2]]
      if (is.character(file) && file.exists(file)) seen$chunk <- read_chunk(file, depth + 10L)
      seen
    })
    sourced <- vapply(statements, function(seen) if (is.null(seen$chunk)) "null" else seen$chunk$json, "")
    list(statements = statements, json = json_object(list(
      text = json_array(json_text(text)),
      statements = json_array(lapply(statements, `[[`, "json")),
      sourced = json_array(sourced),
      lines = lines_of(attr(code, "srcref")),
      comments = json_array(sprintf("[%d,%s]", comments$line1, json_text(comments$text)))
    )))
  }

  # An error ends its own statement only, so that a missing package does not hide the rest.
  errors <- shown <- list()
  run <- function(chunk) {
    for (statement in chunk$statements) {
      key <- as.character(statement$id)
      # R names a file that it cannot open only in a warning, just before the error.
      about_file <- NULL
      muffle <- function(warning) {
        call <- conditionCall(warning)
        about_file <<- if (is.call(call) && called(call) %in% c("file", "gzfile", "readChar")) conditionMessage(warning)
        tryInvokeRestart("muffleWarning")
      }
      if (!is.null(statement$chunk)) run(statement$chunk) else tryCatch(
        {
          value <- withCallingHandlers(do.call(withVisible, list(statement$code), envir = globalenv()), warning = muffle)$value
          if (isTRUE(chunk$inline)) shown[[key]] <<- json_text(paste(format(value, trim = TRUE), collapse = ", "))
        },
        error = function(error) errors[[key]] <<- json_text(paste(c(conditionMessage(error), about_file), collapse = "\n"))
      )
    }
  }

  kind_json <- function(kind) {
    fields <- vapply(kind[lengths(kind) > 0 & !vapply(kind, isFALSE, NA)], function(field) {
      if (is.list(field)) kind_json(field) else paste(json_atoms(field), collapse = ",")
    }, "")
    paste0("{", paste0('"', names(fields), '":[', fields, "]", collapse = ","), "}")
  }

  # R's own data sets, where they are plain tables, vectors or arrays.
  data_places <- function() {
    lapply(intersect(c("datasets", "MASS"), loadedNamespaces()), function(package) getNamespaceInfo(package, "lazydata"))
  }
  data_set <- function(name) {
    x <- get(name, envir = Find(function(place) exists(name, place, inherits = FALSE), data_places()))
    if (inherits(x, "ts") && is.null(dim(x))) x <- as.vector(x)
    column <- function(x) json_object(list(
      values = json_array(json_atoms(if (is.factor(x)) as.character(x) else as.vector(x))), levels = json_texts(levels(x))
    ))
    if (is.data.frame(x) && all(vapply(x, function(column) is.atomic(column) && is.null(dim(column)), NA))) {
      json_object(list(columns = json_object(lapply(x, column)), names = if (!identical(rownames(x), as.character(seq_len(nrow(x))))) json_texts(rownames(x))))
    } else if (is.atomic(x) && !inherits(x, c("ts", "dist", "Date", "POSIXt"))) {
      json_object(list(
        vector = column(x), names = if (is.null(dim(x))) json_texts(names(x)), dim = if (!is.null(dim(x))) json_array(dim(x)),
        dimnames = if (!is.null(dimnames(x))) json_array(lapply(dimnames(x), function(axis) c(json_texts(axis), "null")[1]))
      ))
    }
  }

  # This runs when R exits, so also if the script calls quit().
  finish <- function(...) {
    by_node <- function(items, write) {
      ids <- which(lengths(items) > 0)
      paste0("{", paste0(sprintf('"%d":%s', ids, vapply(items[ids], write, "")), collapse = ","), "}")
    }
    writeLines(useBytes = TRUE, con = file.path(folder, "out.json"), json_object(list(
      chunks = json_array(lapply(chunks, `[[`, "json")),
      kinds = by_node(kinds, function(seen) json_array(lapply(seen, kind_json))),
      events = by_node(events, json_texts),
      errors = json_object(errors),
      shown = json_object(shown),
      data_sets = json_object(sapply(intersect(ls(mentioned), unlist(lapply(data_places(), ls))), data_set, simplify = FALSE))
    )))
  }

  plan <- readLines(file.path(folder, "chunks.txt"))
  chunks <- lapply(seq_along(plan), function(i) tryCatch(
    c(read_chunk(file.path(folder, paste0(i, ".R"))), inline = plan[i] == "inline"),
    error = function(error) list(json = json_object(list(error = json_text(conditionMessage(error)))))
  ))
  make_room(nodes)
  reg.finalizer(environment(), finish, onexit = TRUE)

  # Plots go nowhere, and nothing is installed.
  options(device = null_device)
  stand_ins <- device_stand_ins
  stand_ins$install.packages <- stand_ins$View <- function(...) invisible()
  # A document may use knitr's tables, though knitr is not installed.
  stand_ins$kable <- function(x, ...) x
  stand_ins$`::` <- function(package, name) {
    name <- as.character(substitute(name))
    if (name == "kable") stand_ins$kable else getExportedValue(as.character(substitute(package)), name)
  }
  attach(stand_ins, name = "learnbayes", warn.conflicts = FALSE)
  list2env(mget(c(WATCHERS, ".column")), as.environment("Autoloads"))

  set.seed(1)
  to_run <- chunks[plan != "skip"]
  if (!any(vapply(to_run, function(chunk) is.null(chunk$statements), NA))) for (chunk in to_run) run(chunk)
  quit("no")
}

environment(main) <- baseenv()
main()
