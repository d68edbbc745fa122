# Write R values as JSON, at full precision and with base R alone. The manual's page on testing
# gives the format.

json_text <- function(x) {
  text <- iconv(enc2utf8(as.character(x)), "UTF-8", "UTF-8", sub = "byte")
  text <- gsub("([\"\\\\])", "\\\\\\1", text)
  odd <- grepl("[\001-\037]", text, useBytes = TRUE)
  for (code in if (any(odd)) 1:31) {
    text[odd] <- gsub(intToUtf8(code), sprintf("\\u%04x", code), text[odd], fixed = TRUE)
  }
  replace(sprintf('"%s"', text), is.na(x), "null")
}

json_array <- function(items) paste0("[", paste(unlist(items), collapse = ","), "]")

# Items that are NULL are left out.
json_object <- function(items) {
  items <- Filter(length, items)
  paste0("{", paste(sprintf("%s:%s", json_text(names(items)), unlist(items)), collapse = ","), "}")
}

json_texts <- function(x) if (!is.null(x)) json_array(json_text(x))

json_atoms <- function(x) {
  if (is.character(x)) return(json_text(x))
  text <- if (is.logical(x)) c("false", "true")[x + 1] else sprintf("%.17g", as.double(x))
  special <- !is.finite(x)
  text[special] <- ifelse(text[special] %in% c("NaN", "Inf", "-Inf"), sprintf('"%s"', text[special]), "null")
  text
}

json_numbers <- function(x) if (length(x)) json_array(json_atoms(x))

is_data <- function(x) {
  kinds <- c("NULL", "logical", "integer", "double", "character", "list")
  typeof(x) %in% kinds && !isS4(x) && !inherits(x, c("POSIXt", "difftime", "proc_time"))
}

json_skipped <- function(class) json_object(list(type = '"skipped"', class = json_texts(class)))

# `special(x)` may give JSON of its own for a value, or for any part of it. `error` is how far each
# number may be off by rounding, as rounding.R finds it.
to_json <- function(x, special = function(x) NULL, error = NULL) {
  if (!is.null(own <- special(x))) return(own)
  if (is.null(x)) return('{"type":"NULL"}')
  if (!is_data(x)) return(json_skipped(class(x)))

  table <- is.data.frame(x)
  bare <- unclass(x)  # so that no method of the script's own has a say
  values <- if (is.factor(x)) levels(x)[bare] else if (inherits(x, "Date")) format(x) else bare
  labels <- lapply(dimnames(bare), function(names) if (is.null(names)) "null" else json_texts(names))
  json_object(list(
    type = json_text(if (table) "data.frame" else if (is.factor(x)) "factor" else typeof(values)),
    class = if (!table && !is.factor(x)) json_texts(oldClass(x)),
    levels = if (is.factor(x)) json_texts(levels(x)),
    dim = if (!is.null(dim(bare))) json_array(json_atoms(dim(bare))),
    dimnames = if (length(labels)) json_array(labels),
    names = if (is.null(dim(bare))) json_texts(names(bare)),
    row.names = if (table && .row_names_info(x) > 0) json_texts(attr(x, "row.names")),
    error = if (!is.list(bare)) json_numbers(error),
    values = json_array(if (is.list(bare)) lapply(seq_along(bare), function(i) to_json(bare[[i]], special, error[[i]])) else json_atoms(as.vector(values)))
  ))
}
