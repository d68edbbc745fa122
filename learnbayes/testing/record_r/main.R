# Run a script one top-level statement at a time, and write what it shows and leaves as JSON.
#
# The paths come in environment variables, where no shell reads them. These files share one
# environment that sees base R only, so the script may clear the workspace or redefine anything.

main <- function() {
  rm("main", envir = globalenv())
  if (!l10n_info()[["UTF-8"]]) suppressWarnings(Sys.setlocale("LC_CTYPE", "C.UTF-8"))
  setting <- function(name) Sys.getenv(paste0("LEARNBAYES_", name))
  script <- setting("SCRIPT")

  # The top-level statement that is running; its place in the script, as a srcref; and the names in
  # it and in the script's functions that it calls. The other files read these three.
  statement <- place <- reached <- NULL
  failed <- FALSE

  parts <- c("common", "encode", "syntax", "perturbing", "sandbox", "rounding", "variables", "stream", "sites", "printing", "plotting")
  for (part in parts) sys.source(file.path(setting("RECORDER"), paste0(part, ".R")), environment())

  write_out <- function(...) writeLines(json_object(list(...)), setting("OUT"), useBytes = TRUE)

  after_statement <- function() {
    note_other_output()
    note_other_plots()
    note_stream(note_variables())
    forget_prints()
    plots_before <<- length(plots)
  }

  finish <- function(...) {
    if (failed) return()
    if (!is.null(statement)) after_statement()  # the script has called quit()
    version <- tryCatch(as.character(utils::packageVersion("LearnBayes")), error = function(e) NA)
    write_out(
      r_version = json_text(as.character(getRversion())),
      learnbayes_version = json_text(version),
      variables = variables_json(),
      stream = stream_json(),
      phrases = phrases_json(code),
      sites = json_array(sites_json),
      printed = printed_json(),
      plots = json_array(lapply(plots, plot_json))
    )
  }

  # Report the innermost call that has a place in the script.
  fail <- function(error) {
    places <- Filter(is_in_script, c(list(place), lapply(sys.calls(), attr, "srcref")))
    line <- if (length(places)) places[[length(places)]][1] else 0
    failed <<- TRUE
    write_out(error = json_text(paste(conditionMessage(error), collapse = "\n")), line = json_atoms(line))
    quit("no", 1, runLast = FALSE)
  }

  run <- function(code) {
    # R compiles a loop anyway, but would forget the lines inside it.
    if (class(code)[1] %in% c("for", "while")) {
      code <- compiler::compile(code, globalenv(), list(suppressAll = TRUE), place)
    }
    # Unlike eval(), this leaves the statement at the top level, where sys.nframe() is 0.
    result <- do.call(withVisible, list(code), envir = globalenv())
    if (result$visible) show_result(result$value)
  }

  # A script that looks for its own path finds it.
  arguments <- function(trailingOnly = FALSE) if (trailingOnly) character() else c("R", paste0("--file=", script))
  # A document runs without knitr, which only lays it out.
  ignored <- list(set = function(...) invisible())
  for_knitr <- list(kable = function(x, ...) x, opts_chunk = ignored, opts_knit = ignored)
  # The script finds these functions before R's own of the same name.
  stand_ins <- c(printing_stand_ins, device_stand_ins, for_knitr, commandArgs = arguments)
  # base::print and the like reach the stand-ins too.
  stand_ins$`::` <- function(package, name) {
    package <- as.character(substitute(package))
    name <- as.character(substitute(name))
    is_replaced <- package %in% c("base", "utils", "grDevices", "knitr") && name %in% names(stand_ins)
    if (is_replaced) stand_ins[[name]] else getExportedValue(package, name)
  }
  attach(stand_ins, name = "learnbayes", warn.conflicts = FALSE)
  watch_plots()
  watch_stream()
  reg.finalizer(environment(), finish, onexit = TRUE)

  withCallingHandlers(error = fail, {
    text <- readLines(setting("CODE"), warn = FALSE, encoding = "UTF-8")
    code <- parse(text = text, srcfile = srcfilecopy(script, text), keep.source = TRUE, encoding = "UTF-8")
    script_names <- unique(all.names(code))
    reads_clock <- length(unlist(lapply(code, calls_in, clock_functions, in_functions = TRUE))) > 0
    if (reads_clock) find_clock_names(code)
    may_fail <- as.integer(strsplit(setting("MAY_FAIL"), " ")[[1]])
    for (i in seq_along(code)) {
      statement <- code[[i]]
      place <- attr(code, "srcref")[[i]]
      reached <- names_reached(statement)
      set_small()
      if (place[1] %in% may_fail) {
        try(run(statement), silent = TRUE)
      } else if (!identical(statement, quote(library(knitr))) || nzchar(system.file(package = "knitr"))) {
        run(statement)
      }
      after_statement()
      statement <- NULL
    }
  })
  quit("no")
}

environment(main) <- baseenv()
main()
