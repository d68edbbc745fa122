# Run a script one top-level statement at a time, and write what it leaves as JSON.
#
# The paths come in environment variables, where no shell reads them. This code sees base R only,
# so the script may clear the workspace or redefine anything.

main <- function() {
  rm("main", envir = globalenv())
  if (!l10n_info()[["UTF-8"]]) suppressWarnings(Sys.setlocale("LC_CTYPE", "C.UTF-8"))
  script <- Sys.getenv("LEARNBAYES_SCRIPT")
  out <- Sys.getenv("LEARNBAYES_OUT")
  sys.source(Sys.getenv("LEARNBAYES_ENCODER"), environment())

  # These stop at a tolerance or take differences, so what is built on them has fewer sure digits.
  approximate <- c("laplace", "optim", "optimHess", "optimize", "optimise", "nlm", "uniroot", "integrate", "glm")
  variables <- counters <- indexes <- positions <- products <- steps <- character()
  seeded <- failed <- FALSE
  statement <- NULL
  line <- 0

  workspace <- function() as.list.environment(globalenv(), all.names = TRUE)
  stream <- function() globalenv()$.Random.seed
  before <- workspace()
  write_out <- function(...) writeLines(json_object(list(...)), out, useBytes = TRUE)

  next_uniforms <- function() {
    state <- stream()
    on.exit(assign(".Random.seed", state, globalenv()))
    if (seeded) json_array(json_atoms(stats::runif(2))) else "null"
  }

  # The names that `pick` finds in each call of the functions `of`, outside function definitions.
  names_in <- function(code, of, pick) {
    if (!is.call(code) || identical(code[[1]], quote(`function`)) || !any(of %in% all.names(code))) return(NULL)
    parts <- as.list(code)
    own <- if (is.name(parts[[1]]) && as.character(parts[[1]]) %in% of) pick(parts)
    c(as.character(own), unlist(lapply(Filter(is.call, parts), names_in, of, pick)))
  }

  # Whether code gives positions, as which.max(x), order(x)[1:3] and apply(x, 1, which.min) do.
  # Arithmetic on them does not: which.max(p) - 1 is a count, and is the same in both languages.
  gives_positions <- function(code) {
    finders <- c("which", "which.max", "which.min", "order", "match", "max.col")
    keepers <- c("[", "[[", "(", "as.integer", "as.numeric", "unname", "head", "tail", "min", "max", "rev", "sort")
    if (is.name(code)) return(as.character(code) %in% positions)
    if (!is.call(code) || !is.name(code[[1]]) || length(code) < 2) return(FALSE)
    called <- as.character(code[[1]])
    applies_finder <- called %in% c("apply", "sapply") && any(as.character(Filter(is.name, as.list(code))) %in% finders)
    called %in% finders || applies_finder || (called %in% keepers && gives_positions(code[[2]]))
  }

  # Whether code gives a density, a power or a product of them, which is tiny without cancelling.
  gives_product <- function(code) {
    if (is.name(code)) return(as.character(code) %in% products)
    if (!is.call(code) || !is.name(code[[1]])) return(is.numeric(code))
    called <- as.character(code[[1]])
    if (called %in% c("*", "/", "(", "c", "sum")) return(all(vapply(as.list(code)[-1], gives_product, NA)))
    families <- "beta|binom|cauchy|chisq|exp|gamma|geom|hyper|lnorm|logis|nbinom|norm|pois|t|unif|weibull"
    called %in% c("^", "prod", "exp", "beta", "pbetap", "pdiscp") || grepl(sprintf("^[dp](%s)$", families), called)
  }

  after_statement <- function() {
    now <- workspace()
    mentioned <- all.names(statement)
    is_new <- function(name) !name %in% names(before) || !identical(now[[name]], before[[name]])
    changed <- Filter(is_new, setdiff(as.character(names(now)), c(".Random.seed", ".Traceback")))
    changed <- changed[order(match(changed, mentioned), changed, method = "radix")]

    variables <<- intersect(c(variables, changed), names(now))
    counters <<- union(setdiff(counters, changed), names_in(statement, "for", function(call) call[2]))
    subscripts <- names_in(statement, c("[", "[["), function(call) Filter(is.name, call[-(1:2)]))
    stepped <- intersect(names_in(statement, "while", function(call) all.names(call[[2]])), changed)
    stepped <- Filter(function(name) !isTRUE(all.equal(before[[name]], 0)), stepped)  # from 0, it is a count
    indexes <<- unique(c(indexes, subscripts, stepped))
    placed <- names_in(statement, c("<-", "="), function(call) if (gives_positions(call[[3]])) all.vars(call[[2]])[1])
    positions <<- union(setdiff(positions, changed), placed)
    replaces <- class(statement)[1] %in% c("<-", "=") && is.name(statement[[2]])
    is_product <- replaces && is.language(statement[[3]]) && gives_product(statement[[3]])
    products <<- c(setdiff(products, changed), if (is_product) as.character(statement[[2]]))
    sources <- if (replaces) all.names(statement[[3]]) else mentioned
    approximate <<- if (any(sources %in% approximate)) union(approximate, changed) else setdiff(approximate, changed)
    if (!is.null(stream()) && !identical(stream(), before$.Random.seed)) {
      step <- list(line = json_atoms(line), variables = json_texts(changed), "next" = next_uniforms())
      steps <<- c(steps, json_object(step))
    }
    before <<- now
  }

  is_tiny <- function(x) is.double(x) && isTRUE(all(abs(unclass(x)) < 1e-10))

  describe <- function(name) {
    json_object(list(
      counter = if (name %in% counters) "true",
      index = if (name %in% c(indexes, positions)) "true",
      approximate = if (name %in% approximate) "true",
      product = if (name %in% products && is_tiny(before[[name]])) "true",
      value = to_json(before[[name]])
    ))
  }

  finish <- function(...) {
    if (failed) return()
    after_statement()  # the script may have called quit()
    version <- tryCatch(as.character(utils::packageVersion("LearnBayes")), error = function(e) NA)
    drew <- seeded && !is.null(stream())
    write_out(
      r_version = json_text(as.character(getRversion())),
      learnbayes_version = json_text(version),
      variables = json_object(sapply(variables, describe, simplify = FALSE)),
      stream = json_object(list(
        kind = json_texts(RNGkind()),
        steps = json_array(steps),
        state = if (drew) json_array(json_atoms(stream())) else "null"
      ))
    )
  }

  # Report the innermost call that has a place in a file.
  fail <- function(error) {
    places <- Filter(length, lapply(sys.calls(), attr, "srcref"))
    places <- Filter(function(place) identical(attr(place, "srcfile")$filename, script), places)
    if (length(places)) line <- places[[length(places)]][1]
    failed <<- TRUE
    write_out(error = json_text(paste(conditionMessage(error), collapse = "\n")), line = json_atoms(line))
    quit("no", 1, runLast = FALSE)
  }

  # Plots go nowhere, and a script that looks for its own path finds it.
  nowhere <- function(...) grDevices::pdf(NULL)
  options(device = nowhere)
  devices <- c("x11", "X11", "windows", "quartz", "pdf", "png", "jpeg", "tiff", "bmp", "svg", "postscript")
  stand_ins <- sapply(devices, function(name) nowhere)
  stand_ins$commandArgs <- function(trailingOnly = FALSE) {
    if (trailingOnly) character() else c("R", paste0("--file=", script))
  }
  attach(stand_ins, name = "learnbayes", warn.conflicts = FALSE)
  note_seed <- function() seeded <<- TRUE
  suppressMessages(trace("set.seed", as.call(list(note_seed)), print = FALSE, where = baseenv()))
  reg.finalizer(environment(), finish, onexit = TRUE)

  withCallingHandlers(error = fail, {
    text <- readLines(script, warn = FALSE)
    text <- iconv(text, if (all(validUTF8(text))) "UTF-8" else "latin1", "UTF-8")
    text <- sub(paste0("^", intToUtf8(0xFEFF)), "", text)
    code <- parse(text = text, srcfile = srcfilecopy(script, text), keep.source = TRUE, encoding = "UTF-8")
    for (i in seq_along(code)) {
      statement <- code[[i]]
      line <- attr(code, "srcref")[[i]][1]
      # R compiles a loop anyway, but would forget the lines inside it.
      ready <- statement
      if (class(ready)[1] %in% c("for", "while")) {
        ready <- compiler::compile(ready, globalenv(), list(suppressAll = TRUE), attr(code, "srcref")[[i]])
      }
      # Unlike eval(), this leaves the statement at the top level, where sys.nframe() is 0.
      shown <- do.call(withVisible, list(ready), envir = globalenv())
      if (shown$visible) do.call(print, list(shown$value), quote = TRUE, envir = globalenv())
      after_statement()
    }
  })
  quit("no")
}

environment(main) <- baseenv()
main()
