# Write R values as JSON at full precision. records.py reads the same tags.

json_text <- function(x) encodeString(x, quote = '"')
json_array <- function(items) paste0("[", paste(items, collapse = ","), "]")
json_object <- function(items) {
  items <- unlist(items)
  if (length(items) == 0) return("{}")
  paste0("{", paste0(json_text(names(items)), ":", items, collapse = ","), "}")
}

json_atoms <- function(x) {
  if (is.factor(x)) x <- as.character(x)
  if (is.character(x)) return(ifelse(is.na(x), "null", json_text(x)))
  text <- if (is.logical(x)) tolower(x) else sprintf("%.17g", as.double(x))
  text[is.na(x)] <- '"NaN"'
  text[x %in% Inf] <- '"Inf"'
  text[x %in% -Inf] <- '"-Inf"'
  text
}

json_labels <- function(labels) {
  numbers <- suppressWarnings(as.numeric(labels))
  json_array(if (anyNA(numbers)) json_text(labels) else sprintf("%.15g", numbers))
}

json_rows <- function(columns) {
  json_array(sprintf("[%s]", do.call(paste, c(unname(lapply(columns, json_atoms)), sep = ","))))
}

# A long result keeps its ends and a checksum that depends on the order, row after row.
json_digest <- function(x) {
  flat <- as.vector(if (is.matrix(x)) t(x) else x)
  finite <- ifelse(is.finite(flat), flat, 0)
  json_object(list(
    "$size" = length(flat), "$first" = to_json(head(flat, 6)), "$last" = to_json(tail(flat, 6)),
    "$checksum" = to_json(mean(abs(finite) * (seq_along(flat) / length(flat))))
  ))
}

DATA_SETS <- sapply(data(package = "LearnBayes")$results[, "Item"], function(name) {
  get(data(list = name, package = "LearnBayes", envir = environment()))
}, simplify = FALSE)

function_name <- function(f) {
  for (place in list(topic, asNamespace("LearnBayes"), asNamespace("stats"), baseenv())) {
    for (name in ls(place)) if (identical(get(name, place), f)) return(name)
  }
  stop("a function passed as an argument must be defined at the top level of its topic")
}

to_json <- function(x, longest = Inf) {
  if (is.null(x)) return("null")
  if (!is.null(attr(x, "made_by"))) return(attr(x, "made_by"))
  if (is.function(x)) return(json_object(list("$fn" = json_text(function_name(x)))))
  if (is.numeric(x) && length(x) > longest) return(json_digest(x))
  if (is.data.frame(x)) {
    known <- Position(function(set) identical(set, x), DATA_SETS)
    if (!is.na(known)) return(json_object(list("$data" = json_text(names(DATA_SETS)[known]))))
    return(json_object(list("$frame" = json_rows(x), "$columns" = json_labels(names(x)))))
  }
  if (is.list(x)) {
    items <- lapply(x, to_json, longest)
    if (is.null(names(x))) return(json_object(list("$list" = json_array(unlist(items)))))
    return(json_object(items))
  }
  if (is.matrix(x)) {
    rows <- json_rows(lapply(seq_len(ncol(x)), function(j) x[, j]))
    if (is.null(colnames(x))) return(rows)
    index <- if (!is.null(rownames(x))) json_labels(rownames(x))
    return(json_object(list("$frame" = rows, "$columns" = json_labels(colnames(x)), "$index" = index)))
  }
  if (!is.null(names(x))) {
    return(json_object(list("$series" = json_array(json_atoms(x)), "$index" = json_labels(names(x)))))
  }
  if (length(x) == 1) json_atoms(x) else json_array(json_atoms(x))
}
