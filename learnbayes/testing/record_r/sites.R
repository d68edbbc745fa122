# A site is a place in the script that prints or plots. A loop may pass it many times, so what is
# known about it is worked out and written once.

sites_json <- character()
site_at <- new.env()

is_in_script <- function(where) !is.null(where) && identical(attr(where, "srcfile")$filename, script)

# The site of a call, or without one that of the top-level statement. It is an environment, which
# holds its `number` in the golden file and whatever the recorders want to remember about it.
site_of <- function(call = NULL, frame = globalenv()) {
  if (!is.null(second_run)) return(NULL)
  where <- attr(call, "srcref")
  # A call in a file that the script has sourced has no place of its own, but has its own wording.
  sourced <- if (!is_in_script(where) && "source" %in% script_names && called(call) %in% printers) call
  if (!is_in_script(where)) where <- place
  key <- sprintf("%d %d %d %d", place[1], place[5], where[1], where[5])
  if (!is.null(sourced)) key <- substr(paste(key, deparse(sourced, 500, nlines = 1)), 1, 1000)
  if (is.null(site_at[[key]])) site_at[[key]] <- new_site(where, frame, sourced)
  site_at[[key]]
}

new_site <- function(where, frame, sourced) {
  text <- paste(as.character(where), collapse = "\n")
  code <- if (is.null(sourced)) tryCatch(str2lang(text), error = function(e) statement) else sourced
  own <- phrases_in(list(code))
  rounding <- rounding_in(code, frame)
  origins <- origins_of(reached)
  sites_json[length(sites_json) + 1] <<- json_object(list(
    lines = json_numbers(where[c(1, 3)]),
    statement = json_atoms(place[1]),
    code = json_text(substr(gsub("\\s+", " ", text), 1, 200)),
    in_loop = if (any(c("for", "while", "repeat", repeaters) %in% all.names(statement)) && repeats(where)) "true",
    wording = if (length(own$wording)) json_texts(own$wording),
    decimals = json_numbers(rounding$decimals),
    digits = json_numbers(rounding$digits),
    origins = if (length(origins)) json_texts(origins)
  ))
  limits <- Filter(function(name) grepl(paste0(name, " *="), text), c("xlim", "ylim"))
  list2env(list(number = length(sites_json) - 1, reruns = 0, limits = limits))
}

# Whether the site lies inside the statement's loop, and is not the value that the loop gives.
repeats <- function(where) called(statement) %in% c("for", "while", "repeat") || !identical(where, place)
